// The one loop behind all tasks that go to a spot: check the spot, choose another, and walk.

#include "agent/faculties/tactics/positioning.hpp"

#include "agent/agent_access.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/tactics/level_access.hpp"
#include "agent/faculties/tactics/situations.hpp"
#include "agent/task_support.hpp"
#include "tactics/measures.hpp"
#include "tactics/sight_lines.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

constexpr float spot_check_interval = 0.25F;
constexpr float query_retry_interval = 0.5F;

/// Seconds for which a task leaves the agent on a spot that a later task has taken it to.
constexpr float handover_time = 3;

/// Seconds for which an agent that has advanced into sight of a threat waits for a lean to begin.
constexpr float lean_wait = 0.5F;

enum class Verdict : std::uint8_t { good, worse, bad };

Post* post_for(const AgentContext& self, const PositionGoal& goal) {
    std::optional<Post>& post = state_for<TacticsFaculty>(self)->post;
    return post && post->query == inside(goal.query).shape ? &*post : nullptr;
}

bool looks_round_threat(const PositionQuery& query) {
    const auto& sources = inside(query).sources;
    return std::all_of(sources.begin(), sources.end(), [](const auto& source) {
        return source->center == Anchor::target || source->center == Anchor::threats;
    });
}

/// The corners that lie ahead, if the agent is on its way to the spot.
std::span<const glm::vec3> way_to(const AgentContext& self, const Post& post) {
    Navigator& navigator = navigator_of(AgentAccess::state_of(self));
    const glm::vec3* goal = navigator.trip().goal();
    return !post.has_arrived && goal != nullptr && *goal == post.position() &&
                   !navigator.course().request().is_open
               ? navigator.course().corridor().ahead()
               : std::span<const glm::vec3>();
}

/// Without the budget for a check, the spot counts as good until there is some.
Verdict check_post(const AgentContext& self, const PositionGoal& goal, Post& post) {
    LevelAccess level(self);
    if (!level || !level.can_afford(8 * WorkMeter::ray)) {
        return Verdict::good;
    }
    const QueryGround& ground = level.ground();
    Situation situation = blank_situation(self);
    describe_threats(self, ground, goal.focus, situation);
    describe_others(self, inside(goal.query), situation);
    const float score =
        score_held_spot(ground, situation, inside(goal.query), post.spot, way_to(self, post));
    const bool crouches =
        goal.crouches && !situation.threats.empty() && score > 0 &&
        cover_from_threats(ground, situation, post.position()) == CoverHeight::low;
    const Tactics& settings = *AgentAccess::state_of(self).data().settings_of<TacticsFaculty>();
    post.step = ground.step();
    post.checked_at = self.now();
    post.best_score = std::max(post.best_score, score);
    post.target =
        situation.threats.empty() ? std::nullopt : std::optional(situation.threats.front());
    post.crouch_until = crouches ? self.now() + static_cast<double>(settings.threat_time) : 0;
    const bool has_place_moved = post.place && goal.focus.place &&
                                 math::distance(*post.place, *goal.focus.place) > post.step / 2;
    if (score == 0) {
        return Verdict::bad;
    }
    return has_place_moved || score < post.best_score / 2 ? Verdict::worse : Verdict::good;
}

const Node* running_task(const AgentContext& self) {
    return static_cast<const Node*>(AgentAccess::decision_of(self).task);
}

/// An agent has one spot. A reactive composite ticks its earlier tasks again in each decision, so
/// one of those would take the spot straight back, unless it is told to make way.
void note_handover(const AgentContext& self, Post& next) {
    const Tactician::Holder& holder = state_for<TacticsFaculty>(self)->holder;
    const Node* task = running_task(self);
    if (holder.task == nullptr || task == nullptr || holder.query == next.query) {
        return;
    }
    if (const Node* parent = common_ancestor(*holder.task, *task);
        parent != nullptr && parent->traits.is_reactive()) {
        next.taken_from = holder.query;
        next.is_fallback = parent->traits.reactive_while == TaskStatus::failure;
    }
}

/// A spot that is chosen again stays granted.
void take_post(const AgentContext& self, const PositionGoal& goal, const Generated& spot,
               float step) {
    std::optional<Post>& post = state_for<TacticsFaculty>(self)->post;
    Post next{.spot = spot,
              .query = inside(goal.query).shape,
              .place = goal.focus.place,
              .surrounds = goal.surrounds,
              .step = step,
              .used_at = self.now()};
    if (post && post->status == Post::Status::granted && post->position() == next.position()) {
        next.status = post->status;
        next.has_arrived = post->has_arrived;
        next.is_leaning = post->is_leaning;
        next.blind_since = post->blind_since;
    }
    note_handover(self, next);
    post = next;
}

/// Returns whether the place where it stands is good enough to be its spot.
bool try_own_place(const AgentContext& self, const PositionGoal& goal) {
    Post trial;
    {
        const LevelAccess level(self);
        const Place place = level ? level.ground().place_near(self.body().position) : Place{};
        if (!place) {
            return false;
        }
        trial.spot = {{level.ground().position_of(place, self.body())}, place.area};
    }
    if (check_post(self, goal, trial) == Verdict::bad || trial.best_score == 0) {
        return false;
    }
    take_post(self, goal, trial.spot, trial.step);
    return true;
}

/// A walker that is pushed aside still counts as arrived, which is no good behind cover. So after a
/// moment it goes back. Returns false once that has kept failing.
bool regain_post(const AgentContext& self, Post& post, MoveStatus status) {
    constexpr float pause = 0.5F;
    constexpr std::uint8_t most_returns = 3;
    const bool is_on_it = math::distance(post.position(), self.body().position) <= post.step / 4;
    post.returns = is_on_it ? 0 : post.returns;
    if (is_on_it || status != MoveStatus::arrived) {
        post.settled_at = self.now();
    } else if (has_elapsed(post.settled_at, self.now(), pause)) {
        navigator_of(AgentAccess::state_of(self)).trip().stop_resting();
        post.settled_at = self.now();
        return ++post.returns <= most_returns;
    }
    return true;
}

/// Whether others have driven it well back from its spot. Two whose spots lie in one narrow passage
/// would otherwise push each other to and fro without end.
bool has_lost_ground(const AgentContext& self, Post& post) {
    const std::span<const glm::vec3> way = way_to(self, post);
    glm::vec3 before = self.body().position;
    float left = 0;
    for (const glm::vec3 corner : way) {
        left += math::length(flatten(corner - std::exchange(before, corner), self.up()));
    }
    const float rest = math::length(flatten(post.position() - before, self.up()));
    if (!post.has_arrived && (way.empty() || rest > post.step / 2)) {
        return false; // It does not know its whole way yet.
    }
    post.least_way = std::min(post.least_way, left + rest);
    return left + rest > post.least_way + 2 * post.step;
}

TaskStatus walk_to_post(AgentContext& self, Step& step, const PositionGoal& goal, Post& post) {
    Tactician& own = *state_for<TacticsFaculty>(self);
    post.used_at = self.now();
    if (post.is_leaning) {
        step.explain("it leans out from its spot");
        return TaskStatus::success;
    }
    // A nudge does not send it back, or two neighbors would push each other to and fro.
    const bool stays =
        post.has_arrived && math::distance(post.position(), self.body().position) <= post.step / 6;
    const MoveStatus status =
        stays ? MoveStatus::arrived : self.move_to(post.position(), {.pace = goal.pace});
    post.has_arrived = post.has_arrived || status == MoveStatus::arrived;
    if (post.target) {
        face_threat(self, *post.target, status == MoveStatus::arrived);
    }
    if ((status != MoveStatus::moving && status != MoveStatus::arrived) ||
        !regain_post(self, post, status) || has_lost_ground(self, post)) {
        std::shift_left(own.missed.begin(), own.missed.end(), 1);
        own.missed.back() = {post.position(), self.now()};
        own.post.reset();
        step.explain("it could not get to its spot, and chooses another");
        return TaskStatus::running;
    }
    // The few steps back after a push or a lean do not interrupt what the agent does there.
    const bool is_there = post.has_arrived && post.status == Post::Status::granted;
    step.explain(is_there ? "it is on its spot" : "going to its spot");
    return is_there ? TaskStatus::success : TaskStatus::running;
}

} // namespace

void face_threat(AgentContext& self, const Threat& threat, bool is_standing) {
    const Track* track = self.find_track(threat.id);
    const glm::vec3 position = track != nullptr ? track->entity.position : threat.position;
    self.look_at(lifted(position, threat.eye_height, self.up()));
    if (is_standing) {
        self.face(flatten(position - self.body().position, self.up()));
    }
}

/// Returns why it has no new spot, or null if it has one.
const char* Positioning::choose(AgentContext& self, Step& step, const PositionGoal& goal,
                                bool& is_waiting) {
    if (failed_at >= 0 && step.is_waiting(failed_at, query_retry_interval)) {
        return "its last query found no spot";
    }
    if (looks_round_threat(goal.query) && !knows_of_threat(self, goal.focus.threats) &&
        self.find_track(goal.focus.target) == nullptr) {
        return "it knows of no target for its query to look round";
    }
    if (goal.stays_if_good && post_for(self, goal) == nullptr && try_own_place(self, goal)) {
        failed_at = -1;
        return nullptr;
    }
    const QueryOutcome outcome = run_agents_query(self, goal.query, goal.focus);
    is_waiting = !outcome.answer.is_ready;
    if (is_waiting) {
        return "its query waits for more of Budgets::queries";
    }
    failed_at = outcome.answer.best ? -1 : self.now();
    if (!outcome.answer.best) {
        return "its query found no spot";
    }
    take_post(self, goal, outcome.spot, LevelAccess(self).ground().step());
    return nullptr;
}

/// Returns false if it has nowhere to go, or has got there and still sees nobody.
bool Advance::walk(AgentContext& self, Step& step, const PositionGoal& goal) {
    if (time < 0 || !step.is_waiting(time, spot_check_interval)) {
        const LevelAccess level(self);
        Situation situation = blank_situation(self);
        if (level) {
            describe_threats(self, level.ground(), goal.focus, situation);
        }
        if (situation.threats.empty()) {
            return false;
        }
        target = situation.threats.front();
        time = self.now();
    }
    face_threat(self, target, false);
    return self.move_to(target.position, {.pace = goal.pace, .get_close = true}) ==
           MoveStatus::moving;
}

std::optional<TaskStatus> Advance::tick(AgentContext& self, Step& step, const PositionGoal& goal) {
    Tactician& own = *state_for<TacticsFaculty>(self);
    if (stage == Stage::walking && step.is_first()) {
        *this = {}; // It was interrupted.
    }
    if (const Post* post = post_for(self, goal);
        post != nullptr && post->is_blind && !post->is_leaning) {
        own.post.reset();
        *this = {Stage::walking};
    }
    if (stage == Stage::walking) {
        if (self.nearest_visible(goal.focus.threats) != nullptr) {
            stage = Stage::in_sight;
            time = self.now();
        } else if (walk(self, step, goal)) {
            step.explain("its cover gave it no shot, so it moves up");
            return TaskStatus::running;
        }
    }
    if (stage == Stage::in_sight &&
        (step.is_waiting(time, lean_wait) ||
         (own.leaning_since >= time && !has_elapsed(time, own.leaning_since, lean_wait)))) {
        step.explain("it has moved up, and stays for a shot");
        return TaskStatus::success;
    }
    *this = {};
    return std::nullopt;
}

/// The task's result while a later task has taken over the agent's spot, or else nothing. In a
/// selector it fails, so that the fallback gets its turn. In a sequence it goes on succeeding, so
/// that the rest of the sequence does.
std::optional<TaskStatus> Positioning::make_way(AgentContext& self, Step& step,
                                                const PositionGoal& goal) {
    if (std::optional<Post>& post = state_for<TacticsFaculty>(self)->post;
        post && post->taken_from == inside(goal.query).shape) {
        if (post->is_fallback) {
            yielded_at = self.now();
            post->taken_from = post->has_arrived ? 0 : post->taken_from;
        } else if (post->is_leaning || step.is_waiting(post->checked_at, handover_time)) {
            step.explain("a later task of its sequence has chosen another spot");
            return TaskStatus::success;
        }
    }
    if (yielded_at >= 0 && step.is_waiting(yielded_at, handover_time)) {
        step.explain(
            "its branch failed on its spot, so it leaves the agent to the fallback for now");
        return TaskStatus::failure;
    }
    return std::nullopt;
}

/// Among many enemies, the nearest in sight or the latest reported changes every moment. An agent
/// that followed each change would never get to a spot round any of them.
bool Positioning::keeps_target(const AgentContext& self, const Step& step,
                               const PositionGoal& goal) const {
    const Post* post = post_for(self, goal);
    if (goal.focus.target || !looks_round_threat(goal.query) ||
        (post == nullptr && step.is_first()) ||
        !is_still_threat(self, target, goal.focus.threats)) {
        return false;
    }
    const auto is_in_sight = [&](const Track& track) {
        return track.visible && matches(track, goal.focus.threats);
    };
    return post == nullptr || !post->has_arrived ||
           std::none_of(self.tracks().begin(), self.tracks().end(), is_in_sight);
}

TaskStatus Positioning::tick(AgentContext& self, Step& step, const PositionGoal& goal) {
    if (goal.needs_threat && !knows_of_threat(self, goal.focus.threats) &&
        self.find_track(goal.focus.target) == nullptr) {
        if (Post* post = post_for(self, goal)) {
            post->crouch_until = 0;
        }
        step.explain("it knows of no threat");
        return TaskStatus::failure;
    }
    std::optional<TaskStatus> status = make_way(self, step, goal);
    if (!status && goal.moves_up) {
        status = advance.tick(self, step, goal);
    }
    if (!status) {
        PositionGoal aimed = goal;
        aimed.focus.target = keeps_target(self, step, goal) ? target : goal.focus.target;
        status = keep_post(self, step, aimed);
        const Post* post = post_for(self, goal);
        target = post != nullptr && post->target ? post->target->id : target;
    }
    if (*status == TaskStatus::success) {
        state_for<TacticsFaculty>(self)->holder = {running_task(self), inside(goal.query).shape};
    }
    return *status;
}

/// While it looks for a better spot, it keeps the one that it has. A query that has failed before
/// is likely to fail again, so the branch below goes on meanwhile.
TaskStatus Positioning::keep_post(AgentContext& self, Step& step, const PositionGoal& goal) {
    std::optional<Post>& own = state_for<TacticsFaculty>(self)->post;
    Verdict verdict = Verdict::bad;
    if (Post* post = post_for(self, goal);
        post != nullptr && post->status != Post::Status::denied) {
        const bool is_due =
            post->wants_better || !step.is_waiting(post->checked_at, spot_check_interval);
        verdict = is_due ? check_post(self, goal, *post) : Verdict::good;
        post->wants_better =
            verdict == Verdict::worse || (post->wants_better && post->checked_at != self.now());
    }
    if (verdict == Verdict::bad && post_for(self, goal) != nullptr) {
        own.reset();
    }
    if (verdict != Verdict::good) {
        bool is_waiting = false;
        const char* why = choose(self, step, goal, is_waiting);
        Post* post = post_for(self, goal);
        if (post == nullptr) {
            step.explain(why);
            const bool yields = failed_at >= 0 && step.would_block_fallback();
            return is_waiting && !yields ? TaskStatus::running : TaskStatus::failure;
        }
        post->wants_better = is_waiting;
        if (why == nullptr) {
            check_post(self, goal, *post);
        }
    }
    return walk_to_post(self, step, goal, *own);
}

} // namespace wits::detail
