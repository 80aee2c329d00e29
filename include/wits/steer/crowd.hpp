#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/ground.hpp>
#include <wits/nav/pathfinder.hpp>
#include <wits/steer/avoidance.hpp>
#include <wits/world/detail/spatial_index.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {
namespace detail {
class Avoider;
class CrowdService;
class Traffic;
struct CrowdManner;
struct CrowdAnswer;
class Shortlist;
} // namespace detail

/// One disk in a Crowd. Velocities are per second.
struct CrowdBody {
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float radius = 0;
    /// That of its Avoidance. With 0 it avoids nobody, and the others do all the work.
    float priority = 1;
    /// It passes over or under another whose feet are above its head. It is at least its width.
    float height = 0;
    /// The velocity that it would like. While it is held up, idle bodies in its way then step
    /// aside.
    glm::vec3 wish{0};
    std::optional<glm::vec3> resting_at{}; ///< The goal at which it has arrived.

    void fields(Archive& archive) {
        archive(position, velocity, radius, priority, height, wish, resting_at);
    }
};

/// What one body would do if it were alone.
struct CrowdQuery {
    glm::vec3 preferred{0};
    float top_speed = 0;
    std::span<const Edge> walls{};      ///< The first Crowd::max_walls count.
    std::optional<float> wall_radius{}; ///< How far it stays from them, if not its radius.
};

/// Optimal reciprocal collision avoidance (ORCA) on the ground plane. On each step: clear(), add()
/// every body, publish(), and then avoid() for each, in any order and from any number of threads.
class Crowd {
public:
    static constexpr std::size_t max_walls = 16;

    explicit Crowd(UpAxis up = UpAxis::z,
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : up_(up), bodies_(memory), index_(up, memory) {}

    /// With this much room, nothing else allocates.
    void reserve(std::size_t count);
    void clear() { bodies_.clear(); }

    /// Gives its index, which counts from 0.
    Result<std::uint32_t> add(const CrowdBody& body);

    /// `usual_range` is that of most queries, and affects only speed and how ties fall.
    void publish(float usual_range);

    std::size_t size() const { return bodies_.size(); }

    /// The velocity for the next `dt` seconds that is nearest to the preferred one and clear of the
    /// rest. One that is held up keeps right. Where nothing is clear for the whole horizon, it is
    /// still clear for this step. Input that is not valid gives zero.
    glm::vec3 avoid(std::uint32_t body, const CrowdQuery& query, const Avoidance& settings,
                    float dt) const;

    void fields(Archive& archive);

private:
    friend class detail::Avoider;
    friend class detail::CrowdService;
    friend class detail::Traffic;

    detail::CrowdAnswer avoid(std::uint32_t body, const CrowdQuery& query,
                              const Avoidance& settings, float dt,
                              const detail::CrowdManner& manner) const;

    /// Whether the body all but touches one that rests at this goal and is nearer to it.
    bool touches_body_resting_at(std::uint32_t body, glm::vec3 goal) const;

    /// In place of clear() and add(), for filling it from several threads. Each body must then be
    /// set, to one that is valid.
    void resize(std::size_t count) { bodies_.resize(count); }
    CrowdBody& body_at(std::size_t index) { return bodies_[index]; }

    bool is_dense(std::size_t neighbors) const {
        return index_.crowding() * 8 > static_cast<float>(neighbors);
    }

    /// Whether the body at a place in the index has the radius, height and priority of `usual_`.
    bool is_like_usual(std::uint32_t place) const { return are_alike_ && place < usual_count_; }

    // These give places in the index. The range is to the center of a usual body, and larger ones
    // count from as much further away as they are larger.
    std::size_t find_neighbors(std::uint32_t body, float range,
                               std::span<std::uint32_t> nearest) const;
    std::size_t list_within(std::uint32_t body, float range,
                            std::span<std::uint32_t> nearest) const;
    void list_large_bodies(const CrowdBody& self, float range, std::size_t room,
                           detail::Shortlist& list) const;

    UpAxis up_;
    std::pmr::vector<CrowdBody> bodies_;
    float usual_range_ = 0;

    // These follow from the above.
    /// Its extras are the velocity on the ground. Its first layer holds the bodies of usual size.
    detail::SpatialIndex index_;
    std::array<float, detail::SpatialIndex::layer_count> largest_radii_{};
    std::uint32_t usual_count_ = 0;
    std::uint32_t usual_ = 0; ///< The first body of usual size.
    bool are_alike_ = true;   ///< Whether all of usual size have one radius, height and priority.
};

namespace detail {

/// Avoidance::range, or what stands in for it.
float range_for(const Avoidance& settings, float speed, float radius);

/// The velocity nearest to the preferred one that keeps a body, alone, clear of the query's walls
/// for `seconds`.
glm::vec3 slide_along_walls(const CrowdBody& body, const CrowdQuery& query, float seconds,
                            UpAxis up);

} // namespace detail
} // namespace wits
