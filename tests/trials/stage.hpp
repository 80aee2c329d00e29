#pragma once

#include "trials/oracle.hpp"
#include "trials/site.hpp"

#include <wits/nav/navmesh.hpp>
#include <wits/wits.hpp>

#include <optional>
#include <vector>

namespace trials {

/// How a Site lies in the game's world.
struct Frame {
    glm::vec3 to_world(glm::vec3 point) const { return vector_to_world(point + offset); }
    glm::vec3 to_site(glm::vec3 point) const { return vector_to_site(point) - offset; }
    glm::vec3 vector_to_world(glm::vec3 vector) const;
    glm::vec3 vector_to_site(glm::vec3 vector) const;

    wits::UpAxis up = wits::UpAxis::z;
    float unit = 1;       ///< How many of the game's units make a metre.
    glm::vec2 turn{1, 0}; ///< Where the site's x points.
    glm::vec3 offset{0};
};

/// One generated level for one size of body, as a grid or as a navmesh.
class Stage {
public:
    Stage(std::uint64_t seed, bool on_grid);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() = default;

    /// A world with the level as it was generated. It also resets the Site's doors.
    wits::Simulation start();

    /// For the door with this place among the Site's barriers.
    void set_door(wits::World& world, std::size_t barrier, const wits::AccessRule& access);

    /// With this much room from every wall, wits must find the way. With less than the second, it
    /// must not. In between, a grid's cells and a bake's voxels decide.
    float sure_clearance() const { return 1.3F * radius + 0.25F; }
    float least_clearance() const { return radius - 0.25F; }

    bool is_grid;
    float radius = 0;
    Frame frame;
    Site site;
    Oracle oracle;

private:
    void drop_cramped_links();
    void bake();
    wits::Grid make_grid() const;
    void add_barrier(wits::World& world, const Barrier& barrier, std::vector<wits::Wall>& walls);

    std::vector<Barrier> generated_barriers_;
    std::optional<wits::NavMesh> mesh_;
    std::vector<wits::FeatureId> features_; ///< By barrier.
};

} // namespace trials
