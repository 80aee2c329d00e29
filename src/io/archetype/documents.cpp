#include "io/archetype/documents.hpp"

#include "io/file.hpp"
#include "io/text.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

namespace wits::detail {
namespace {

/// Without "." and "folder/..". An engine's prefix, such as "res://", stays.
std::string normalized(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        const std::string_view part = std::string_view(path).substr(start, end - start);
        const bool follows_folder = !parts.empty() && !parts.back().empty() &&
                                    parts.back() != ".." && !parts.back().ends_with(':');
        if (part == ".." && follows_folder) {
            parts.pop_back();
        } else if (part != ".") {
            parts.push_back(part);
        }
        start = end + 1;
    }
    return fmt::format("{}", fmt::join(parts, "/"));
}

Result<void> check_version(const Json& root) {
    if (root.type != Json::Type::object) {
        return root.expected("an object");
    }
    const Json* version = root.find("version");
    if (version == nullptr) {
        return root.error(fmt::format(R"(the key 'version' is missing; add "version": {})",
                                      archetype_file_version));
    }
    if (version->type != Json::Type::number || version->number != archetype_file_version) {
        return version->expected("1, which is the only version that this wits reads");
    }
    return {};
}

/// Whether the values under this key mix with those of a base, or replace them whole.
bool mixes_with_base(const Json& parent, std::size_t depth, const Json& member) {
    const bool is_definition = depth == 1 && (parent.key == "trees" || parent.key == "blackboard");
    const bool is_pick = (depth == 0 && member.key == "behavior") ||
                         (parent.key == "prediction" && member.key == "predictor");
    return member.type == Json::Type::object && !is_definition && !is_pick;
}

/// As a blackboard value declares it.
std::string type_of_value(const Json& value) {
    if (value.type == Json::Type::number || value.type == Json::Type::boolean) {
        return value.type == Json::Type::number ? "float" : "bool";
    }
    const Json* type = value.find("type");
    return type != nullptr ? type->text : value.text;
}

/// A bare number over an int or a double changes only where that starts.
Json replacement(const Json& parent, const Json& earlier, Json member) {
    const std::string type = parent.path == "blackboard" ? type_of_value(earlier) : "";
    if (member.type != Json::Type::number || (type != "int" && type != "double")) {
        return member;
    }
    Json typed = member;
    typed.type = Json::Type::object;
    member.key = "initial";
    typed.items = {Json{.type = Json::Type::string, .text = type, .key = "type"}, member};
    return typed;
}

Result<void> lay_over(Json& base, Json& layer, std::size_t depth) {
    std::map<std::string, std::size_t, std::less<>> places;
    for (std::size_t i = 0; i < base.items.size(); ++i) {
        places[base.items[i].key] = i;
    }
    std::vector<bool> is_removed(base.items.size());
    for (Json& member : layer.items) {
        const auto place = places.find(member.key);
        Json* earlier = place != places.end() ? &base.items[place->second] : nullptr;
        if (member.type == Json::Type::null && earlier == nullptr) {
            return member.error("null removes a key of the base, and that has no " +
                                in_quotes(member.key) +
                                suggestion_for(member.key, names_in(places)));
        }
        if (earlier == nullptr) {
            base.items.push_back(std::move(member));
        } else if (member.type == Json::Type::null) {
            is_removed[place->second] = true;
        } else if (earlier->type != Json::Type::object || !mixes_with_base(layer, depth, member)) {
            *earlier = replacement(layer, *earlier, std::move(member));
        } else if (auto laid = lay_over(*earlier, member, depth + 1); !laid) {
            return laid;
        }
    }
    std::erase_if(base.items, [&](const Json& item) {
        const auto place = places.find(item.key);
        return place != places.end() && is_removed[place->second];
    });
    base.file = layer.file;
    base.line = layer.line;
    return {};
}

/// What the files that one archetype includes have defined. None of them was written to build on
/// another's subtrees, or to change another's types.
class Inclusions {
public:
    Result<void> add(const Json& root) {
        for (const Json& tree : members_of(root, "trees")) {
            const auto [first, is_new] =
                trees_.try_emplace(tree.key, fmt::format("{}:{}", tree.file, tree.line));
            if (!is_new) {
                return tree.error("another included file has this subtree, at " + first->second);
            }
        }
        for (const Json& value : members_of(root, "blackboard")) {
            const std::string& type =
                types_.try_emplace(value.key, type_of_value(value)).first->second;
            if (type != type_of_value(value)) {
                return value.error("another included file gives this key the type " +
                                   in_quotes(type));
            }
        }
        return {};
    }

private:
    static std::span<const Json> members_of(const Json& root, std::string_view key) {
        const Json* object = root.find(key);
        return object != nullptr && object->type == Json::Type::object ? object->items
                                                                       : std::span<const Json>();
    }

    std::map<std::string, std::string> trees_;
    std::map<std::string, std::string> types_;
};

} // namespace

Result<std::string> read_document(const FileReader& read, const std::string& path) {
    Result<std::string> contents = read ? read(path) : read_file(path, limits::bytes);
    if (!contents &&
        std::string_view(contents.error().message()).find(path) == std::string_view::npos) {
        return contents.error().within(path);
    }
    return contents;
}

std::string path_beside(std::string_view file, std::string path) {
    const bool is_absolute =
        path.starts_with('/') || path.starts_with('\\') || path.find(':') != std::string::npos;
    path.insert(0, is_absolute ? "" : file.substr(0, file.find_last_of("/\\") + 1));
    return normalized(std::move(path));
}

Result<Documents::Text> Documents::read_beside(const Json& reference) {
    if (reference.type != Json::Type::string || reference.text.empty() ||
        reference.text.find('\0') != std::string::npos) {
        return reference.expected("a file's path in quotes");
    }
    if (paths_.size() == limits::files) {
        return reference.over_limit(limits::files, "files");
    }
    const std::string& path = paths_.emplace_back(path_beside(reference.file, reference.text));
    Result<std::string> contents = read_document(read_, path);
    if (!contents) {
        return contents.error().within(reference.where());
    }
    bytes_ += contents->size();
    if (bytes_ > limits::bytes) {
        return reference.over_limit(limits::bytes >> 20U, "MiB in all files together");
    }
    return Text{path, std::move(*contents)};
}

Result<void> Documents::follow(const Json& reference, bool is_included) {
    if (reference.text.size() > limits::path_bytes) {
        return reference.over_limit(limits::path_bytes, "bytes in a path");
    }
    const std::string path = path_beside(reference.file, reference.text);
    if (const auto start = std::find(open_.begin(), open_.end(), path); start != open_.end()) {
        return reference.error(fmt::format("these files form a cycle: {} -> {}",
                                           fmt::join(start, open_.end(), " -> "), path));
    }
    if (open_.size() == limits::include_depth) {
        return reference.over_limit(limits::include_depth, "files that lead to each other");
    }
    if (!seen_.insert(path).second) {
        return {};
    }
    const Result<Text> text = read_beside(reference);
    return text ? add(text->contents, text->path, is_included) : text.error();
}

Result<void> Documents::add(std::string_view contents, std::string_view path, bool is_included) {
    Result<Json> root = parse_json(contents, path, values_);
    Result<void> sound = root ? check_version(*root) : root.error();
    if (sound && is_included) {
        sound = root->check_keys({"version"},
                                 {"$schema", "include", "constants", "blackboard", "trees"});
    }
    if (!sound) {
        return sound;
    }
    open_.push_back(normalized(std::string(path)));
    if (const Json* base = root->find("extends")) {
        sound = follow(*base, false);
    }
    if (const Json* included = root->find("include"); included != nullptr && sound) {
        sound = included->type == Json::Type::array ? sound : included->expected("a list of paths");
        for (std::size_t i = 0; i < included->items.size() && sound; ++i) {
            sound = follow(included->items[i], true);
        }
    }
    open_.pop_back();
    layers_.push_back({std::move(*root), is_included});
    return sound;
}

Result<Json> Documents::flatten() {
    Json whole{.type = Json::Type::object};
    Inclusions inclusions;
    for (Layer& layer : layers_) {
        std::erase_if(whole.items, [](const Json& item) { return item.key == "name"; });
        Result<void> sound;
        if (layer.is_included) {
            sound = inclusions.add(layer.root);
        } else {
            inclusions = {};
        }
        sound = sound ? lay_over(whole, layer.root, 0) : sound;
        if (!sound) {
            return sound.error();
        }
    }
    return whole;
}

Result<Json> Documents::gather(std::string_view contents, const std::string& path) {
    bytes_ = contents.size();
    if (bytes_ > limits::bytes) {
        return Error(ErrorCode::over_limit, fmt::format("{}: is larger than the limit of {} MiB",
                                                        path, limits::bytes >> 20U));
    }
    const Result<void> added = add(contents, paths_.emplace_back(path), false);
    return added ? flatten() : added.error();
}

} // namespace wits::detail
