#pragma once

// What an agent's questions to its memory leave in its trace, so that an explanation can go back
// from a condition to the percept.

#include <wits/agent/coordination.hpp>
#include <wits/decide/detail/cause.hpp>
#include <wits/decide/explained.hpp>
#include <wits/memory/probes.hpp>
#include <wits/memory/sounds.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/filter.hpp>
#include <wits/sense/stimulus.hpp>

#include "agent/agent_access.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace wits::detail {

enum class Question : std::uint8_t {
    visible = 1,
    known,
    lost,
    last_seen,
    suspect,
    sound,
    stimulus,
    message,
    change,
    threat
};

/// The number by which Answers tells this question from others.
std::uint64_t number_of(Question question, Filter about);

/// Calls `find()` for the Evidence, but only while the agent is traced.
template <class Find>
void note_answer(const AgentContext& self, Question question, Filter about, Find find) {
    if (Answers* answers = AgentAccess::decision_of(self).answers) {
        answers->add(number_of(question, about), find());
    }
}

// Each gives no evidence for a null pointer. `asked` is the tag in the question, if it had one. It
// is the best name for the thing, which may have many tags.

Evidence evidence_of(const Track* track, Tag asked);
Evidence evidence_of_glimpse(const Track* track, Tag asked);
/// For a thing that was a match in sight, and is that no longer.
Evidence evidence_of_loss(const Track* track, Tag asked, double now);
Evidence evidence_of(const HeardSound* sound, Tag asked);
Evidence evidence_of(const FeltStimulus* felt);
Evidence evidence_of(const Message* message);
/// All the objects have one of the `memorable` tags, so their other tags name them better.
Evidence evidence_of(const Change* change, const TagSet& memorable);

std::optional<ExplainedPercept> percept_behind(const TracedCause& cause, const AgentState& agent,
                                               std::span<const Track> tracks);

} // namespace wits::detail
