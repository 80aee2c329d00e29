#pragma once

#include <wits/core/result.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>
#include <cstdio>
#include <exception>
#include <optional>
#include <string>

// What the command-line programs share.

namespace program {

inline constexpr int bad_input = 1;
inline constexpr int bad_usage = 2;

inline int fail(std::string_view name, std::string_view message, int status = bad_input) {
    fmt::print(stderr, "{}: {}\n", name, message);
    return status;
}

/// The exit status, if parsing ends the program: after --help, or on a mistake.
inline std::optional<int> parse(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }
    return std::nullopt;
}

/// Accepts only plain decimal digits. CLI11 by itself reads "010" as octal, and wraps "-1" around.
template <class Number>
CLI::Validator whole_number(Number lowest, Number highest) {
    const auto normalize = [=](std::string& text) -> std::string {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < lowest ||
            value > highest) {
            return fmt::format("must be a whole number from {} to {}, not '{}'", lowest, highest,
                               text);
        }
        text = std::to_string(value);
        return {};
    };
    return {normalize, ""};
}

/// Turns an exception, or output that could not be written, into an error message and status.
template <class Main>
int run(const char* name, Main main) noexcept {
    try {
        const int status = main();
        return std::fflush(stdout) == 0 ? status : fail(name, "the output cannot be written");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", name, error.what());
        return bad_input;
    }
}

} // namespace program
