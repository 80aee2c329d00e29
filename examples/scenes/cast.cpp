#include "scenes/cast.hpp"

#include "scenes/guard.hpp"
#include "scenes/shop.hpp"
#include "scenes/village.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace scenes {

using namespace wits;

namespace {

/// The loader can apply its limit only to what a reader has already read, so a reader of files
/// looks at the size first. A pipe or a device has no size, and is not read.
Result<std::string> read_from_disk(const std::string& path) {
    constexpr std::uintmax_t most_bytes = std::uintmax_t{16} << 20U;
    const std::filesystem::path place(std::u8string(path.begin(), path.end()));
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(place, error);
    if (!error && size > most_bytes) {
        return Error(ErrorCode::over_limit, path + ": is larger than the limit of 16 MiB");
    }
    if (!error) {
        std::string contents(static_cast<std::size_t>(size), '\0');
        std::ifstream file(place, std::ios::binary);
        if (file.read(contents.data(), static_cast<std::streamsize>(size))) {
            return contents;
        }
    }
    return Error(ErrorCode::not_found, path + ": cannot be read");
}

} // namespace

Result<std::string> Cast::read(const std::string& path) const {
    if (!folder_.empty()) {
        return read_from_disk(path);
    }
    const std::map<std::string_view, std::string_view> built_in{
#include "characters.inc"
    };
    if (const auto found = built_in.find(path); found != built_in.end()) {
        return std::string(found->second);
    }
    return Error(ErrorCode::not_found, path + ": cannot be read");
}

Result<Archetype> Cast::load_file(const std::string& name, const std::string& variant) {
    const auto read_and_note = [&](const std::string& path) {
        Result<std::string> contents = read(path);
        contents_[path] = contents ? *contents : "";
        return contents;
    };
    const std::string path = (folder_.empty() ? "" : folder_ + "/") + name + variant + ".json";
    const Result<ArchetypeFile> file = load_archetype(path, registry, read_and_note);
    if (!file) {
        return file.error();
    }
    if (file->archetype.name() != name) {
        return Error(ErrorCode::invalid_value, path + ": the scene needs the name '" + name + "'");
    }
    warnings_.insert(warnings_.end(), file->warnings.begin(), file->warnings.end());
    return file->archetype;
}

Result<Archetype> Cast::load(const std::string& name, const std::string& variant) {
    names_.emplace_back(name, variant);
    return load_file(name, variant);
}

bool Cast::has_changed() const {
    return std::any_of(contents_.begin(), contents_.end(), [&](const auto& file) {
        const Result<std::string> now = read(file.first);
        return (now ? *now : "") != file.second;
    });
}

Result<LoadReport> Cast::reload(Simulation& simulation) {
    contents_.clear();
    warnings_.clear();
    std::vector<Archetype> archetypes;
    for (const auto& [name, variant] : names_) {
        const Result<Archetype> archetype = load_file(name, variant);
        if (!archetype) {
            return archetype.error();
        }
        archetypes.push_back(*archetype);
    }
    LoadReport whole;
    for (const Archetype& archetype : archetypes) {
        const LoadReport report = simulation.reload(archetype).value();
        whole.agents.insert(whole.agents.end(), report.agents.begin(), report.agents.end());
        whole.losses.insert(whole.losses.end(), report.losses.begin(), report.losses.end());
    }
    return whole;
}

Registry registry_of_all_scenes() {
    const auto layout = std::make_shared<const shop::Layout>(shop::Layout{.queue = {glm::vec3(0)}});
    Registry registry;
    guard::add_words(registry, nullptr);
    shop::add_place_words(registry, layout);
    shop::add_clerk_words(registry, layout);
    shop::add_customer_words(registry, layout, {});
    village::add_words(registry, nullptr);
    return registry;
}

} // namespace scenes
