#include "fuzz/target.hpp"

#include <wits/io/station_file.hpp>
#include <wits/world/world.hpp>

/// Stations that are read must be safe to give to a world.
void fuzz(std::string_view input) {
    using namespace wits;
    const Result<StationFile> file = parse_stations(input);
    if (is_accepted(file)) {
        World world;
        world.set_stations(file->stations);
    }
}
