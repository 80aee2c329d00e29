// Why the winner of an agent's query won.

#include <wits/decide/explanation.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/tactics/tactics_faculty.hpp"

#include <algorithm>
#include <limits>

namespace wits {
namespace detail {
namespace {

ExplainedPosition explained(const ScoredCandidate& scored, const QueryData& query) {
    ExplainedPosition position{scored.candidate.position, scored.score.value_or(0)};
    for (std::size_t i = 0; i < query.given.size(); ++i) {
        const Criterion& criterion = query.given[i];
        const float input = scored.inputs[i].value_or(0);
        // The distance to an anchor that stands for nothing reads better as infinite.
        const float shown =
            input < math::largest_input ? input : std::numeric_limits<float>::infinity();
        position.tests.push_back({(criterion.curve ? "" : "limit on ") + criterion.test->name,
                                  shown, criterion.score_of(input)});
    }
    return position;
}

/// The runner-up is the best at another position.
ExplainedQuery explained(const Inquiries::Traced& traced) {
    const QueryData& query = inside(traced.query);
    const QueryReport report = traced.search.report(query);
    ExplainedQuery made{report.name, traced.time, report.candidates.size()};
    std::vector<std::size_t> ruled_out(report.tests.size() + 1);
    const ScoredCandidate* second = nullptr;
    for (const ScoredCandidate& each : report.candidates) {
        if (each.ruled_out_by) {
            const bool has_no_walk = !math::is_finite(*each.inputs[*each.ruled_out_by]) &&
                                     query.criteria[*each.ruled_out_by].test->needs_walk();
            ++ruled_out[has_no_walk ? report.tests.size() : *each.ruled_out_by];
        } else if (report.best && (second == nullptr || each.score > second->score) &&
                   each.candidate.position != report.candidates[*report.best].candidate.position) {
            second = &each;
        }
    }
    for (std::size_t i = 0; i < ruled_out.size(); ++i) {
        if (ruled_out[i] > 0) {
            made.ruled_out.push_back(
                {i < report.tests.size() ? report.tests[i] : "reachable", ruled_out[i]});
        }
    }
    if (report.best) {
        made.winner = explained(report.candidates[*report.best], query);
    }
    if (second != nullptr) {
        made.runner_up = explained(*second, query);
    }
    return made;
}

/// The one that gave the agent its spot is first, and then the newest.
template <class Visit>
void for_each_traced(const AgentState& agent, Visit visit) {
    const Tactician* own = agent.states.find<TacticsFaculty>();
    if (own == nullptr || !agent.data().tree || !agent.decider.is_tracing()) {
        return;
    }
    const std::span<const Inquiries::Traced> all = own->inquiries.traced();
    for (const bool takes_own : {true, false}) {
        for (auto traced = all.rbegin(); traced != all.rend(); ++traced) {
            if ((own->post && own->post->query == inside(traced->query).shape) == takes_own) {
                visit(*traced);
            }
        }
    }
}

} // namespace

void TacticsFaculty::explain(const AgentState& agent, Explanation& explanation) const {
    for_each_traced(agent, [&](const Inquiries::Traced& traced) {
        explanation.queries.push_back(explained(traced));
    });
}

} // namespace detail

std::vector<QueryReport> traced_queries(const Agent& agent) {
    std::vector<QueryReport> reports;
    if (const detail::AgentState* state = detail::AgentAccess::state_of(agent)) {
        detail::for_each_traced(*state, [&](const detail::Inquiries::Traced& traced) {
            reports.push_back(traced.search.report(detail::inside(traced.query)));
        });
    }
    return reports;
}

} // namespace wits
