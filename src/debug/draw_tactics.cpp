// Position queries and cover.

#include "debug/draw_tactics.hpp"

#include <wits/agent/tactics.hpp>
#include <wits/decide/explanation.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/tactics/tactics_faculty.hpp"

#include <array>

namespace wits {
namespace {

/// From red at 0, through orange, to green at 1.
Color color_of_share(float share) {
    const Color low = share < 0.5F ? palette::red : palette::orange;
    const Color high = share < 0.5F ? palette::orange : palette::green;
    const float part = share < 0.5F ? 2 * share : 2 * share - 1;
    const auto mix = [&](std::uint8_t from, std::uint8_t to) {
        return static_cast<std::uint8_t>(static_cast<float>(from) +
                                         part * static_cast<float>(to - from));
    };
    return {mix(low.red, high.red), mix(low.green, high.green), mix(low.blue, high.blue)};
}

} // namespace

/// Those that were ruled out go first, since one position can be two candidates.
void draw_query(const QueryReport& report, DebugDraw& draw) {
    for (const ScoredCandidate& each : report.candidates) {
        if (each.score.value_or(0) == 0) {
            draw.point(each.candidate.position, palette::wall.with_alpha(each.score ? 45 : 130));
        }
    }
    const float best = report.best ? report.candidates[*report.best].score.value_or(1) : 1;
    for (const ScoredCandidate& each : report.candidates) {
        if (const float score = each.score.value_or(0); score > 0) {
            draw.point(each.candidate.position, color_of_share(std::min(score / best, 1.0F)));
        }
    }
}

void draw_cover(std::span<const CoverSpot> spots, UpAxis up, DebugDraw& draw, float size) {
    for (const CoverSpot& spot : spots) {
        const glm::vec3 half =
            from_ground(detail::left_of(to_ground(spot.facing, up)), up) * (size / 2);
        const glm::vec3 front = math::advance(spot.position, spot.facing, size / 3);
        draw.polyline(std::array{front - half, front + half},
                      spot.height == CoverHeight::low ? palette::blue : palette::ink);
        for (const std::optional<glm::vec3>& lean : {spot.lean_left, spot.lean_right}) {
            if (lean) {
                draw.point(*lean, palette::orange);
            }
        }
    }
}

/// Without a spot, a query shows for two seconds, which is long enough to see why it found none.
void detail::draw_positions(const Agent& agent, const Entity& body, DebugDraw& draw, Color color) {
    const Tactician* own = state_for<TacticsFaculty>(agent);
    if (own == nullptr) {
        return;
    }
    const std::span<const Inquiries::Traced> traced = own->inquiries.traced();
    if (own->post || (!traced.empty() && agent.now() - traced.back().time < 2)) {
        if (const std::vector<QueryReport> reports = traced_queries(agent); !reports.empty()) {
            draw_query(reports.front(), draw);
        }
    }
    if (const std::optional<glm::vec3> spot = agent.chosen_spot()) {
        draw.circle(*spot, std::max(1.5F * body.radius, own->post->step / 2), color);
    }
}

} // namespace wits
