#pragma once

// How one agent takes another's word of a track, by talk or by radio.

#include <wits/memory/tracks.hpp>
#include <wits/sense/awareness.hpp>
#include <wits/sense/observer.hpp>

namespace wits::detail {

struct AgentState;

/// A track as its owner passes it on, with how aware that is of the thing.
struct Report {
    Track track{};
    float awareness = 0;
    Alertness alertness = Alertness::unaware;

    void fields(Archive& archive) {
        archive(track, awareness, alertness);
        archive.expect([&] { return math::is_share(awareness) && validate(track.entity); });
    }
};

Report report_of(const AgentState& speaker, const Track& track);

/// The track's times are on the listener's clock, and its position may be off by `distortion`. The
/// listener's events get the news.
void take_report(AgentState& listener, const Observer& self, const Report& report,
                 float distortion);

} // namespace wits::detail
