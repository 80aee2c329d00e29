#include <wits/world/detail/team_table.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

std::uint64_t pair_of(std::uint32_t team, std::uint32_t toward) {
    return std::uint64_t{team} << 32U | toward;
}

} // namespace

std::pmr::vector<TeamTable::Entry>::const_iterator TeamTable::place_of(std::uint64_t teams) const {
    return std::partition_point(entries_.begin(), entries_.end(),
                                [&](const Entry& entry) { return entry.teams < teams; });
}

Attitude TeamTable::look_up(std::uint32_t team, std::uint32_t toward) const {
    const auto entry = place_of(pair_of(team, toward));
    const bool is_listed = entry != entries_.end() && entry->teams == pair_of(team, toward);
    return is_listed ? entry->attitude : by_default(team, toward);
}

void TeamTable::set(std::uint32_t team, std::uint32_t toward, Attitude attitude) {
    if (look_up(team, toward) != attitude) {
        note_change();
    }
    const std::uint64_t teams = pair_of(team, toward);
    std::erase_if(entries_, [&](const Entry& entry) { return entry.teams == teams; });
    entries_.insert(place_of(teams), {teams, attitude});
}

bool TeamTable::has_attitudes(std::uint32_t team) const {
    const auto first = place_of(pair_of(team, 0));
    return first != entries_.end() && first->teams >> 32U == team;
}

void TeamTable::fields(Archive& archive) {
    archive(entries_);
    const auto is_out_of_order = [](const Entry& a, const Entry& b) { return a.teams >= b.teams; };
    archive.expect([&] {
        return std::adjacent_find(entries_.begin(), entries_.end(), is_out_of_order) ==
               entries_.end();
    });
    if (archive.is_reading()) {
        note_change();
    }
}

} // namespace wits::detail
