#pragma once

#include <wits/core/archive.hpp>
#include <wits/world/attitude.hpp>

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// The attitudes between teams. It lists only those that the game has set. By default a team
/// other than 0 is its own ally and is neutral to all others.
class TeamTable {
public:
    explicit TeamTable(std::pmr::memory_resource* memory) : entries_(memory) {}

    Attitude attitude(std::uint32_t team, std::uint32_t toward) const {
        return entries_.empty() ? by_default(team, toward) : look_up(team, toward);
    }

    void set(std::uint32_t team, std::uint32_t toward, Attitude attitude);

    /// Whether the game has ever set one for this team.
    bool has_attitudes(std::uint32_t team) const;

    /// It differs after each change, and is never 0. It is not state.
    std::uint32_t revision() const { return revision_; }

    void fields(Archive& archive);

private:
    struct Entry {
        std::uint64_t teams = 0; ///< Both numbers in one.
        Attitude attitude = Attitude::neutral;

        void fields(Archive& archive) { archive(teams, attitude); }
    };

    static Attitude by_default(std::uint32_t team, std::uint32_t toward) {
        return team != 0 && team == toward ? Attitude::ally : Attitude::neutral;
    }

    Attitude look_up(std::uint32_t team, std::uint32_t toward) const;
    std::pmr::vector<Entry>::const_iterator place_of(std::uint64_t teams) const;
    void note_change() { revision_ = revision_ % UINT32_MAX + 1; }

    std::pmr::vector<Entry> entries_; ///< In order of `teams`.
    std::uint32_t revision_ = 1;
};

} // namespace wits::detail
