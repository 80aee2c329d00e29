#include "nav/route/network.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

void sort_by(std::pmr::vector<PlacedLink>& links, Place PlacedLink::* end) {
    std::sort(links.begin(), links.end(), [&](const PlacedLink& a, const PlacedLink& b) {
        return std::tie((a.*end).area, a.index) < std::tie((b.*end).area, b.index);
    });
}

std::span<const PlacedLink> links_at(std::span<const PlacedLink> links, Place PlacedLink::* end,
                                     AreaId area) {
    const auto first =
        std::partition_point(links.begin(), links.end(),
                             [&](const PlacedLink& link) { return (link.*end).area < area; });
    return {first, std::find_if(first, links.end(),
                                [&](const PlacedLink& link) { return (link.*end).area != area; })};
}

} // namespace

Network::Kind Network::Kind::of(const WalkableLevel& level, int size, const Traveler& traveler) {
    return {size, level.has_edits() ? level.space_for(size)->standard_radius(traveler.radius) : 0,
            traveler.tags != nullptr ? level.tags_that_matter(*traveler.tags) : TagSet()};
}

void Network::update(const WalkableLevel& level, const Kind& kind) {
    if (kind != kind_) {
        kind_ = kind;
        regions_.forget();
    }
    const WalkableSpace& space = *level.space_for(kind.size);
    place_links(level, space);
    pairs_.clear();
    for (const PlacedLink& link : by_start_) {
        pairs_.emplace_back(link.from.area, link.to.area);
    }
    regions_.update(space, {kind_.radius, &kind_.tags}, pairs_);
}

/// One whose end is under an obstacle is of no use for the time being.
void Network::place_links(const WalkableLevel& level, const WalkableSpace& space) {
    const Traveler traveler{kind_.radius, &kind_.tags};
    const WalkableSpace::Measures measures = space.measures();
    const auto shown = [&](const Place& place, glm::vec3 given) {
        return measures.has_heights
                   ? place.point
                   : at_height(place.point, height_of(given, measures.up), measures.up);
    };
    by_start_.clear();
    const auto add = [&](const Link& link, const Place& from, const Place& to, float cost) {
        by_start_.push_back({link, from, to, cost, static_cast<std::uint32_t>(by_start_.size())});
    };
    level.for_each_link([&](const OffMeshLink& given, const AccessRule& access) {
        const Place from = space.standing_place(given.link.from, traveler);
        const Place to = space.standing_place(given.link.to, traveler);
        if (!from || !to || !admits(access, traveler)) {
            return;
        }
        const Link link{shown(from, given.link.from), shown(to, given.link.to), given.link.id};
        add(link, from, to, given.cost);
        if (given.both_ways) {
            add({link.to, link.from, link.id}, to, from, given.cost);
        }
    });
    lowest_link_cost_ = level.lowest_link_cost();
    by_end_ = by_start_;
    sort_by(by_start_, &PlacedLink::from);
    sort_by(by_end_, &PlacedLink::to);
}

std::span<const PlacedLink> Network::links_from(AreaId area) const {
    return links_at(by_start_, &PlacedLink::from, area);
}

std::span<const PlacedLink> Network::links_to(AreaId area) const {
    return links_at(by_end_, &PlacedLink::to, area);
}

const Network& Networks::find(const WalkableLevel& level, std::uint64_t revision,
                              const Network::Kind& kind) {
    constexpr std::size_t most_kinds = 64;
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&](const Entry& each) { return each.network.kind() == kind; });
    if (entry == entries_.end()) {
        if (entries_.size() < most_kinds) {
            entries_.push_back({Network(memory_)});
        }
        entry =
            std::min_element(entries_.begin(), entries_.end(),
                             [](const Entry& a, const Entry& b) { return a.used_at < b.used_at; });
        entry->revision.reset();
    }
    if (entry->revision != revision) {
        entry->network.update(level, kind);
        entry->revision = revision;
    }
    entry->used_at = ++uses_;
    return entry->network;
}

void Networks::doubt_all() {
    for (Entry& entry : entries_) {
        entry.revision.reset();
    }
}

} // namespace wits::detail
