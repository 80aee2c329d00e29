#pragma once

#include "agent/faculties/movement/paths/path_round.hpp"
#include "nav/route/route_search.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// A fixed pool of fields, each for one goal's area, one kind of traveler and one set of dangers.
class SharedFields {
public:
    struct Entry {
        struct Key {
            AreaId goal{};
            std::uint64_t kind = 0;    ///< A hash of the Network::Kind.
            std::uint64_t dangers = 0; ///< Their hash.

            friend bool operator==(const Key&, const Key&) = default;
            void fields(Archive& archive) { archive(goal, kind, dangers); }
        };

        RouteField field;
        std::optional<Key> key{};
        std::uint64_t revision = 0; ///< Of the level, when it was started.
        std::uint64_t used_at = 0;  ///< The publish.
        std::size_t grown = 0;      ///< By how much work in that one. It is scratch.
    };

    SharedFields(std::size_t count, std::pmr::memory_resource* memory);

    void reserve(const RouteGround& ground);

    /// Frees those that are of an earlier level or long unused, which keeps snapshots small.
    void drop_old(std::uint64_t replaced_at, std::uint64_t tick);

    /// Grows an agent's field until the round's work comes to `end`, or the field has grown by
    /// `most_each` in this publish. If it then covers the agent, that gets its path. Returns false
    /// if the agent needs a search of its own.
    bool serve(PathRound& round, std::uint32_t agent, std::size_t most_each, std::size_t end);

    /// The one that was last used, or null.
    const RouteField* latest_for(AreaId goal, const Network::Kind& kind) const;

    void fields(Archive& archive);

private:
    /// The field for a query, started no earlier than `revision`. It is null if another agent has
    /// asked for each of the fields in this tick.
    Entry* find(const PathAsker& asker, const RouteQuery& query, std::uint64_t revision,
                std::uint64_t tick);

    std::pmr::vector<Entry> entries_;
};

} // namespace wits::detail
