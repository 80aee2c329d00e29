#include "agent/save/migrations_of_walks.hpp"

#include "agent/faculties/caution/caution_faculty.hpp"
#include "agent/faculties/movement/navigator.hpp"

#include <optional>
#include <vector>

namespace wits::detail {
namespace {

/// What release 0.1 stored of a walk. Its saves have no types, so only the order matters here.
struct WalkVersion1 {
    struct Order {
        glm::vec3 goal{0};
        MoveOptions options{};
        std::optional<MoveOrder::Heading> heading{};
        void fields(Archive& archive) { archive(goal, options, heading); }
    };

    struct Destination {
        glm::vec3 goal{0};
        MoveOptions options{};
        void fields(Archive& archive) { archive(goal, options); }
    };

    struct Rest {
        glm::vec3 goal{0};
        float reach = 0;
        float distance = 0;
        void fields(Archive& archive) { archive(goal, reach, distance); }
    };

    struct Crossing {
        Link link{};
        float seconds_left = 0;
        float lift = 0;

        void fields(Archive& archive) {
            archive(link);
            inside(archive).unbounded(seconds_left);
            archive(lift);
        }
    };

    struct Failure {
        glm::vec3 goal{0};
        MoveOptions options{};
        MoveStatus status = MoveStatus::stuck;
        double time = 0;
        std::uint64_t revision = 0;
        bool may_have_changed = false;

        void fields(Archive& archive) {
            archive(goal, options.reach, options.get_close, status, time, revision,
                    may_have_changed);
        }
    };

    struct Plan {
        Course::Plan now{};

        void fields(Archive& archive) {
            archive(now.goal, now.end, now.searched, now.reviewed, now.leads_on, now.highest_cost,
                    now.is_stale, now.link);
        }
    };

    void fields(Archive& archive) {
        archive(walker.position, height, walker.radius, walker.tolerance, walker.size);
        inside(archive).unbounded(headroom);
        archive(order, look, destination, rest, crossing, failures, plan);
        archive(request.is_open, request.trip, request.waiting_since, request.revision,
                request.order.goal, request.order.options);
        archive(waypoints, with_heights, leg_start, next, speed);
        archive(place_in_crowd, host_edges, fetched_at, fetched_revision);
        archive(progress, wish, stepped, strayed);
        if (dangers) {
            archive(*dangers);
        }
    }

    Walker walker;
    float height = 0;
    std::optional<float> headroom;
    std::optional<Order> order;
    std::optional<glm::vec3> look;
    std::optional<Destination> destination;
    std::optional<Rest> rest;
    std::optional<Crossing> crossing;
    std::vector<Failure> failures;
    std::optional<Plan> plan;
    PathRequest request;
    std::vector<glm::vec3> waypoints;
    std::vector<glm::vec3> with_heights;
    glm::vec3 leg_start{0};
    std::uint32_t next = 0;
    float speed = 0;
    std::uint32_t place_in_crowd = 0;
    std::vector<Edge> host_edges;
    std::optional<glm::vec3> fetched_at;
    std::uint64_t fetched_revision = 0;
    Progress progress;
    glm::vec3 wish{0};
    float stepped = 0;
    float strayed = 0;
    std::optional<DangerField> dangers; ///< An agent with Caution has them.
};

/// Stands for a type whose `fields` is this function.
template <class Fields>
struct Record {
    Fields list;
    void fields(Archive& archive) { list(archive); }
};

/// Writes the values as a type that lists them would.
template <class... Values>
void write_record(Archive& archive, Values... values) {
    const auto list = [&](Archive& inner) { inner(values...); };
    Record<decltype(list)> record{list};
    archive(record);
}

template <class Fields>
void write_record_with(Archive& archive, Fields list) {
    Record<Fields> record{list};
    archive(record);
}

void write_failures(Archive& archive, const std::vector<WalkVersion1::Failure>& failures) {
    auto count = static_cast<std::uint32_t>(failures.size());
    archive(count);
    for (const WalkVersion1::Failure& old : failures) {
        WalkFailure reason =
            old.status == MoveStatus::stuck ? WalkFailure::stuck : WalkFailure::no_way;
        // A search that once gave up would now go on.
        write_record(archive, old.goal, old.options, old.time, old.revision, reason,
                     old.may_have_changed || old.status == MoveStatus::out_of_nodes);
    }
}

/// The legs have never been tested as a corridor's, so the plan serves only until a new one comes.
void write_course(Archive& archive, const WalkVersion1& old) {
    std::optional<Course::Plan> plan;
    if (old.plan) {
        plan = old.plan->now;
        plan->mended_to = plan->goal;
        plan->is_stale = true;
    }
    write_record_with(archive, [&](Archive& course) {
        PathRequest request = old.request;
        std::optional<Danger> obstruction;
        std::optional<Link> came_by;
        course(plan, request, obstruction, came_by);
        const bool has_heights = old.with_heights.size() == old.waypoints.size();
        write_record(course, has_heights ? old.with_heights : old.waypoints,
                     old.waypoints.empty() ? 0 : old.next, old.leg_start, old.leg_start,
                     std::optional<glm::vec3>(), 0.0F, false);
    });
}

void write_trip(Archive& archive, const WalkVersion1& old) {
    std::optional<MoveOrder> destination;
    if (old.destination) {
        destination = {old.destination->goal, old.destination->options};
    }
    struct Rest {
        WalkVersion1::Rest old{};
        glm::vec3 arrived_at{0};
        bool is_settled = true;
        void fields(Archive& rest) {
            rest(old.goal, old.reach, old.distance, arrived_at, is_settled);
        }
    };
    std::optional<Rest> rest =
        old.rest ? std::optional(Rest{*old.rest, old.walker.position}) : std::nullopt;
    GoalMotion goal_motion;
    Progress progress = old.progress;
    WalkFailure last_failure = WalkFailure::none;
    archive(destination, rest, goal_motion, progress, last_failure);
    write_record_with(archive, [&](Archive& failed) { write_failures(failed, old.failures); });
    write_course(archive, old);
    if (std::optional<DangerField> dangers = old.dangers) {
        archive(*dangers);
    }
}

void write_walk(Archive& archive, const WalkVersion1& old) {
    write_record(archive, old.walker, old.headroom.value_or(math::largest_input), old.stepped, 0.0F,
                 false, false, 0.0F, 0.0F, std::uint64_t{0});
    std::optional<MoveOrder> order;
    if (old.order) {
        order = {old.order->goal, old.order->options, old.order->heading};
    }
    std::optional<LinkCrossing> crossing;
    if (old.crossing && old.destination) {
        crossing = {old.crossing->link, old.crossing->seconds_left, old.crossing->lift,
                    old.destination->options.pace};
    }
    std::optional<glm::vec3> look = old.look;
    Momentum momentum;
    momentum.set(old.wish);
    glm::vec3 preferred = old.wish;
    RightOfWay right_of_way;
    Escape escape;
    archive(order, look, crossing, momentum, preferred, right_of_way, escape);
    write_record(archive, old.place_in_crowd, old.host_edges, old.fetched_at, old.fetched_revision);
    write_record_with(archive, [&](Archive& trip) { write_trip(trip, old); });
}

} // namespace

/// One that cannot be read is kept as it is, so that the load reports it as lost.
void add_heights_to_walk(const Section& old, const Migrant& migrant, Sections& sections) {
    WalkVersion1 walk;
    if (migrant.archetype != nullptr && migrant.archetype->find<CautionFaculty>() != nullptr) {
        walk.dangers.emplace();
    }
    if (!read_section(old, contents_of(walk)).is_read) {
        sections.add(old);
        return;
    }
    walk.walker.position = at_height(walk.walker.position, walk.height, migrant.up);
    if (walk.crossing && walk.plan) {
        walk.plan->now.link.reset(); // The body is on it.
        walk.plan->now.end = PathEnd::stage;
    }
    const auto list = [&](Archive& archive) { write_walk(archive, walk); };
    Record<decltype(list)> renewed{list};
    sections.add({.name = "walk", .version = 2, .shape = old.shape}, renewed);
}

} // namespace wits::detail
