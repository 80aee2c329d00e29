#include "archetype_loading.hpp"

#include "io/archetype/documents.hpp"
#include "io/file.hpp"

#include <fmt/format.h>

namespace tool {
namespace {

using namespace wits;

Result<Registry> load_schema(const std::string& path) {
    const Result<std::string> text = detail::read_file(path, detail::limits::bytes);
    return text ? Registry::from_schema(*text, path) : text.error();
}

Result<Registry> schema_named_in(std::string_view contents, const std::string& path) {
    detail::JsonBudget budget{detail::limits::values};
    const Result<detail::Json> root = detail::parse_json(contents, path, budget);
    const detail::Json* reference = root ? root->find("$schema") : nullptr;
    if (reference == nullptr) {
        return detail::invalid("the file names no schema");
    }
    return load_schema(detail::path_beside(path, reference->text));
}

/// Whether it is about a name that the game may have registered.
bool may_be_the_games(const Error& error) {
    const auto says = [&](std::string_view words) {
        return std::string_view(error.message()).find(words) != std::string_view::npos;
    };
    const bool is_unknown_word =
        error.code() == ErrorCode::not_found && says(": unknown ") && !says("unknown curve");
    return (is_unknown_word && !(says("unknown name") && says("did you mean"))) ||
           says("expected one of bool, ");
}

} // namespace

void print_warning(std::string_view warning) { fmt::print(stderr, "wits: warning: {}\n", warning); }

Result<ArchetypeFile> load_for_tool(const std::string& path,
                                    const std::optional<std::string>& schema) {
    const Result<std::string> contents = detail::read_file(path, detail::limits::bytes);
    if (!contents) {
        return contents.error();
    }
    const Result<Registry> game = schema ? load_schema(*schema) : schema_named_in(*contents, path);
    if (schema && !game) {
        return game.error();
    }
    // A file that uses none of the game's names needs no schema.
    Result<ArchetypeFile> file = parse_archetype(*contents, path, game ? *game : Registry());
    if (!file && !game && may_be_the_games(file.error())) {
        return Error(
            ErrorCode::not_found,
            fmt::format(
                "{}\nwits: note: the game's own names come from \"$schema\" or --schema ({})",
                file.error().message(), game.error().message()));
    }
    for (const std::string& warning : file ? file->warnings : std::vector<std::string>()) {
        print_warning(warning);
    }
    return file;
}

} // namespace tool
