#include <wits/world/world.hpp>

#include <wits/core/detail/inside_archive.hpp>
#include <wits/core/detail/time.hpp>

#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>

namespace wits {
namespace {

using detail::EntitySlot;
using detail::invalid;

Result<void> validate_position(glm::vec3 position) {
    if (!math::is_valid(position)) {
        return invalid("a position cannot be NaN, infinite or beyond 1e12");
    }
    return {};
}

Result<void> validate_velocity(glm::vec3 velocity) {
    if (!math::is_valid(velocity)) {
        return invalid("a velocity cannot be NaN, infinite or beyond 1e12");
    }
    return {};
}

Result<void> validate_facing(glm::vec3 facing) {
    if (!math::is_valid(facing) || math::direction_of(facing) == glm::vec3(0)) {
        return invalid("a facing must be a direction: not zero, NaN or infinite");
    }
    return {};
}

Result<void> validate_size(float size) {
    if (!math::is_non_negative(size)) {
        return invalid("a radius, a height or a hum cannot be negative, NaN or infinite");
    }
    return {};
}

Result<void> validate_camouflage(float camouflage) {
    return math::is_share(camouflage) ? Result<void>() : invalid("camouflage must be from 0 to 1");
}

} // namespace

Result<void> detail::validate(const Entity& entity) {
    for (const Result<void>& part :
         {validate_position(entity.position), validate_velocity(entity.velocity),
          validate_facing(entity.facing), validate_size(entity.radius),
          validate_size(entity.height), validate_size(entity.hum),
          validate_camouflage(entity.camouflage)}) {
        if (!part) {
            return part;
        }
    }
    return {};
}

bool detail::is_unit(glm::vec3 direction) { return std::abs(math::length(direction) - 1) < 0.01F; }

bool detail::is_storable_body(const Entity& entity) {
    return validate(entity) && detail::is_unit(entity.facing);
}

Result<void> detail::validate(const Sound& sound) {
    if (!math::is_non_negative(sound.loudness)) {
        return invalid("a sound's loudness cannot be negative, NaN or infinite");
    }
    return validate_position(sound.position);
}

WorldView::WorldView(UpAxis up, std::pmr::memory_resource* memory)
    : slots_(memory), sounds_(memory), scents_(memory), index_(up, memory),
      scent_index_(up, memory), humming_(memory), held_(memory), solids_(memory) {}

World::World(const WorldSettings& settings, const HostHooks& hooks)
    : settings_(settings), host_is_blocked_(hooks.is_blocked), host_light_at_(hooks.light_at),
      host_sound_way_(hooks.sound_way), pathfinder_(hooks.pathfinder), teams_(hooks.memory),
      ids_(hooks.memory), slots_(hooks.memory), sounds_(hooks.memory), scents_(hooks.memory),
      scent_strengths_(hooks.memory), view_(settings.up, hooks.memory), zones_(hooks.memory),
      spots_(hooks.memory), stations_(hooks.memory), grid_(hooks.memory),
      walls_(settings.up, hooks.memory),
      walkways_(std::allocate_shared<detail::WorldWalkways>(
          std::pmr::polymorphic_allocator<>(hooks.memory), grid_, settings.up, hooks.memory)) {
    WITS_ASSERT(pathfinder_ == nullptr || pathfinder_->up().value_or(settings.up) == settings.up,
                "the pathfinder has another up axis than WorldSettings::up");
    if (pathfinder_ != nullptr) {
        walkways_->level.take_mesh_of(*pathfinder_);
    }
    sounds_.reserve(settings.max_sounds);
    view_.sounds_.reserve(settings.max_sounds);
}

void World::reserve(std::size_t entities) {
    const std::size_t count = std::min<std::size_t>(entities, settings_.max_entities);
    ids_.reserve(count);
    slots_.reserve(count);
}

Result<EntityId> World::add(const Entity& entity) {
    if (auto valid = detail::validate(entity); !valid) {
        return valid.error();
    }
    if (entity_count() >= settings_.max_entities) {
        return Error::literal(ErrorCode::over_limit,
                              "the world is full; raise WorldSettings::max_entities");
    }
    // Copied first, since `entity` may point into slots_.
    EntitySlot slot{.id = ids_.create(),
                    .entity = entity,
                    .moved_at = view_.ticks_ + 1,
                    .turned_by_host = true};
    slot.entity.facing = math::direction_of(entity.facing);
    slot.came_from = entity.position;
    slot.rested_at = slot.moved_at;
    slots_.resize(ids_.slot_count());
    slots_[slot.id.index] = slot;
    has_new_solids_ = has_new_solids_ || slot.entity.solid;
    return slot.id;
}

template <class Change>
Result<void> World::edit(EntityId id, const Result<void>& valid, Change change) {
    if (!contains(id)) {
        return Error::literal(ErrorCode::not_found,
                              "the id is stale: no such entity is in this world");
    }
    if (valid) {
        change(slots_[id.index]);
    }
    return valid;
}

Result<void> World::remove(EntityId id) {
    return edit(id, {}, [&](EntitySlot& slot) {
        slot = {};
        ids_.destroy(id);
        has_lost_entities_ = true;
    });
}

Result<void> World::move(EntityId id, glm::vec3 position) {
    return edit(id, validate_position(position),
                [&](EntitySlot& slot) { detail::move_slot(slot, position, view_.ticks_); });
}

Result<void> World::set_velocity(EntityId id, glm::vec3 velocity) {
    return edit(id, validate_velocity(velocity),
                [&](EntitySlot& slot) { slot.entity.velocity = velocity; });
}

Result<void> World::set_facing(EntityId id, glm::vec3 facing) {
    return edit(id, validate_facing(facing), [&](EntitySlot& slot) {
        slot.entity.facing = math::direction_of(facing);
        slot.turned_by_host = true;
    });
}

Result<void> World::set_radius(EntityId id, float radius) {
    return edit(id, validate_size(radius), [&](EntitySlot& slot) { slot.entity.radius = radius; });
}

Result<void> World::set_tags(EntityId id, const TagSet& tags) {
    return edit(id, {}, [&](EntitySlot& slot) { slot.entity.tags = tags; });
}

Result<void> World::set_team(EntityId id, std::uint32_t team) {
    return edit(id, {}, [&](EntitySlot& slot) { slot.entity.team = team; });
}

Result<void> World::set_height(EntityId id, float height) {
    return edit(id, validate_size(height), [&](EntitySlot& slot) { slot.entity.height = height; });
}

Result<void> World::set_camouflage(EntityId id, float camouflage) {
    return edit(id, validate_camouflage(camouflage),
                [&](EntitySlot& slot) { slot.entity.camouflage = camouflage; });
}

Result<void> World::set_color(EntityId id, Color color) {
    return edit(id, {}, [&](EntitySlot& slot) { slot.entity.color = color; });
}

Result<void> World::set_holder(EntityId id, EntityId holder) {
    return edit(id, {}, [&](EntitySlot& slot) { slot.entity.holder = holder; });
}

Result<void> World::set_hum(EntityId id, float loudness) {
    return edit(id, validate_size(loudness), [&](EntitySlot& slot) { slot.entity.hum = loudness; });
}

Result<void> World::set_solid(EntityId id, bool solid) {
    return edit(id, {}, [&](EntitySlot& slot) {
        has_new_solids_ = has_new_solids_ || (solid && !slot.entity.solid);
        slot.entity.solid = solid;
    });
}

Result<void> World::set_one_way_attitude(std::uint32_t team, std::uint32_t toward,
                                         Attitude attitude) {
    if (team == 0 || toward == 0) {
        return invalid("team 0 means no team, and is neutral to all; number your teams from 1");
    }
    if (attitude > last_enumerator(attitude)) {
        return invalid("an attitude must be neutral, ally or hostile");
    }
    teams_.set(team, toward, attitude);
    return {};
}

Result<void> World::set_attitude(std::uint32_t team, std::uint32_t other, Attitude attitude) {
    const Result<void> set = set_one_way_attitude(team, other, attitude);
    return set ? set_one_way_attitude(other, team, attitude) : set; // NOLINT(*-suspicious-call-*)
}

Result<void> World::emit_sound(const Sound& sound) {
    if (auto valid = detail::validate(sound); !valid) {
        return valid;
    }
    if (sounds_.size() >= settings_.max_sounds) {
        return Error::literal(ErrorCode::over_limit,
                              "too many sounds in one tick; raise WorldSettings::max_sounds");
    }
    sounds_.push_back(sound);
    return {};
}

Result<void> World::publish(float dt, float query_radius) {
    WITS_ASSERT(!is_in_simulation_, "this World belongs to a Simulation; call Simulation::publish");
    auto valid = detail::validate_dt(dt);
    if (valid) {
        detail::InsideWorld::publish_level(*this, {}, false);
        freeze(dt, query_radius);
        finish_index();
    }
    return valid;
}

inline void World::add_to_index(const EntitySlot& slot) {
    if (!slot.id) {
        return;
    }
    const Entity& entity = slot.entity;
    const float middle = height_of(entity.position, settings_.up) + entity.height / 2;
    view_.index_.add(entity.position, slot.id, middle, 1 - entity.camouflage);
    view_.tallest_ = std::max(view_.tallest_, entity.height);
    if (entity.hum > 0) {
        view_.humming_.push_back(slot.id);
    }
    if (entity.holder) {
        view_.held_.push_back(slot.id);
    }
    if (entity.solid) {
        view_.solids_.push_back(slot.id);
    }
}

void World::freeze(float dt, float query_radius) {
    ++view_.ticks_;
    view_.now_ += static_cast<double>(dt);
    view_.slots_.reserve(slots_.capacity());
    view_.slots_.resize(slots_.size());
    begin_index();
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].turned_by_host) {
            slots_[i].turned_by_host = false;
        }
        view_.slots_[i] = slots_[i];
        add_to_index(slots_[i]);
    }
    view_.sounds_.swap(sounds_);
    sounds_.clear();
    freeze_scents();
    index_scents();
    view_.cell_size_ = math::is_positive(query_radius) ? query_radius / 2 : 0;
}

void World::index_view() {
    begin_index();
    for (const EntitySlot& slot : view_.slots_) {
        add_to_index(slot);
    }
    finish_index();
    index_scents();
}

void World::begin_index() {
    view_.tallest_ = 0;
    view_.index_.clear();
    view_.index_.reserve(view_.slots_.capacity());
    for (std::pmr::vector<EntityId>* list : {&view_.humming_, &view_.held_, &view_.solids_}) {
        list->clear();
        list->reserve(view_.slots_.capacity());
    }
}

void World::finish_index() {
    const auto kind_of = [](const void* view, EntityId id) {
        const Entity& entity = *static_cast<const WorldView*>(view)->find(id);
        std::uint64_t kind = entity.team;
        for (const Tag tag : entity.tags) {
            kind = detail::scramble(kind) + tag.value();
        }
        return static_cast<std::uint32_t>(detail::scramble(kind));
    };
    view_.index_.build({.cell_sizes = {view_.cell_size_}, .kind_of = kind_of, .context = &view_});
}

void World::index_scents() {
    view_.scent_index_.clear();
    view_.scent_index_.reserve(view_.scents_.size());
    for (std::uint32_t i = 0; i < view_.scents_.size(); ++i) {
        view_.scent_index_.add(view_.scents_[i].position, {i});
    }
    view_.scent_index_.build({});
}

/// A restore touches only the parts of the level that differ from the snapshot's.
void World::level_fields(Archive& archive) {
    detail::WorldWalkways& walkways = *walkways_;
    const std::uint64_t generation = walkways.level.generation();
    walkways.shared_zones.visit(archive, [&](Archive& shared) { shared(zones_); });
    if (walkways.shared_grid.visit(archive, grid_)) {
        walkways.level.note_new_grid();
    }
    archive(grid_revision_, grid_replaced_at_, pathfinder_revision_);
    const bool has_new_walls =
        walkways.shared_walls.visit(archive, [&](Archive& shared) { shared(walls_); });
    archive.field("walkways", walkways);
    archive.field("teams", teams_);
    walkways.shared_spots.visit(archive, [&](Archive& shared) { shared.field("spots", spots_); });
    archive.field("stations", stations_);
    if (has_new_walls || walkways.level.generation() != generation) {
        walkways.features.note_level_change();
    }
}

void World::fields(Archive& archive) {
    archive(ids_);
    detail::inside(archive).plain(slots_, sounds_, scents_, view_.slots_, view_.sounds_,
                                  view_.scents_);
    archive(view_.cell_size_, view_.ticks_, view_.now_, ambience_);
    level_fields(archive);
    archive.expect([&] { return has_valid_entities() && has_valid_surroundings(); });
    archive.expect([&] { return grid_.empty() || grid_.settings().up == settings_.up; });
    // No count may come round to zero, which stands for "never".
    const auto has_valid_clocks = [&] {
        return view_.now_ >= 0 && grid_replaced_at_ <= grid_revision_ &&
               std::max(view_.ticks_, grid_revision_) <= UINT64_MAX / 2;
    };
    if (archive.is_reading() && archive.expect(has_valid_clocks)) {
        stations_.add_names_to(tag_names_);
        index_view();
        has_new_solids_ = true;
        has_lost_entities_ = true;
    }
}

bool World::has_valid_entities() const {
    if (slots_.size() != ids_.slot_count() || view_.slots_.size() > slots_.size()) {
        return false;
    }
    for (std::uint32_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].id != ids_.id_at(i) || !detail::is_storable_body(slots_[i].entity)) {
            return false;
        }
    }
    for (std::uint32_t i = 0; i < view_.slots_.size(); ++i) {
        const EntitySlot& slot = view_.slots_[i];
        if (slot.id && (slot.id.index != i || !detail::is_storable_body(slot.entity))) {
            return false;
        }
    }
    const auto is_valid = [](const Sound& sound) {
        return static_cast<bool>(detail::validate(sound));
    };
    return std::all_of(sounds_.begin(), sounds_.end(), is_valid) &&
           std::all_of(view_.sounds_.begin(), view_.sounds_.end(), is_valid);
}

} // namespace wits
