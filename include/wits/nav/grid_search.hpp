#pragma once

#include <wits/core/archive.hpp>
#include <wits/nav/detail/grid_graph.hpp>
#include <wits/nav/grid.hpp>
#include <wits/nav/path.hpp>
#include <wits/search/graph_search.hpp>

#include <cstddef>
#include <cstdint>

namespace wits {

class Regions;

/// Both give the cheapest path.
enum class PathAlgorithm : std::uint8_t {
    /// Jump point search if the grid has eight neighbors, every cell costs 1, and there are no
    /// dangers. Otherwise A*.
    automatic,
    a_star,
};
/// A save with a later value is refused.
constexpr PathAlgorithm last_enumerator(PathAlgorithm /*any*/) { return PathAlgorithm::a_star; }

/// What a GridSearch looks for.
struct PathQuery {
    Cell from{};
    Cell to{};
    /// Whether to give a path toward a goal that is not reached, also on `out_of_nodes`.
    bool allow_partial = false;
    PathAlgorithm algorithm = PathAlgorithm::automatic;
    DangerField dangers{};

    void fields(Archive& archive) { archive(from, to, allow_partial, algorithm, dangers); }
};

/// The cheapest path on a Grid, resumable under a budget. Keep one and reuse it: only its first
/// search on a grid allocates. It belongs to one thread at a time.
class GridSearch {
public:
    explicit GridSearch(const SearchSettings& settings = {.max_nodes = std::size_t{1} << 20U});

    /// Allocates now what start() would otherwise.
    void reserve(const Grid& grid);

    /// A start that is not walkable makes the goal unreachable. With the grid's `regions`, up to
    /// date, any unreachable goal is known at once.
    void start(const Grid& grid, const PathQuery& query, const Regions* regions = nullptr);

    /// Does `budget` units of work on the grid that start() was given, and finishes the jump that
    /// it is in. If cells were changed in between, the path may cross them; if its size has
    /// changed, the goal is unreachable.
    PathStatus advance(const Grid& grid, std::size_t budget = unlimited);

    PathStatus status() const;

    /// The cells that it has expanded, and the diagonal steps that its jumps took.
    std::uint64_t work() const;

    /// Replaces the contents of `cells` with the path, both ends included, or with nothing.
    void path(CellList& cells) const;

    /// The sum of the path's steps, in cells. Zero if there is no path.
    double cost() const;

    void fields(Archive& archive);

private:
    detail::GridGraph graph_of(const Grid& grid);
    bool has_path() const;
    bool is_well_formed() const;

    AStar<detail::GridGraph> search_;
    PathQuery query_;
    Cell grid_size_;
    float lowest_cost_ = 1;
    std::uint64_t other_work_ = 0; ///< Beside the expansions of search_.
    bool jumps_ = false;
    bool is_live_ = false; ///< False if the query was settled without a search.
};

/// As a GridSearch gives them.
struct GridPath {
    PathStatus status = PathStatus::unreachable;
    CellList cells{};
    double cost = 0;
};

/// One whole search, with room for every cell. It allocates, so use a GridSearch in a frame.
GridPath find_path(const Grid& grid, const PathQuery& query);

} // namespace wits
