#include "trials/trial.hpp"

#include "trials/physics.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace trials {
namespace {

using wits::WalkFailure;

std::string text_of(glm::vec3 point) {
    return fmt::format("({:.2f} {:.2f} {:.2f})", point.x, point.y, point.z);
}

/// One agent, and what the judge knows of its walk. All is in the Site's terms.
struct Walk {
    wits::Agent agent;
    PhysicalBody body;
    glm::vec3 goal{0};   ///< On the floor.
    float goal_lift = 0; ///< Of the point that the agent is given. Below zero it has no floor.
    std::vector<glm::vec3> goal_way{}; ///< What is left of the way that the goal moves along.
    float goal_stride = 0;             ///< How far it has yet to move in this step.
    std::optional<float> deadline{};   ///< Empty since the last surprise.
    std::optional<float> ended_at{};
    int failures = 0;
    float shoved_until = 0;
    glm::vec2 shove{0}; ///< Per second.
};

class Trial {
public:
    Trial(Stage& stage, std::uint64_t seed, bool has_physics, Tally& tally)
        : stage_(stage), site_(stage.site), frame_(stage.frame), random_(seed), tally_(tally),
          has_physics_(has_physics), sim_(stage.start()) {
        speed_ = std::array{1.0F, 2.0F, 3.0F, 4.5F, 6.0F}[random_.below(5)];
        dt_ = std::array{
            1 / 240.0F, 1 / 60.0F, 1 / 60.0F, 1 / 30.0F, 0.1F, 1 / 3.0F}[random_.below(6)];
        const std::uint32_t count = chance(0.25F) ? 2 + random_.below(7) : 1;
        is_group_ = count > 1;
        dt_ = is_group_ ? std::max(dt_, 1 / 60.0F) : dt_;
        const wits::Archetype kind = make_archetype();
        for (std::uint32_t i = 0; i < count; ++i) {
            add_walk(kind);
        }
        shove_at_ = chance(0.35F) ? random_.uniform(0, 12 / speed_) : -1;
        door_at_ = chance(0.35F) ? random_.uniform(0, 12 / speed_) : -1;
    }

    std::string run(bool is_traced) {
        const auto is_over = [&](const Walk& walk) {
            return walk.ended_at && now_ > *walk.ended_at + (walk.failures > 0 ? 1.5F : 0);
        };
        while (fault_.empty() && !std::all_of(walks_.begin(), walks_.end(), is_over)) {
            surprise();
            sim_.update(dt_).value();
            now_ += dt_;
            for (Walk& walk : walks_) {
                judge(walk);
            }
            if (is_traced) {
                trace();
            }
            move();
        }
        return fault_.empty()
                   ? fault_
                   : fmt::format("{} [at {:.2f} s; {} of radius {}, speed {}, dt {:.3f}]", fault_,
                                 now_, walks_.size(), stage_.radius, speed_, dt_);
    }

private:
    bool chance(float share) { return random_.uniform(0, 1) < share; }

    /// It says when it has arrived. After a failure it asks again and again, as a tree would.
    wits::Archetype make_archetype() {
        wits::BlackboardLayout layout;
        goal_key_ = layout.add<glm::vec3>("goal");
        wits::ArchetypeBuilder builder("walker");
        builder.blackboard(layout)
            .movement({.speed = speed_ * frame_.unit, .shares_paths = chance(0.15F)})
            .behavior(wits::bt::sequence(wits::tasks::move_to(goal_key_), wits::tasks::emit("done"),
                                         wits::bt::wait(1e6F)));
        if (is_group_ || chance(0.5F)) {
            builder.avoidance();
        }
        return builder.build().value();
    }

    glm::vec3 point_apart_from(glm::vec3 (*point_of)(const Walk&)) {
        for (int tries = 0;; ++tries) {
            const glm::vec3 point = stage_.oracle.any_point(stage_.sure_clearance(), random_);
            const auto is_near = [&](const Walk& other) {
                return glm::distance(point_of(other), point) < 3 * stage_.radius;
            };
            if (tries > 99 || std::none_of(walks_.begin(), walks_.end(), is_near)) {
                return point;
            }
        }
    }

    /// In a group, every second one walks the way of the one before it backward.
    void add_walk(const wits::Archetype& kind) {
        Walk walk;
        const bool is_oncoming = walks_.size() % 2 == 1 && is_apart(walks_.back());
        walk.body = {.position = is_oncoming ? walks_.back().goal
                                             : point_apart_from(
                                                   [](const Walk& w) { return w.body.position; }),
                     .radius = stage_.radius,
                     .acceleration = speed_ * random_.uniform(5, 20),
                     .tags = {chance(0.5F) ? "colonist" : "wolf"}};
        walk.goal = is_oncoming ? walks_.back().body.position
                                : point_apart_from([](const Walk& w) { return w.goal; });
        // Of two points picked blindly, more than half have no way between them.
        for (int tries = is_oncoming || chance(0.2F) ? 0 : 8; tries > 0 && sure_way(walk).empty();
             --tries) {
            walk.goal = point_apart_from([](const Walk& w) { return w.goal; });
        }
        if (!is_group_) {
            vary(walk);
        }
        walk.agent = sim_.spawn(kind, {.position = frame_.to_world(walk.body.position),
                                       .radius = stage_.radius * frame_.unit,
                                       .tags = walk.body.tags,
                                       .height = body_height * frame_.unit})
                         .value();
        walks_.push_back(walk);
    }

    bool is_apart(const Walk& walk) const {
        return std::all_of(walks_.begin(), walks_.end(), [&](const Walk& other) {
            return glm::distance(other.body.position, walk.goal) > 3 * stage_.radius &&
                   glm::distance(other.goal, walk.body.position) > 3 * stage_.radius;
        });
    }

    void vary(Walk& walk) {
        const float kind = random_.uniform(0, 1);
        if (kind < 0.15F) {
            // Beside a ledge or a flight, a point in the air is as near to another floor.
            const bool is_in_open = stage_.oracle.clearance_at(walk.goal) >= 1.4F;
            walk.goal_lift = random_.uniform(0.2F, is_in_open ? 2.6F : 1);
        } else if (kind < 0.2F) {
            walk.goal_lift = -random_.uniform(12, 50);
            walk.goal = stage_.is_grid ? glm::vec3(0.5F, walk.goal.y, 0) : walk.goal;
        } else if (kind < 0.4F) {
            const glm::vec3 end = stage_.oracle.any_point(stage_.sure_clearance(), random_);
            walk.goal_way = stage_.oracle.way(end, walk.goal, sure(walk), 0);
        }
        if (has_physics_ && !stage_.is_grid && chance(0.15F)) {
            walk.body.position.z += random_.uniform(0.3F, 1.3F);
            walk.body.is_falling = true;
        }
    }

    Oracle::Asker sure(const Walk& walk) const { return {stage_.sure_clearance(), walk.body.tags}; }

    void surprise() {
        const bool has_failed = std::any_of(walks_.begin(), walks_.end(),
                                            [](const Walk& walk) { return walk.failures > 0; });
        if (shove_at_ >= 0 && now_ >= shove_at_ && !has_failed && !walks_[0].agent.intent().link) {
            shove_at_ = -1;
            const float seconds = chance(0.5F) ? dt_ : std::max(random_.uniform(0.1F, 0.6F), dt_);
            const float distance = random_.uniform(0.5F, 6);
            walks_[0].shove = wits::from_heading(random_.uniform(0, 6.28F), wits::UpAxis::z) *
                              (distance / seconds);
            walks_[0].shoved_until = now_ + seconds + dt_ / 2;
        }
        if (door_at_ >= 0 && now_ >= door_at_ && !has_failed) {
            door_at_ = -1;
            for (std::size_t i = 0; i < site_.barriers.size(); ++i) {
                if (site_.barriers[i].kind == Barrier::Kind::door && chance(0.7F)) {
                    stage_.set_door(sim_.world(), i, {.is_locked = chance(0.7F)});
                }
            }
            door_changed_at_ = now_;
            for (Walk& walk : walks_) {
                walk.deadline.reset();
            }
        }
        for (Walk& walk : walks_) {
            move_goal(walk);
            walk.agent.set(goal_key_, frame_.to_world(walk.goal + glm::vec3(0, 0, walk.goal_lift)))
                .value();
        }
    }

    /// A goal flees at two thirds of the walker's speed, for up to eight seconds.
    void move_goal(Walk& walk) const {
        if (walk.ended_at || now_ > 8) {
            walk.goal_way.clear();
        }
        walk.goal_stride += speed_ * dt_ / 1.5F;
        while (!walk.goal_way.empty() && walk.goal_stride > 0) {
            walk.goal_stride -= std::min(glm::distance(walk.goal, walk.goal_way.back()), 0.2F);
            walk.goal = walk.goal_way.back();
            walk.goal_way.pop_back();
            walk.deadline.reset();
        }
    }

    void move() {
        if (!has_physics_) {
            wits::move_bodies(sim_);
        }
        for (Walk& walk : walks_) {
            PhysicalBody& body = walk.body;
            const wits::Intent intent = walk.agent.intent();
            const glm::vec3 wanted = frame_.vector_to_site(intent.velocity);
            const bool is_shoved = now_ < walk.shoved_until && !intent.link;
            const bool was_falling = body.is_falling;
            if (is_shoved) {
                body.shove(site_, walk.shove * dt_);
                has_physics_ ? body.step(site_, {0, 0}, dt_) : body.land(site_);
            } else if (!has_physics_) {
                body.position = frame_.to_site(walk.agent.body()->position);
                continue;
            } else if (intent.link) {
                body.position += wanted * dt_;
                body.velocity = glm::vec3(0);
            } else {
                body.step(site_, wanted, dt_);
                tally_.falls += body.is_falling && !was_falling && !walk.ended_at ? 1 : 0;
            }
            if (is_shoved || body.is_falling) {
                walk.deadline.reset();
            }
            sim_.world().move(walk.agent.id(), frame_.to_world(body.position)).value();
            sim_.world()
                .set_velocity(walk.agent.id(), frame_.vector_to_world(body.velocity))
                .value();
        }
    }

    void fail(const Walk& walk, const std::string& what) {
        if (fault_.empty()) {
            fault_ = fmt::format("walker {} at {} {}; its goal is {}", &walk - walks_.data(),
                                 text_of(walk.body.position), what, text_of(walk.goal));
        }
    }

    std::vector<glm::vec3> sure_way(const Walk& walk) const {
        glm::vec3 from = walk.body.position;
        from.z = site_.floor_under(from).value_or(from.z);
        return walk.goal_lift < 0 ? std::vector<glm::vec3>()
                                  : stage_.oracle.way(from, walk.goal, sure(walk), 0.6F);
    }

    void judge(Walk& walk) {
        for (const wits::Event& event : walk.agent.events()) {
            if (event.kind == wits::events::arrived || event.kind == wits::Tag("done")) {
                judge_arrival(walk, frame_.to_site(event.position),
                              event.kind == wits::Tag("done"));
            } else if (event.kind == wits::events::unreachable) {
                judge_refusal(walk);
            } else if (event.kind == wits::events::stuck) {
                judge_stuck(walk);
            }
        }
        if (walk.ended_at) {
            return;
        }
        if (!walk.deadline && !walk.body.is_falling && !walk.agent.intent().link &&
            now_ >= walk.shoved_until && walk.goal_way.empty()) {
            walk.deadline = now_ + time_for(walk);
        }
        if (now_ > walk.deadline.value_or(900)) {
            fail(walk, "is overdue");
        }
    }

    /// Each bend may cost it a few whole steps. A group may have to wait for each of its members.
    float time_for(const Walk& walk) const {
        const std::vector<glm::vec3> way = sure_way(walk);
        const float length = way.empty() ? 150 : length_of(way);
        const float alone = 1.4F * length / speed_ + 2.5F + dt_ * (8 + length);
        return is_group_ ? 2 * alone + static_cast<float>(walks_.size()) * (3 + 8 / speed_) : alone;
    }

    /// In a crowd, a walker may settle four radii from a goal that others keep it from.
    void judge_arrival(Walk& walk, glm::vec3 reported, bool ends_task) {
        const glm::vec3 goal = ends_task ? walk.goal : reported - glm::vec3(0, 0, walk.goal_lift);
        const glm::vec3 offset = goal - walk.body.position;
        const float near_enough =
            std::max(speed_ / 20, 0.05F) + 0.02F + (is_group_ ? 4 * stage_.radius : 0) +
            (walk.goal_way.empty() && door_changed_at_ < 0 ? 0 : stage_.radius + 0.3F);
        if (glm::length(glm::vec2(offset)) > near_enough ||
            std::abs(offset.z) > 0.6F + near_enough || walk.goal_lift < 0) {
            fail(walk, "says that it has arrived");
        }
        if (ends_task && !walk.ended_at) {
            walk.ended_at = now_;
            ++tally_.arrivals;
        }
    }

    void judge_refusal(Walk& walk) {
        const bool has_moved_on =
            walk.ended_at && (is_group_ || walk.shoved_until > *walk.ended_at ||
                              walk.body.is_falling || has_moving_goal_);
        if (++walk.failures > 1 && !has_moved_on && walk.deadline) {
            fail(walk, "fails more than once");
        }
        if (walk.ended_at) {
            return;
        }
        has_moving_goal_ = !walk.goal_way.empty();
        walk.ended_at = now_;
        ++tally_.refusals;
        const WalkFailure reason = walk.agent.walk_failure();
        const bool is_sure = now_ > door_changed_at_ + 2.5F * dt_ && now_ > walk.shoved_until + dt_;
        if (is_sure && !sure_way(walk).empty()) {
            fail(walk, fmt::format("finds no way, for reason {}", static_cast<int>(reason)));
        } else if (reason !=
                       (walk.goal_lift < 0 ? WalkFailure::no_floor_at_goal : WalkFailure::no_way) &&
                   stage_.oracle.clearance_at(walk.body.position) >= stage_.radius &&
                   door_changed_at_ < 0) {
            fail(walk, fmt::format("fails for the wrong reason, {}", static_cast<int>(reason)));
        }
    }

    /// Only a gap that is about as wide as the body may prove too narrow once it is there.
    void judge_stuck(Walk& walk) {
        if (!walk.ended_at && (!sure_way(walk).empty() || !has_tight_way(walk))) {
            fail(walk, "is stuck");
        }
        walk.ended_at = walk.ended_at.value_or(now_);
    }

    bool has_tight_way(const Walk& walk) const {
        return !stage_.oracle
                    .way(walk.body.position, walk.goal, {stage_.least_clearance(), walk.body.tags},
                         0.6F)
                    .empty();
    }

    void trace() const {
        for (const Walk& walk : walks_) {
            std::string line =
                fmt::format("{:7.3f} {} at {} v {} wants {} to {}{}:", now_, &walk - walks_.data(),
                            text_of(walk.body.position),
                            text_of(frame_.vector_to_site(walk.agent.intent().velocity)),
                            text_of(frame_.vector_to_site(walk.agent.preferred_velocity())),
                            text_of(walk.goal), walk.agent.intent().link ? " link" : "");
            for (const glm::vec3 corner :
                 walk.agent.path().first(std::min<std::size_t>(walk.agent.path().size(), 3))) {
                line += " " + text_of(frame_.to_site(corner));
            }
            fmt::print("{}\n", line);
        }
    }

    Stage& stage_;
    const Site& site_;
    const Frame& frame_;
    wits::Random random_;
    Tally& tally_;
    bool has_physics_;
    wits::Simulation sim_;
    wits::Key<glm::vec3> goal_key_;
    std::vector<Walk> walks_;
    float speed_ = 0;
    float dt_ = 0;
    float now_ = 0;
    bool is_group_ = false;
    bool has_moving_goal_ = false;
    float shove_at_ = -1; ///< Seconds, or -1 for never. The same goes for the next two.
    float door_at_ = -1;
    float door_changed_at_ = -1;
    std::string fault_;
};

} // namespace

std::string run_trial(Stage& stage, std::uint64_t seed, bool has_physics, bool is_traced,
                      Tally& tally) {
    return Trial(stage, seed, has_physics, tally).run(is_traced);
}

} // namespace trials
