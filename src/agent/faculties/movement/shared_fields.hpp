#pragma once

#include <wits/nav/flow_field.hpp>
#include <wits/nav/grid_search.hpp>

#include "agent/faculties/movement/walker.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// A fixed pool of flow fields, each for one goal, one size of unit and one set of dangers.
class SharedFields {
public:
    struct Entry {
        struct Key {
            Cell goal{};
            std::int32_t size = 1;
            std::uint64_t dangers = 0; ///< Their hash.

            friend bool operator==(const Key&, const Key&) = default;
            void fields(Archive& archive) { archive(goal, size, dangers); }
        };

        FlowField field;
        std::optional<Key> key{};
        std::uint64_t revision = 0; ///< Of the level, when it was started.
        std::uint64_t used_at = 0;  ///< The publish.
        std::size_t grown = 0;      ///< By how many cells in that one. It is scratch.
    };

    SharedFields(std::size_t count, std::pmr::memory_resource* memory);

    void reserve(const Grid& grid);

    /// Frees those that are of an earlier grid or long unused, which keeps snapshots small.
    void drop_old(std::uint64_t replaced_at, std::uint64_t tick);

    /// The field for a query, started no earlier than `revision`. It is null if another agent has
    /// asked for each of the fields in this tick.
    Entry* find(const Level& level, const PathQuery& query, int size, std::uint64_t revision,
                std::uint64_t tick);

    /// The one that was last used, or null.
    const FlowField* latest_for(Cell goal, int size) const;

    void fields(Archive& archive);

private:
    std::pmr::vector<Entry> entries_;
};

} // namespace wits::detail
