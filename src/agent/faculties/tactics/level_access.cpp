// What any task can ask of the level.

#include "agent/faculties/tactics/level_access.hpp"

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/tactics/situations.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <limits>

namespace wits {
namespace detail {

/// With a Pathfinder of the game's own, it goes by the grid.
LevelAccess::LevelAccess(const AgentContext& self)
    : self_(self), tactician_(state_for<TacticsFaculty>(self)) {
    const Decision& decision = AgentAccess::decision_of(self);
    if (tactician_ == nullptr || decision.tick == nullptr) {
        return;
    }
    const World& world = decision.tick->world;
    const Level level = navigator_of(decision.agent).level_in(world, decision.body);
    if (level.learned_space) {
        level_.learned_space.emplace(*level.learned_space);
    }
    level_.shared_space = level.asks_host ? inside(world).level().space_for(1) : level.shared_space;
    if (const WalkableSpace* space = level_.space()) {
        work_.allowed = static_cast<std::size_t>(std::max(tactician_->turn.work_left, 0));
        ground_.emplace(QueryGround{world, *space, level.traveler, work_, &self});
    }
}

LevelAccess::~LevelAccess() {
    if (work_.used > 0) {
        const std::int64_t left =
            tactician_->turn.work_left - static_cast<std::int64_t>(work_.used);
        tactician_->turn.work_left =
            static_cast<std::int32_t>(std::max<std::int64_t>(left, INT32_MIN));
        AgentAccess::decision_of(self_).tick->counters.query_work += work_.used;
    }
}

/// One whose turn it is may always begin, or a small budget would serve nobody.
bool LevelAccess::can_afford(std::size_t work) {
    const bool can =
        work_.used + work <= work_.allowed || (tactician_->turn.is_granted && work_.has_left());
    if (!can) {
        ask_for_more();
    }
    return can;
}

namespace {

/// What a query should have at least, to get beyond its first tile.
constexpr std::size_t least_query_work = 128;

PositionAnswer answer_of(const PositionSearch& search) {
    const Generated* best = search.best();
    return best != nullptr ? PositionAnswer{true, best->candidate, search.best_score()}
                           : PositionAnswer{true};
}

} // namespace

QueryOutcome run_agents_query(const AgentContext& self, const PositionQuery& query,
                              const QueryFocus& focus) {
    LevelAccess level(self);
    if (!level || (focus.place && !math::is_valid(*focus.place))) {
        return {{true}};
    }
    const Decision& decision = AgentAccess::decision_of(self);
    AgentState& agent = decision.agent;
    Inquiries& inquiries = level.tactician().inquiries;
    const QueryData& data = inside(query);
    const auto* task = static_cast<const Node*>(decision.task);
    const Inquiries::Asker asker{task != nullptr ? task->index : 0, data.shape, focus.target};
    PositionSearch* search = inquiries.find(asker, agent.now);
    if (search != nullptr && !search->fits(data)) {
        inquiries.end(asker);
        search = nullptr;
    }
    if (search == nullptr && !query.validate()) {
        return {{true}};
    }
    if (!level.can_afford(least_query_work)) {
        return {};
    }
    if (search == nullptr) {
        search = &inquiries.start(asker, agent.now);
        describe_threats(self, level.ground(), focus, search->situation());
        describe_others(self, data, search->situation());
    }
    if (!search->advance(level.ground(), data)) {
        level.ask_for_more();
        return {};
    }
    ++decision.tick->counters.queries;
    agent.count_overflow(&Overflows::candidates, search->dropped());
    if (agent.decider.is_tracing()) {
        inquiries.trace(query, *search, agent.now).score_all(level.ground(), data);
    }
    const QueryOutcome outcome{answer_of(*search),
                               search->best() != nullptr ? *search->best() : Generated{}};
    inquiries.end(asker);
    return outcome;
}

} // namespace detail

PositionAnswer AgentContext::find_position(const PositionQuery& query) const {
    return find_position(query, {});
}

PositionAnswer AgentContext::find_position(const PositionQuery& query,
                                           const QueryFocus& focus) const {
    return detail::run_agents_query(*this, query, focus).answer;
}

std::optional<bool> AgentContext::line_of_sight(glm::vec3 from, glm::vec3 to) const {
    detail::LevelAccess level(*this);
    if (!level) {
        return false;
    }
    if (!level.can_afford(detail::WorkMeter::ray)) {
        return std::nullopt;
    }
    return level.ground().is_clear({from, to, body().host_id});
}

std::optional<float> AgentContext::path_length(glm::vec3 to, float most) const {
    detail::LevelAccess level(*this);
    if (!level || !math::is_valid(to) || !math::is_non_negative(most)) {
        return std::numeric_limits<float>::infinity();
    }
    if (most == 0) {
        most = 3 * math::distance(body().position, to) + 32 * level.ground().step();
    }
    const std::optional<float> length =
        level.tactician().inquiries.path_length(level.ground(), body().position, to, most, now());
    if (!length) {
        level.ask_for_more();
    }
    return length;
}

} // namespace wits
