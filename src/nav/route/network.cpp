#include "nav/route/network.hpp"

#include <algorithm>

namespace wits::detail {

Network::Kind Network::Kind::of(const WalkableLevel& level, int size, const Traveler& traveler) {
    return {size, level.has_edits() ? level.space_for(size)->standard_radius(traveler.radius) : 0,
            traveler.tags != nullptr ? level.tags_that_matter(*traveler.tags) : TagSet()};
}

void Network::update(const WalkableLevel& level, const Kind& kind) {
    hierarchy_.keep_within_ceiling();
    if (kind == kind_ && generation_ == level.generation()) {
        return;
    }
    if (kind != kind_ || generation_ < level.numbered_at()) {
        regions_.clear();
        hierarchy_.clear();
    }
    kind_ = kind;
    kind_hash_ = hash_state(kind);
    space_ = level.space_for(kind.size);
    generation_ = level.generation();
    place_links(level);
}

/// One whose end is under an obstacle is of no use for the time being.
void Network::place_links(const WalkableLevel& level) {
    const WalkableSpace& space = *space_;
    const Traveler traveler{kind_.radius, &kind_.tags};
    const WalkableSpace::Measures measures = space.measures();
    const auto shown = [&](const Place& place, glm::vec3 given) {
        return measures.has_heights
                   ? place.point
                   : at_height(place.point, height_of(given, measures.up), measures.up);
    };
    links_.clear();
    level.for_each_link([&](const OffMeshLink& given, const AccessRule& access) {
        const Place from = space.standing_place(given.link.from, traveler);
        const Place to = space.standing_place(given.link.to, traveler);
        if (!from || !to || !admits(access, traveler)) {
            return;
        }
        const Link link{shown(from, given.link.from), shown(to, given.link.to), given.link.id};
        links_.add(link, from, to, given.cost);
        if (given.both_ways) {
            links_.add({link.to, link.from, link.id}, to, from, given.cost);
        }
    });
    links_.sort();
}

Network& Networks::find(const WalkableLevel& level, const Network::Kind& kind) {
    constexpr std::size_t most_kinds = 64;
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&](const Entry& each) { return each.network.kind() == kind; });
    if (entry == entries_.end()) {
        if (entries_.size() < most_kinds) {
            entries_.emplace_back(entries_.get_allocator().resource());
        }
        entry =
            std::min_element(entries_.begin(), entries_.end(),
                             [](const Entry& a, const Entry& b) { return a.used_at < b.used_at; });
    }
    entry->network.update(level, kind);
    entry->used_at = ++uses_;
    return entry->network;
}

} // namespace wits::detail
