#include "maps.hpp"

#include "harness.hpp"

#include <cstdlib>
#include <filesystem>

namespace bench {

std::optional<std::string> data_file(const std::string& name) {
    const char* folder = std::getenv("WITS_TEST_DATA");
    const std::string path =
        std::string(folder != nullptr ? folder : WITS_DEFAULT_TEST_DATA) + "/" + name;
    return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::optional<Map> load_map(const std::string& name) {
    const std::optional<std::string> file = data_file("movingai/" + name + ".map");
    if (!file) {
        return std::nullopt;
    }
    Map map{wits::load_map(*file).value(), {}};
    const std::vector<wits::Scenario> all = wits::load_scenarios(*file + ".scen", map.grid).value();
    for (std::size_t k = 0; k < 200; ++k) {
        map.queries.push_back(all[(2 * k + 1) * all.size() / 400]);
    }
    return map;
}

void add_costs(wits::Grid& grid) {
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            wits::Terrain terrain = grid.at({x, y});
            const auto patch = static_cast<std::uint32_t>(7 + (x >> 4) + 4096 * (y >> 4));
            terrain.cost = terrain.walkable ? static_cast<float>(1 + mix(patch) % 4) : 1;
            grid.set({x, y}, terrain).value();
        }
    }
}

} // namespace bench
