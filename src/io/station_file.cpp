#include <wits/io/station_file.hpp>

#include "io/archetype/limits.hpp"
#include "io/file.hpp"
#include "io/json.hpp"
#include "io/slips.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace wits {
namespace {

/// After a mistake it goes on with blank values, and keeps the first error.
class StationReader {
public:
    using Json = detail::Json;

    Result<StationFile> read(const Json& root) {
        if (const Json* version = root.find("version");
            version != nullptr &&
            (version->type != Json::Type::number || version->number != station_file_version)) {
            return version->expected("1, which is the only version that this wits reads");
        }
        StationFile file;
        if (accept(root.check_keys({"version", "stations"}, {}))) {
            for (const Json& item : list_in(root.find("stations"))) {
                file.stations.push_back(read_station(item));
            }
        }
        if (!status_) {
            return status_.error();
        }
        for (const detail::Mentions* names : {&tags_, &behaviors_, &motives_}) {
            names->warn_of_twins(file.warnings);
        }
        return file;
    }

private:
    bool accept(const Result<void>& result) {
        status_ = status_ ? result : status_;
        return static_cast<bool>(status_);
    }

    bool expect(const Json& value, bool fits, std::string_view what) {
        return accept(fits ? Result<void>() : value.expected(what));
    }

    std::span<const Json> list_in(const Json* value) {
        constexpr std::size_t longest = 256;
        const bool fits =
            value != nullptr && expect(*value, value->type == Json::Type::array, "a list") &&
            accept(value->items.size() <= longest ? Result<void>()
                                                  : value->over_limit(longest, "items in a list"));
        return fits ? std::span(value->items) : std::span<const Json>();
    }

    float number_in(const Json& value, double least, double most, std::string_view what) {
        const bool fits =
            value.type == Json::Type::number && value.number >= least && value.number <= most;
        return expect(value, fits, what) ? static_cast<float>(value.number) : 0;
    }

    std::string name_in(const Json& value, detail::Mentions& names) {
        if (expect(value, value.type == Json::Type::string && !value.text.empty(),
                   "a name in quotes")) {
            names.add(value.text, value.where());
        }
        return value.text;
    }

    StationPlace place_in(const Json& value) {
        if (!expect(value, value.type == Json::Type::array && value.items.size() == 2,
                    "[ahead, right]")) {
            return {};
        }
        const float ahead = number_in(value.items[0], -1e12, 1e12, "a number up to 1e12");
        return {ahead, number_in(value.items[1], -1e12, 1e12, "a number up to 1e12")};
    }

    Offer read_offer(const Json& object) {
        if (!accept(object.check_keys({"behavior"}, {"seconds", "changes"}))) {
            return {};
        }
        Offer offer{name_in(*object.find("behavior"), behaviors_)};
        if (const Json* seconds = object.find("seconds")) {
            offer.seconds = number_in(*seconds, 0, 1e12, "seconds, from 0 to 1e12");
        }
        const Json* changes = object.find("changes");
        if (changes != nullptr &&
            expect(*changes, changes->type == Json::Type::object && changes->items.size() <= 256,
                   "an object of motives")) {
            for (const Json& change : changes->items) {
                motives_.add(change.key, change.where());
                offer.changes.push_back(
                    {change.key, number_in(change, -2, 2, "a change from -2 to 2")});
            }
        }
        return offer;
    }

    Station read_station(const Json& object) {
        Station station;
        if (!accept(object.check_keys({"tags", "offers"}, {"places", "queue"}))) {
            return station;
        }
        for (const Json& tag : list_in(object.find("tags"))) {
            station.tags.push_back(name_in(tag, tags_));
        }
        for (const Json& offer : list_in(object.find("offers"))) {
            station.offers.push_back(read_offer(offer));
        }
        for (const Json& place : list_in(object.find("places"))) {
            station.places.push_back(place_in(place));
        }
        if (const Json* queue = object.find("queue")) {
            station.queue = place_in(*queue);
        }
        if (const Result<void> valid = station.validate(); !valid) {
            accept(object.error(valid.error().message()));
        }
        if (!kinds_.emplace(station.tags.begin(), station.tags.end()).second) {
            accept(object.error("an earlier station has the same tags"));
        }
        return station;
    }

    Result<void> status_;
    std::set<std::set<std::string>> kinds_;
    detail::Mentions tags_{"tag"};
    detail::Mentions behaviors_{"behavior"};
    detail::Mentions motives_{"motive"};
};

} // namespace

Result<StationFile> parse_stations(std::string_view contents, std::string_view name) {
    detail::JsonBudget budget{detail::limits::values};
    const Result<detail::Json> root = detail::parse_json(contents, name, budget);
    return root ? StationReader().read(*root) : root.error();
}

Result<StationFile> load_stations(const std::string& path) {
    const Result<std::string> contents = detail::read_file(path, detail::limits::bytes);
    return contents ? parse_stations(*contents, path) : contents.error();
}

} // namespace wits
