// The classes that a game derives from. They may gain no function that it must override.

#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

struct OwnDraw final : DebugDraw {
    void polyline(std::span<const glm::vec3> points, Color color) override;
    void polygon(std::span<const glm::vec3> points, Color color) override;
    void circle(glm::vec3 center, float radius, Color color) override;
    void point(glm::vec3 position, Color color) override;
    void text(glm::vec3 position, std::string_view words, Color color) override;
};

struct OwnProfiler final : Profiler {
    std::uint64_t begin(TickStage stage) override;
    void end(TickStage stage, std::uint64_t token) override;
};

struct PlainPathfinder : Pathfinder {
    PathfinderAnswer find_path(const PathfinderQuery& query, Waypoints& waypoints) override;
};

struct FullPathfinder final : PlainPathfinder {
    std::uint64_t revision() const override;
    std::optional<UpAxis> up() const override;
    float headroom() const override;
    std::size_t find_edges(glm::vec3 position, float range, std::span<Edge> edges) override;
    glm::vec3 slide(glm::vec3 from, glm::vec3 to) override;
};

struct OwnTargets final : TargetList {
    void add(Target target) override;
};

struct OwnThings final : mind::ThingList {
    void add(const mind::Thing& thing) override;
};

template <class... Classes>
constexpr bool can_be_made = (std::is_default_constructible_v<Classes> && ...);

static_assert(
    can_be_made<OwnDraw, OwnProfiler, PlainPathfinder, FullPathfinder, OwnTargets, OwnThings>);

} // namespace v0_1
