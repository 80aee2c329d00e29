#include "agent/faculties/prediction/prediction_faculty.hpp"

#include <wits/sense/detail/intercept_course.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"
#include "core/id_lookup.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

/// A predictor's answer that is not valid gives way to the built-in one.
Forecast forecast_by(const AgentState& agent, const Track& track, float seconds) {
    const double when = agent.now + static_cast<double>(seconds);
    const Prediction* settings = agent.data().settings_of<PredictionFaculty>();
    if (settings != nullptr && settings->predictor) {
        const Forecast given =
            settings->predictor(track, static_cast<float>(when - track.last_seen));
        if (math::is_valid(given.most_likely) && math::is_non_negative(given.deviation)) {
            return given;
        }
    }
    float spread = settings != nullptr ? settings->spread : 0;
    if (const auto* spreads = agent.states.find<PredictionFaculty>()) {
        for (const LearnedSpread& each : *spreads) {
            spread = each.id == track.id ? each.learner.spread(spread) : spread;
        }
    }
    return forecast(track.reckoning(), when, spread);
}

} // namespace

void PredictionFaculty::add_to(AgentState& agent) const {
    if (settings().learns) {
        agent.states.add<PredictionFaculty>(agent.pool);
    }
}

void PredictionFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    if (State* spreads = agent.states.find<PredictionFaculty>()) {
        parts.add({.name = "learned spreads", .version = 2}, *spreads);
    }
}

void learn_spreads(AgentState& agent, float interval) {
    auto* spreads = agent.states.find<PredictionFaculty>();
    if (spreads == nullptr) {
        return;
    }
    const TrackMemory& tracks = agent.states.get<TracksFaculty>();
    const auto id_of = [](const auto& item) { return item.id; };
    const IdLookup tracked(tracks.tracks(), id_of, agent.pool);
    std::erase_if(*spreads, [&](const LearnedSpread& each) {
        return tracked.find(each.id) == IdLookup::absent;
    });
    const IdLookup places(*spreads, id_of, agent.pool);
    for (const Track& track : tracks.tracks()) {
        const std::size_t place = places.find(track.id);
        LearnedSpread& spread = place != IdLookup::absent
                                    ? (*spreads)[place]
                                    : spreads->emplace_back(LearnedSpread{track.id, {}});
        spread.learner.observe(track.reckoning(), std::max(interval, 0.5F));
    }
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::prediction(const Prediction& settings) {
    description_->edit<detail::PredictionFaculty>().given = settings;
    return *this;
}

Forecast Agent::predict(const Track& track, float seconds) const {
    return is_alive() ? detail::forecast_by(*state(), track, seconds) : Forecast{};
}

Forecast AgentContext::predict(const Track& track, float seconds) const {
    return detail::forecast_by(decision_.agent, track, seconds);
}

std::optional<Interception> AgentContext::aim(const Track& track, float speed,
                                              float horizon) const {
    const Prediction* settings = decision_.agent.data().settings_of<detail::PredictionFaculty>();
    if (settings != nullptr && settings->predictor) {
        return detail::intercept_course(body().position, speed, horizon, [&](float seconds) {
            return predict(track, seconds).most_likely;
        });
    }
    const auto hit =
        intercept(body().position, speed, predict(track).most_likely, track.entity.velocity);
    return hit && hit->seconds <= horizon ? hit : std::nullopt;
}

} // namespace wits
