#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/ground.hpp>
#include <wits/core/host.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/nav/clearance.hpp>
#include <wits/nav/features.hpp>
#include <wits/nav/grid.hpp>
#include <wits/nav/pathfinder.hpp>
#include <wits/world/detail/id_pool.hpp>
#include <wits/world/detail/station_table.hpp>
#include <wits/world/detail/team_table.hpp>
#include <wits/world/detail/wall_index.hpp>
#include <wits/world/entity.hpp>
#include <wits/world/view.hpp>
#include <wits/world/wall.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace wits {

namespace detail {
class InsideWorld;
struct WorldWalkways;
} // namespace detail

/// The up axis and the capacities of a World.
struct WorldSettings {
    UpAxis up = UpAxis::z;
    std::uint32_t max_entities = 1U << 20U;
    std::uint32_t max_sounds = 1024; ///< From the host, between two publishes.
    std::uint32_t max_scents = 4096; ///< Beyond that, the faintest go.

    void fields(Archive& archive) { archive(up, max_entities, max_sounds, max_scents); }
};

/// What the host reports: entities, sounds and the level.
///
/// Write to it from one thread, while no agent is updating. Changes to entities and sounds reach
/// the senses at the next publish; changes to the grid and the walls apply at once. A call with a
/// stale id, or with a number that is NaN or beyond 1e12, gives an error and changes nothing.
class World {
public:
    explicit World(const WorldSettings& settings = {}, const HostHooks& hooks = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() = default;

    const WorldSettings& settings() const { return settings_; }

    /// Makes room for this many entities in all, in one go and with nothing to spare.
    void reserve(std::size_t entities);

    Result<EntityId> add(const Entity& entity);
    Result<void> remove(EntityId id);
    bool contains(EntityId id) const { return ids_.contains(id); }
    std::size_t entity_count() const { return ids_.size(); }

    /// The latest values, or null if the id is stale. Valid until the next add.
    const Entity* find(EntityId id) const {
        return contains(id) ? &slots_[id.index].entity : nullptr;
    }

    Result<void> move(EntityId id, glm::vec3 position);
    Result<void> set_velocity(EntityId id, glm::vec3 velocity);
    /// An agent faces where it intends to, except in a tick for which the host calls this.
    Result<void> set_facing(EntityId id, glm::vec3 facing);
    Result<void> set_radius(EntityId id, float radius);
    Result<void> set_tags(EntityId id, const TagSet& tags);
    Result<void> set_team(EntityId id, std::uint32_t team);
    Result<void> set_height(EntityId id, float height);
    Result<void> set_camouflage(EntityId id, float camouflage);
    Result<void> set_color(EntityId id, Color color);
    /// The default id puts it down.
    Result<void> set_holder(EntityId id, EntityId holder);
    Result<void> set_hum(EntityId id, float loudness);
    Result<void> set_solid(EntityId id, bool solid);

    /// How a team regards another. Until it is set, a team other than 0 is its own ally, and is
    /// neutral to all others.
    Attitude attitude(std::uint32_t team, std::uint32_t toward) const {
        return teams_.attitude(team, toward);
    }

    /// Sets how two teams regard each other, from each agent's next update on. Neither can be 0,
    /// which is the team of props.
    Result<void> set_attitude(std::uint32_t team, std::uint32_t other, Attitude attitude);

    /// The same in one direction, as for wolves that hunt sheep which do not fear them.
    Result<void> set_one_way_attitude(std::uint32_t team, std::uint32_t toward, Attitude attitude);

    Result<void> emit_sound(const Sound& sound);

    /// The first one allocates room for WorldSettings::max_scents.
    Result<void> leave_scent(const Scent& scent);

    /// That of every place outside the zones.
    Result<void> set_ambience(const Ambience& ambience);

    /// Replaces all zones. Where they overlap, the last one counts.
    Result<void> set_zones(std::span<const Zone> zones);
    std::span<const Zone> zones() const { return zones_; }

    /// Replaces all marked spots, which position queries can choose from.
    Result<void> set_spots(std::span<const MarkedSpot> spots);
    /// In order of x.
    std::span<const MarkedSpot> spots() const { return spots_; }

    /// Replaces all kinds of station, and takes in their names as add_tag_names() does.
    Result<void> set_stations(std::span<const Station> stations);

    /// Gives the names of the game's tags, so that every agent's lessons can show them. A save
    /// has them too, and a load adds those to the ones that are here.
    Result<void> add_tag_names(const std::vector<std::string>& names);
    const TagNames& tag_names() const { return tag_names_; }

    /// That of the zones alone, with no hums and no host hook.
    Ambience ambience_at(glm::vec3 point) const;

    /// Asks the host's hook if there is one, and otherwise the zones. It is from 0 to 1.
    float light_at(glm::vec3 point) const;

    /// Copies in the grid that agents walk on and that blocks their sight. Without one, they walk
    /// in straight lines.
    void set_grid(const Grid& grid);
    const Grid& grid() const { return grid_; }

    /// Changes one cell of the grid. Agents whose way it blocks or makes costlier plan again.
    Result<void> set_cell(Cell cell, const Terrain& terrain);

    /// Replaces all walls.
    Result<void> set_walls(std::span<const Wall> walls);
    std::span<const Wall> walls() const { return walls_.walls(); }

    // These change where agents can walk, on a grid or a navmesh, from the next publish on. None of
    // them blocks sight. On a grid, their heights count for nothing.

    /// Nobody walks through it.
    Result<FeatureId> add_obstacle(const Footprint& shape);

    /// Gives the floor in it a cost from 0.001 to 1000. Plain floor costs 1. Where areas overlap,
    /// the newest counts.
    Result<FeatureId> add_area(const Footprint& shape, float cost);

    /// An obstacle to those whom its AccessRule keeps out.
    Result<FeatureId> add_door(const Footprint& shape, const AccessRule& access = {});

    Result<FeatureId> add_link(const OffMeshLink& link);
    Result<void> remove_feature(FeatureId id);
    Result<void> set_access(FeatureId door, const AccessRule& access);

    /// For an area or an added link.
    Result<void> set_cost(FeatureId id, float cost);

    /// For all links that have this Link::id, whether they were added or are part of the navmesh.
    Result<void> set_link_access(std::uint32_t link_id, const AccessRule& access);

    /// Asks the host's ray cast if there is one, and otherwise the grid and the walls.
    /// A ray with a NaN in it is blocked.
    bool is_blocked(const Ray& ray) const;

    /// Whether a body can go straight between the points, given the grid and the walls.
    bool can_walk(glm::vec3 from, glm::vec3 to) const;

    /// Fills `edges` with the nearest walls and sides of unwalkable cells within `range`, which
    /// reaches at most 16 cells. It returns how many.
    std::size_t find_edges(glm::vec3 position, float range, std::span<Edge> edges) const;

    /// That of the host's hooks, or null.
    Pathfinder* pathfinder() const { return pathfinder_; }

    /// Freezes the entities, sounds and scents into view(), `dt` seconds after the last time. A
    /// Simulation does this for its own world. `query_radius` is the usual radius of a query, if
    /// known, and affects only speed.
    Result<void> publish(float dt = 0, float query_radius = 0);
    const WorldView& view() const { return view_; }

    void fields(Archive& archive);

private:
    friend class detail::InsideWorld;

    /// finish_index() must follow.
    void freeze(float dt, float query_radius);
    void freeze_scents();
    void drop_faintest_scents(std::size_t count);
    void reserve_scents();
    void index_view();
    void begin_index();
    void add_to_index(const detail::EntitySlot& slot);
    void finish_index(); ///< It allocates nothing.
    void index_scents();
    Result<void> ensure_walkable_level() const;
    void level_fields(Archive& archive);
    bool has_valid_entities() const;
    bool has_valid_surroundings() const;

    /// Applies `change` to a live entity's slot if `valid` holds.
    template <class Change>
    Result<void> edit(EntityId id, const Result<void>& valid, Change change);

    WorldSettings settings_;
    std::function<bool(const Ray&)> host_is_blocked_;
    std::function<float(glm::vec3)> host_light_at_;
    SoundWayHook host_sound_way_;
    Pathfinder* pathfinder_;
    detail::TeamTable teams_;
    detail::IdPool ids_;
    std::pmr::vector<detail::EntitySlot> slots_;
    std::pmr::vector<Sound> sounds_;
    std::pmr::vector<Scent> scents_;          ///< Left since the last publish.
    std::pmr::vector<float> scent_strengths_; ///< Scratch.
    std::uint64_t dropped_scents_ = 0;        ///< It is not state.
    WorldView view_;
    Ambience ambience_;
    std::pmr::vector<Zone> zones_;
    std::pmr::vector<MarkedSpot> spots_;
    detail::StationTable stations_;
    TagNames tag_names_;
    Grid grid_;
    detail::WallIndex walls_;
    std::shared_ptr<detail::WorldWalkways> walkways_; ///< Its own, in the host's memory.
    std::uint64_t grid_revision_ = 0;
    std::uint64_t grid_replaced_at_ = 0;
    std::uint64_t pathfinder_revision_ = 0;
    bool is_in_simulation_ = false;
    bool has_new_solids_ = false;    ///< Until the Simulation has listed them.
    bool has_lost_entities_ = false; ///< Until the Simulation has looked for their agents.
};

} // namespace wits
