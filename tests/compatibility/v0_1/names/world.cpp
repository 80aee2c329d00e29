#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

void use_world_view() {
    gives<const Entity*>(any<const WorldView>().find(any<EntityId>()));
    gives<std::uint64_t>(any<const WorldView>().ticks());
    gives<double>(any<const WorldView>().now());
}

void use_world() {
    gives<World>(World());
    gives<World>(World(any<const WorldSettings>(), any<const HostHooks>()));
    gives<WorldSettings>(any<const World>().settings());
    any<World>().reserve(any<std::size_t>());
    gives<Result<EntityId>>(any<World>().add(any<const Entity>()));
    gives<Result<void>>(any<World>().remove(any<EntityId>()));
    gives<bool>(any<const World>().contains(any<EntityId>()));
    gives<const Entity*>(any<const World>().find(any<EntityId>()));
    gives<Result<void>>(any<World>().move(any<EntityId>(), any<glm::vec3>()));
    gives<Result<void>>(any<World>().set_velocity(any<EntityId>(), any<glm::vec3>()));
    gives<Result<void>>(any<World>().set_facing(any<EntityId>(), any<glm::vec3>()));
    gives<Result<void>>(any<World>().set_radius(any<EntityId>(), any<float>()));
    gives<Result<void>>(any<World>().set_tags(any<EntityId>(), any<const TagSet>()));
    gives<Result<void>>(any<World>().set_team(any<EntityId>(), any<std::uint32_t>()));
    gives<Result<void>>(any<World>().set_height(any<EntityId>(), any<float>()));
    gives<Result<void>>(any<World>().set_camouflage(any<EntityId>(), any<float>()));
    gives<Result<void>>(any<World>().set_color(any<EntityId>(), any<Color>()));
    gives<Result<void>>(any<World>().set_holder(any<EntityId>(), any<EntityId>()));
    gives<Result<void>>(any<World>().set_hum(any<EntityId>(), any<float>()));
    gives<Result<void>>(any<World>().set_solid(any<EntityId>(), any<bool>()));
    gives<Result<void>>(any<World>().emit_sound(any<const Sound>()));
    gives<Result<void>>(any<World>().leave_scent(any<const Scent>()));
    gives<Result<void>>(any<World>().set_ambience(any<const Ambience>()));
    gives<Result<void>>(any<World>().set_zones(any<std::span<const Zone>>()));
    gives<float>(any<const World>().light_at(any<glm::vec3>()));
    any<World>().set_grid(any<const Grid>());
    gives<Grid>(any<const World>().grid());
    gives<Result<void>>(any<World>().set_cell(any<Cell>(), any<const Terrain>()));
    gives<Result<void>>(any<World>().set_walls(any<std::span<const Wall>>()));
    gives<bool>(any<const World>().is_blocked(any<const Ray>()));
    gives<std::size_t>(
        any<const World>().find_edges(any<glm::vec3>(), any<float>(), any<std::span<Edge>>()));
    gives<Result<void>>(any<World>().publish());
    gives<Result<void>>(any<World>().publish(any<float>(), any<float>()));
    gives<WorldView>(any<const World>().view());
    any<World>().fields(any<Archive>());
}

void check_world_fields() {
    starts_with("Entity", //
                field<glm::vec3>(&Entity::position), field<glm::vec3>(&Entity::velocity),
                field<glm::vec3>(&Entity::facing), field<float>(&Entity::radius),
                field<TagSet>(&Entity::tags), field<std::uint32_t>(&Entity::team),
                field<bool>(&Entity::solid), field<std::uint64_t>(&Entity::host_id),
                field<float>(&Entity::height), field<float>(&Entity::camouflage),
                field<Color>(&Entity::color), field<EntityId>(&Entity::holder),
                field<float>(&Entity::hum));
    starts_with("Sound", //
                field<glm::vec3>(&Sound::position), field<TagSet>(&Sound::tags),
                field<float>(&Sound::loudness), field<EntityId>(&Sound::maker),
                field<bool>(&Sound::reveals_maker));
    starts_with("Wall", //
                field<glm::vec3>(&Wall::from), field<glm::vec3>(&Wall::to),
                field<float>(&Wall::height));
    starts_with("Ambience", //
                field<float>(&Ambience::light), field<float>(&Ambience::sound));
    starts_with("Zone", //
                field<glm::vec3>(&Zone::low), field<glm::vec3>(&Zone::high),
                field<Ambience>(&Zone::ambience));
    starts_with("Scent", //
                field<glm::vec3>(&Scent::position), field<TagSet>(&Scent::tags),
                field<float>(&Scent::strength), field<float>(&Scent::duration),
                field<double>(&Scent::time));
    starts_with("WorldSettings", //
                field<UpAxis>(&WorldSettings::up),
                field<std::uint32_t>(&WorldSettings::max_entities),
                field<std::uint32_t>(&WorldSettings::max_sounds),
                field<std::uint32_t>(&WorldSettings::max_scents));
}

} // namespace v0_1
