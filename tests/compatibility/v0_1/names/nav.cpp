#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(PathStatus::searching, PathStatus::found, PathStatus::partial,
                              PathStatus::unreachable, PathStatus::out_of_nodes));
static_assert(std::is_same_v<Waypoints, std::pmr::vector<glm::vec3>>);
static_assert(count_from_zero(Neighbors::four, Neighbors::eight));
static_assert(count_from_zero(PathAlgorithm::automatic, PathAlgorithm::a_star));
static_assert(count_from_zero(DescentStatus::descending, DescentStatus::trapped,
                              DescentStatus::escaping, DescentStatus::at_rest));

void use_pathfinder() {
    gives<PathfinderAnswer>(
        any<Pathfinder>().find_path(any<const PathfinderQuery>(), any<Waypoints>()));
    gives<std::uint64_t>(any<const Pathfinder>().revision());
    gives<std::optional<UpAxis>>(any<const Pathfinder>().up());
    gives<float>(any<const Pathfinder>().headroom());
    gives<std::size_t>(
        any<Pathfinder>().find_edges(any<glm::vec3>(), any<float>(), any<std::span<Edge>>()));
    gives<glm::vec3>(any<Pathfinder>().slide(any<glm::vec3>(), any<glm::vec3>()));
}

void use_cell() { gives<bool>(any<const Cell>() == another<const Cell>()); }

void use_terrain() {
    gives<Terrain>(Terrain::wall());
    gives<bool>(any<const Terrain>() == another<const Terrain>());
}

void use_grid() {
    gives<Grid>(Grid());
    gives<Grid>(Grid(any<std::pmr::memory_resource*>()));
    gives<Result<Grid>>(Grid::build(any<int>(), any<int>()));
    gives<Result<Grid>>(Grid::build(any<int>(), any<int>(), any<const GridSettings>()));
    gives<int>(any<const Grid>().width());
    gives<int>(any<const Grid>().height());
    gives<bool>(any<const Grid>().empty());
    gives<GridSettings>(any<const Grid>().settings());
    gives<bool>(any<const Grid>().contains(any<Cell>()));
    gives<Terrain>(any<const Grid>().at(any<Cell>()));
    gives<Result<void>>(any<Grid>().set(any<Cell>(), any<const Terrain>()));
    any<Grid>().clear();
    gives<glm::vec3>(any<const Grid>().center_of(any<Cell>()));
}

void use_clearance() {
    gives<Clearance>(Clearance(any<int>()));
    gives<Clearance>(Clearance(any<int>(), any<std::pmr::memory_resource*>()));
    any<Clearance>().reset(any<const Grid>());
    any<Clearance>().update(any<const Grid>(), any<Cell>());
    gives<int>(any<const Clearance>().size());
    gives<Grid>(any<const Clearance>().grid());
}

void use_danger_field() {
    gives<std::size_t>(DangerField::capacity);
    gives<Result<void>>(any<DangerField>().add(any<const Danger>()));
    gives<std::span<const Danger>>(any<const DangerField>().dangers());
    gives<bool>(any<const DangerField>().empty());
}

void use_flow_field() {
    gives<FlowField>(FlowField());
    gives<FlowField>(FlowField(any<std::pmr::memory_resource*>()));
    any<FlowField>().start(any<const Grid>(), any<std::span<const Cell>>());
    any<FlowField>().start(any<const Grid>(), any<std::span<const Cell>>(),
                           any<const DangerField>());
    gives<std::size_t>(any<FlowField>().advance(any<const Grid>()));
    gives<std::size_t>(any<FlowField>().advance(any<const Grid>(), any<std::size_t>()));
    gives<bool>(any<const FlowField>().is_complete());
    gives<bool>(any<const FlowField>().covers(any<Cell>()));
    gives<glm::vec3>(any<const FlowField>().direction_at(any<glm::vec3>()));
    any<const FlowField>().path(any<Cell>(), any<CellList>());
    any<const FlowField>().path(any<Cell>(), any<CellList>(), any<std::size_t>());
}

void use_nav_grid_search_header() {
    gives<GridPath>(find_path(any<const Grid>(), any<const PathQuery>()));
}

void use_grid_search() {
    gives<GridSearch>(GridSearch());
    gives<GridSearch>(GridSearch(any<const SearchSettings>()));
    any<GridSearch>().reserve(any<const Grid>());
    any<GridSearch>().start(any<const Grid>(), any<const PathQuery>());
    any<GridSearch>().start(any<const Grid>(), any<const PathQuery>(), any<const Regions*>());
    gives<PathStatus>(any<GridSearch>().advance(any<const Grid>()));
    gives<PathStatus>(any<GridSearch>().advance(any<const Grid>(), any<std::size_t>()));
    gives<PathStatus>(any<const GridSearch>().status());
    any<const GridSearch>().path(any<CellList>());
    gives<double>(any<const GridSearch>().cost());
    any<GridSearch>().fields(any<Archive>());
}

void use_descent() {
    gives<Descent>(Descent(any<const DescentSettings>()));
    gives<Descent>(Descent(any<const DescentSettings>(), any<std::pmr::memory_resource*>()));
    gives<glm::vec3>(any<Descent>().direction(any<const PotentialField>(), any<glm::vec3>()));
    gives<DescentStatus>(any<const Descent>().status());
    any<Descent>().fields(any<Archive>());
}

void use_regions() {
    gives<Regions>(Regions());
    gives<Regions>(Regions(any<std::pmr::memory_resource*>()));
    any<Regions>().update(any<const Grid>());
    gives<bool>(any<const Regions>().are_connected(any<Cell>(), any<Cell>()));
}

void use_nav_smooth_header() {
    gives<bool>(smooth_path(any<const Grid>(), any<std::span<const Cell>>(), any<Waypoints>()));
    gives<bool>(smooth_path(any<const Grid>(), any<std::span<const Cell>>(), any<Waypoints>(),
                            any<const SmoothSettings>()));
}

void check_nav_fields() {
    starts_with("Link", //
                field<glm::vec3>(&Link::from), field<glm::vec3>(&Link::to),
                field<std::uint32_t>(&Link::id));
    starts_with("PathfinderQuery", //
                field<glm::vec3>(&PathfinderQuery::from), field<glm::vec3>(&PathfinderQuery::to),
                field<float>(&PathfinderQuery::radius),
                field<std::size_t>(&PathfinderQuery::max_waypoints),
                field<std::uint64_t>(&PathfinderQuery::host_id));
    starts_with("PathfinderAnswer", //
                field<PathStatus>(&PathfinderAnswer::status),
                field<bool>(&PathfinderAnswer::is_cut_short),
                field<std::optional<Link>>(&PathfinderAnswer::link),
                field<std::uint32_t>(&PathfinderAnswer::work));
    field<glm::vec3>(&Edge::from);
    field<glm::vec3>(&Edge::to);
    starts_with("Cell", //
                field<std::int32_t>(&Cell::x), field<std::int32_t>(&Cell::y));
    starts_with("Terrain", //
                field<bool>(&Terrain::walkable), field<bool>(&Terrain::opaque),
                field<float>(&Terrain::cost));
    field<Neighbors>(&GridSettings::neighbors);
    field<float>(&GridSettings::cell_size);
    field<UpAxis>(&GridSettings::up);
    starts_with("Danger", //
                field<glm::vec3>(&Danger::center), field<float>(&Danger::radius),
                field<float>(&Danger::cost));
    starts_with("PathQuery", //
                field<Cell>(&PathQuery::from), field<Cell>(&PathQuery::to),
                field<bool>(&PathQuery::allow_partial), field<PathAlgorithm>(&PathQuery::algorithm),
                field<DangerField>(&PathQuery::dangers));
    starts_with("GridPath", //
                field<PathStatus>(&GridPath::status), field<CellList>(&GridPath::cells),
                field<double>(&GridPath::cost));
    starts_with("Influence", //
                field<glm::vec3>(&Influence::position), field<float>(&Influence::strength),
                field<float>(&Influence::radius));
    starts_with("PotentialField", //
                field<std::span<const Influence>>(&PotentialField::influences),
                field<UpAxis>(&PotentialField::up));
    starts_with("DescentSettings", //
                field<float>(&DescentSettings::step),
                field<std::size_t>(&DescentSettings::max_nodes),
                field<std::size_t>(&DescentSettings::budget));
    starts_with("SmoothSettings", //
                field<float>(&SmoothSettings::clearance),
                field<std::optional<glm::vec3>>(&SmoothSettings::from),
                field<std::optional<glm::vec3>>(&SmoothSettings::to),
                field<std::size_t>(&SmoothSettings::max_waypoints),
                field<DangerField>(&SmoothSettings::dangers));
}

} // namespace v0_1
