#include <wits/debug/recorder.hpp>

#include "debug/record/gzip.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace wits {
namespace {

/// The files of src/debug/inspector, joined when wits is configured.
std::string page_template() {
    const std::initializer_list<unsigned char> bytes{
#include "debug/inspector_page.inc"
    };
    return {bytes.begin(), bytes.end()};
}

/// Five characters for four bytes, from '(' on and with '~' for '<', so that nothing in a recording
/// can be taken for markup. A last group of n bytes keeps n + 1 of them.
std::string to_base85(std::span<const std::byte> bytes) {
    std::string text;
    for (std::size_t start = 0; start < bytes.size(); start += 4) {
        const std::size_t count = std::min<std::size_t>(4, bytes.size() - start);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            group =
                group << 8U | (i < count ? std::to_integer<std::uint32_t>(bytes[start + i]) : 0);
        }
        std::array<char, 5> digits{};
        for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, group /= 85) {
            const auto letter = static_cast<char>('(' + group % 85);
            *digit = letter == '<' ? '~' : letter;
        }
        text.append(digits.data(), count + 1);
    }
    return text;
}

Result<void> check_recording_header(const detail::Unzipped& lines,
                                    std::span<const std::byte> bytes) {
    constexpr std::string_view start = R"({"wits recording":)";
    const bool is_gzip =
        bytes.size() >= 2 && bytes[0] == std::byte{0x1F} && bytes[1] == std::byte{0x8B};
    if (is_gzip && lines.is_cut && lines.text.find('\n') == std::string::npos) {
        return Error(ErrorCode::bad_data, "the recording is cut short or damaged at its start");
    }
    if (!lines.text.starts_with(start)) {
        return Error(ErrorCode::bad_data, "this is not a wits recording");
    }
    int version = 0;
    std::from_chars(lines.text.data() + start.size(), lines.text.data() + lines.text.size(),
                    version);
    if (version < 1 || version > recording_version) {
        return Error(
            ErrorCode::bad_data,
            fmt::format("the recording has version {}, and this wits reads versions 1 to {}",
                        version, recording_version));
    }
    return {};
}

} // namespace

Result<InspectorPage> make_inspector_page(std::span<const std::byte> recording) {
    constexpr std::size_t most_text = std::size_t{480} << 20U; // A browser's string holds 512 MiB.
    detail::Unzipped lines = detail::unzip(recording, most_text);
    if (auto known = check_recording_header(lines, recording); !known) {
        return known.error();
    }
    if (lines.is_too_large) {
        return Error(
            ErrorCode::over_limit,
            "the recording unpacks to over 480 MiB; follow fewer agents, or give it a capacity");
    }
    lines.text.resize(lines.text.rfind('\n') + 1);

    InspectorPage page{.html = page_template(), .is_cut = lines.is_cut};
    constexpr std::string_view frame_start = "\n{\"tick\":";
    for (std::size_t at = lines.text.find(frame_start); at != std::string::npos;
         at = lines.text.find(frame_start, at + 1)) {
        ++page.frames;
    }
    if (page.frames == 0) {
        return Error(ErrorCode::bad_data, "the recording has no whole frame");
    }
    // Browsers read only one gzip member.
    lines.text += lines.is_cut ? "{\"cut\":true}\n" : "";
    constexpr std::string_view slot = "RECORDING_IN_BASE85";
    page.html.replace(page.html.find(slot), slot.size(),
                      to_base85(detail::GzipWriter(Z_BEST_COMPRESSION).finish(lines.text)));
    return page;
}

} // namespace wits
