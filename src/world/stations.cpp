#include <wits/world/detail/station_table.hpp>

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/detail/text.hpp>
#include <wits/world/world.hpp>

#include <algorithm>

namespace wits {
namespace {

bool is_valid_place(StationPlace place) {
    return math::is_valid(place.ahead) && math::is_valid(place.right);
}

TagSet tags_of_station(const Station& station) {
    TagSet tags;
    for (const std::string& name : station.tags) {
        tags.insert(name);
    }
    return tags;
}

template <class Item>
bool has_a_repeat(const std::vector<Item>& items, std::string Item::* name) {
    return std::any_of(items.begin(), items.end(), [&](const Item& one) {
        return std::count_if(items.begin(), items.end(),
                             [&](const Item& other) { return other.*name == one.*name; }) > 1;
    });
}

Result<void> validate_offer(const Offer& offer) {
    if (!math::is_non_negative(offer.seconds)) {
        return detail::invalid("seconds cannot be negative or NaN");
    }
    for (const MotiveChange& each : offer.changes) {
        if (each.motive.empty() || !math::is_valid(each.change) || std::abs(each.change) > 2) {
            return detail::invalid("a change needs a motive, and an amount from -2 to 2");
        }
    }
    return has_a_repeat(offer.changes, &MotiveChange::motive)
               ? detail::invalid("it changes a motive twice")
               : Result<void>();
}

} // namespace

Result<void> Station::validate() const {
    if (tags.empty() || tags.size() > TagSet::capacity ||
        std::count(tags.begin(), tags.end(), "") > 0) {
        return detail::invalid("a station needs from 1 to 16 tags, and each a name");
    }
    if (places.size() > max_places || !std::all_of(places.begin(), places.end(), is_valid_place) ||
        !is_valid_place(queue.value_or(StationPlace{}))) {
        return detail::invalid("places holds at most 32, and no point can be NaN or beyond 1e12");
    }
    for (auto place = places.begin(); place != places.end(); ++place) {
        if (std::find(places.begin(), place, *place) != place) {
            return detail::invalid("places has the same point twice");
        }
    }
    if (queue && std::count(places.begin(), places.end(), *queue) > 0) {
        return detail::invalid(
            "queue is one of the places, so the first in line would stand in it");
    }
    const auto is_unnamed = [](const Offer& offer) { return offer.behavior.empty(); };
    if (offers.empty() || std::any_of(offers.begin(), offers.end(), is_unnamed) ||
        has_a_repeat(offers, &Offer::behavior)) {
        return detail::invalid("offers needs at least one behavior, and each a name of its own");
    }
    for (const Offer& offer : offers) {
        if (auto valid = validate_offer(offer); !valid) {
            return valid.error().within("offer " + detail::quoted_name(offer.behavior));
        }
    }
    return {};
}

Result<void> World::set_stations(std::span<const Station> stations) {
    std::vector<std::string> names;
    std::vector<TagSet> kinds;
    for (const Station& station : stations) {
        Result<void> valid = station.validate();
        if (valid && std::count(kinds.begin(), kinds.end(), tags_of_station(station)) > 0) {
            valid = detail::invalid("an earlier one has the same tags");
        }
        if (!valid) {
            return valid.error().within("station " +
                                        detail::quoted_name(detail::spaced(station.tags)));
        }
        kinds.push_back(tags_of_station(station));
        names.insert(names.end(), station.tags.begin(), station.tags.end());
        for (const Offer& offer : station.offers) {
            names.push_back(offer.behavior);
        }
    }
    auto named = add_tag_names(names);
    if (named) {
        stations_.assign(stations);
    }
    return named;
}

namespace detail {

void StationTable::assign(std::span<const Station> stations) {
    kinds_.clear();
    offers_.clear();
    promises_.clear();
    places_.clear();
    names_.clear();
    const auto add_name = [&](const std::string& name) {
        names_.insert(names_.end(), name.begin(), name.end());
        names_.push_back('\0');
    };
    const auto slice_for = [](const auto& list, const auto& added) {
        return Slice{static_cast<std::uint32_t>(list.size()),
                     static_cast<std::uint32_t>(added.size())};
    };
    for (const Station& station : stations) {
        kinds_.push_back({tags_of_station(station), slice_for(offers_, station.offers),
                          slice_for(places_, station.places), station.queue});
        places_.insert(places_.end(), station.places.begin(), station.places.end());
        std::for_each(station.tags.begin(), station.tags.end(), add_name);
        for (const Offer& offer : station.offers) {
            add_name(offer.behavior);
            offers_.push_back({offer.behavior, offer.seconds, slice_for(promises_, offer.changes)});
            for (const MotiveChange& each : offer.changes) {
                promises_.push_back({each.motive, each.change});
            }
        }
    }
}

const StationTable::Kind* StationTable::find(const TagSet& tags) const {
    const Kind* narrowest = nullptr;
    for (const Kind& kind : kinds_) {
        if (tags.contains_all(kind.tags) &&
            (narrowest == nullptr || kind.tags.size() > narrowest->tags.size())) {
            narrowest = &kind;
        }
    }
    return narrowest;
}

void StationTable::add_names_to(TagNames& names) const {
    std::string_view rest(names_.data(), names_.size());
    for (std::size_t end = rest.find('\0'); end != std::string_view::npos; end = rest.find('\0')) {
        // A name that clashes with one of the game's is shown as that one.
        static_cast<void>(names.add(rest.substr(0, end)));
        rest.remove_prefix(end + 1);
    }
}

void StationTable::fields(Archive& archive) {
    archive(kinds_, offers_, promises_, places_, names_);
    if (!archive.expect([&] { return is_well_formed(); })) {
        kinds_.clear();
    }
}

bool StationTable::is_well_formed() const {
    const auto is_within = [](Slice part, std::size_t size) {
        return part.first <= size && part.count <= size - part.first;
    };
    const auto is_valid_kind = [&](const Kind& kind) {
        return is_within(kind.offers, offers_.size()) && is_within(kind.places, places_.size()) &&
               kind.places.count <= Station::max_places &&
               is_valid_place(kind.queue.value_or(StationPlace{}));
    };
    const auto is_valid_offer = [&](const OfferRow& offer) {
        return is_within(offer.promises, promises_.size()) && math::is_non_negative(offer.seconds);
    };
    return std::all_of(kinds_.begin(), kinds_.end(), is_valid_kind) &&
           std::all_of(offers_.begin(), offers_.end(), is_valid_offer) &&
           std::all_of(places_.begin(), places_.end(), is_valid_place);
}

} // namespace detail
} // namespace wits
