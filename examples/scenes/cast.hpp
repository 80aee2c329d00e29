#pragma once

#include <wits/agent/simulation.hpp>
#include <wits/io/archetype_file.hpp>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace scenes {

/// A scene's archetypes, from the files of examples/characters.
class Cast {
public:
    /// With no folder, it takes the copies that are built into the program.
    explicit Cast(std::string folder) : folder_(std::move(folder)) {}

    /// From NAME.json, or with a variant such as "_3d" from NAME_3d.json.
    wits::Result<wits::Archetype> load(const std::string& name, const std::string& variant = "");

    bool empty() const { return names_.empty(); }

    /// Whether any file that it has tried to read is different now.
    bool has_changed() const;

    /// Loads all again, and gives them to the agents. After an error nothing has changed.
    wits::Result<wits::LoadReport> reload(wits::Simulation& simulation);

    /// Of the latest load of each.
    const std::vector<std::string>& warnings() const { return warnings_; }

    wits::Registry registry;

private:
    wits::Result<std::string> read(const std::string& path) const;
    wits::Result<wits::Archetype> load_file(const std::string& name, const std::string& variant);

    std::string folder_;
    std::vector<std::pair<std::string, std::string>> names_; ///< Each with its variant.
    std::vector<std::string> warnings_;
    std::map<std::string, std::string> contents_; ///< By path. One that is missing is empty.
};

/// The names of all scenes together, for examples/characters/schema.json.
wits::Registry registry_of_all_scenes();

} // namespace scenes
