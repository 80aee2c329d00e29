#include "trials/stage.hpp"

#include <wits/adapters/recast.hpp>

#include <glm/geometric.hpp>

#include <array>

namespace trials {
namespace {

/// The triangles of a Site.
class Model {
public:
    Model(const Site& site, const Frame& frame) : frame_(frame) {
        for (int storey = 0; storey < site.storeys; ++storey) {
            for (int y = 0; y < site.depth; ++y) {
                for (int x = 0; x < site.width; ++x) {
                    add_tile(site, storey, {x, y});
                }
            }
        }
        for (const Barrier& barrier : site.barriers) {
            if (barrier.kind == Barrier::Kind::built_in) {
                add_barrier(barrier);
            }
        }
    }

    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> triangles;

private:
    void add_face(const std::vector<glm::vec3>& corners) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            vertices.push_back(frame_.to_world(corners[i]));
            if (i >= 2) {
                triangles.insert(triangles.end(), {first, first + i - 1, first + i});
            }
        }
    }

    void add_prism(const std::vector<glm::vec2>& outline, float low, float high) {
        std::vector<glm::vec3> top;
        glm::vec2 before = outline.back();
        for (const glm::vec2 corner : outline) {
            add_face({{before, low}, {corner, low}, {corner, high}, {before, high}});
            top.emplace_back(corner, high);
            before = corner;
        }
        add_face(top);
    }

    void add_tile(const Site& site, int storey, glm::ivec2 cell) {
        const Tile::Kind kind = site.tile(storey, cell.x, cell.y).kind;
        const glm::vec2 low(cell);
        const float base = storey_height * static_cast<float>(storey);
        if (kind == Tile::Kind::block) {
            add_prism({low, low + glm::vec2(1, 0), low + 1.0F, low + glm::vec2(0, 1)},
                      base - site.hill_height, base + site.hill_height + 2.8F);
            return;
        }
        // A flight's tile is two treads.
        const auto corner = [&](float tread, float x, float y) {
            const float inside = kind == Tile::Kind::steps ? tread + 0.25F : 0.001F + 0.998F * x;
            const glm::vec2 probe = low + glm::vec2(inside, 0.001F + 0.998F * y);
            return glm::vec3(low + glm::vec2(x, y), site.floor_of(storey, probe).value());
        };
        for (const float x : {0.0F, 0.5F}) {
            if (kind != Tile::Kind::hole) {
                add_face({corner(x, x, 0), corner(x, x + 0.5F, 0), corner(x, x + 0.5F, 1),
                          corner(x, x, 1)});
            }
        }
    }

    void add_barrier(const Barrier& barrier) {
        const glm::vec2 along = barrier.from == barrier.to
                                    ? glm::vec2(1, 0)
                                    : glm::normalize(barrier.to - barrier.from);
        std::vector<glm::vec2> outline;
        for (int i = 0; i < 16; ++i) {
            const float angle = (static_cast<float>(i) - 3.5F) * wits::math::pi / 8;
            const glm::vec2 outward = along * wits::math::cos(angle) +
                                      glm::vec2(-along.y, along.x) * wits::math::sin(angle);
            outline.push_back((i < 8 ? barrier.to : barrier.from) + outward * barrier.radius);
        }
        // On a hill, a pillar reaches down into the ground.
        add_prism(outline, barrier.low - (barrier.low < 2 ? 0.6F : 0), barrier.high);
    }

    const Frame& frame_;
};

} // namespace

glm::vec3 Frame::vector_to_world(glm::vec3 vector) const {
    const glm::vec2 ground = turn * vector.x + glm::vec2(-turn.y, turn.x) * vector.y;
    return unit * (up == wits::UpAxis::z ? glm::vec3(ground, vector.z)
                                         : glm::vec3(ground.x, vector.z, -ground.y));
}

glm::vec3 Frame::vector_to_site(glm::vec3 vector) const {
    const glm::vec2 ground(vector.x, up == wits::UpAxis::z ? vector.y : -vector.z);
    return glm::vec3(glm::dot(ground, turn), glm::dot(ground, {-turn.y, turn.x}),
                     wits::height_of(vector, up)) /
           unit;
}

Stage::Stage(std::uint64_t seed, bool on_grid)
    : is_grid(on_grid), site(Site::generate(seed, on_grid)), oracle(site),
      generated_barriers_(site.barriers) {
    wits::Random random(seed + 1'000'000);
    radius = std::array{0.2F, 0.3F, 0.35F, 0.4F, 0.5F, 0.65F}[random.below(6)];
    frame.up = random.below(2) == 0 ? wits::UpAxis::z : wits::UpAxis::y;
    frame.unit = random.below(4) == 0 ? 100 : 1;
    frame.offset = glm::vec3(random.below(3) == 0 ? 700 : -10, -10, 0);
    if (!is_grid && random.below(2) == 0) {
        frame.turn = wits::from_heading(random.uniform(0, 6.28F), wits::UpAxis::z);
    }
    drop_cramped_links();
    if (!is_grid) {
        bake();
    }
}

void Stage::drop_cramped_links() {
    std::erase_if(site.links, [&](const wits::OffMeshLink& each) {
        return std::min(oracle.clearance_at(each.link.from), oracle.clearance_at(each.link.to)) <
               sure_clearance();
    });
}

/// Links with even ids are baked in, and start() adds the others.
void Stage::bake() {
    const Model model(site, frame);
    std::vector<wits::OffMeshLink> links;
    for (const auto& [link, both_ways, cost] : site.links) {
        if (link.id % 2 == 0) {
            links.push_back(
                {{frame.to_world(link.from), frame.to_world(link.to), link.id}, both_ways});
        }
    }
    mesh_ = wits::NavMesh::bake(
                {model.vertices, model.triangles, links},
                {radius * frame.unit, body_height * frame.unit, body_climb * frame.unit},
                {.up = frame.up})
                .value();
}

wits::Grid Stage::make_grid() const {
    const float first_row = frame.up == wits::UpAxis::z ? 0 : static_cast<float>(site.depth);
    wits::Grid grid =
        wits::Grid::build(
            site.width, site.depth,
            {.cell_size = frame.unit, .origin = frame.to_world({0, first_row, 0}), .up = frame.up})
            .value();
    for (int y = 0; y < site.depth; ++y) {
        for (int x = 0; x < site.width; ++x) {
            const Tile::Kind kind = site.tile(0, x, y).kind;
            grid.set(grid.cell_at(frame.to_world(glm::vec3(glm::vec2(x, y) + 0.5F, 0))),
                     {.walkable = kind == Tile::Kind::floor, .opaque = kind == Tile::Kind::block})
                .value();
        }
    }
    return grid;
}

void Stage::add_barrier(wits::World& world, const Barrier& barrier,
                        std::vector<wits::Wall>& walls) {
    const glm::vec3 from = frame.to_world({barrier.from, barrier.low});
    const glm::vec3 to = frame.to_world({barrier.to, barrier.low});
    const float height = (barrier.high - barrier.low) * frame.unit;
    wits::Footprint footprint = wits::Footprint::panel(from, to, height);
    footprint.radius = barrier.radius * frame.unit;
    wits::FeatureId& feature = features_.emplace_back();
    if (barrier.kind == Barrier::Kind::wall_segment) {
        walls.push_back({from, to, height});
    } else if (barrier.kind == Barrier::Kind::solid) {
        world.add({.position = from, .radius = footprint.radius, .solid = true, .height = height})
            .value();
    } else if (barrier.kind == Barrier::Kind::door) {
        feature = world.add_door(footprint, barrier.access).value();
    } else if (barrier.kind == Barrier::Kind::obstacle || is_grid) {
        feature = world.add_obstacle(footprint).value();
    }
}

wits::Simulation Stage::start() {
    wits::Simulation sim(
        {.world = {.up = frame.up}, .host = {.pathfinder = mesh_ ? &*mesh_ : nullptr}});
    wits::World& world = sim.world();
    if (is_grid) {
        world.set_grid(make_grid());
    }
    site.barriers = generated_barriers_;
    features_.clear();
    std::vector<wits::Wall> walls;
    for (const Barrier& barrier : site.barriers) {
        add_barrier(world, barrier, walls);
    }
    world.set_walls(walls).value();
    for (const auto& [link, both_ways, cost] : site.links) {
        if (is_grid || link.id % 2 == 1) {
            world
                .add_link(
                    {{frame.to_world(link.from), frame.to_world(link.to), link.id}, both_ways})
                .value();
        }
        world.set_link_access(link.id, site.link_access[link.id]).value();
    }
    return sim;
}

void Stage::set_door(wits::World& world, std::size_t barrier, const wits::AccessRule& access) {
    site.barriers[barrier].access = access;
    world.set_access(features_[barrier], access).value();
}

} // namespace trials
