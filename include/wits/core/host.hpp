#pragma once

#include <wits/core/detail/platform.hpp>

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>

namespace wits {

class Pathfinder;
class Profiler;

/// A line of sight to test.
struct Ray {
    glm::vec3 from{0};
    glm::vec3 to{0};
    /// The `host_id` of the entity at each end, whose own colliders the cast should ignore.
    std::uint64_t from_host_id = 0;
    std::uint64_t to_host_id = 0;
};

/// How a sound travels to a listener.
struct SoundWay {
    float length = 0;
    float transmission = 1;  ///< The share of the level that is left after walls and doors.
    glm::vec3 heard_from{0}; ///< The last corner on the way, or the source if there is none.
    float bend = 0;          ///< The sum of the way's turns, in radians.
};

/// `line` goes from the listener's ears to the source. No way that is longer than `most_length` can
/// be heard. An empty answer means that the sound does not arrive.
using SoundWayHook = std::function<std::optional<SoundWay>(const Ray& line, float most_length)>;

/// Does the items from `begin` up to, but not including, `end`.
using RangeJob = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls `job` on ranges that cover [0, count) exactly once, in any order and on any threads, and
/// returns when all are done.
using ParallelFor = std::function<void(std::size_t count, const RangeJob& job)>;

/// What the engine may do in place of the built-in defaults. Hooks are not part of a snapshot.
struct HostHooks {
    /// Supplies the memory of the world, the agents and the searches. It must outlive them, and
    /// the Agent handles and Snapshots too.
    /// It is never called from Agent::update, or from within `parallel_for`.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();

    /// Whether something blocks the ray. It replaces the world's grid and walls for sight, and is
    /// called from every thread that updates agents.
    std::function<bool(const Ray&)> is_blocked{};

    /// The light at a point, from 0 to 1. It replaces that of the world's ambience and zones, and
    /// is called from every thread that updates agents.
    std::function<float(glm::vec3)> light_at{};

    /// Spreads a Simulation's work over threads. The default is one call on the calling thread.
    ParallelFor parallel_for{};

    /// Finds the agents' ways in place of the world's grid, and must outlive the world.
    Pathfinder* pathfinder = nullptr;

    /// Times the stages of a tick, and must outlive the Simulation.
    Profiler* profiler = nullptr;

    /// Finds how a sound reaches a listener, in place of Hearing::muffling and the built-in spread
    /// round corners. A Simulation calls it only in the publish.
    SoundWayHook sound_way{};
};

} // namespace wits
