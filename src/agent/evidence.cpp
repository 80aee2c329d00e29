#include "agent/evidence.hpp"

#include <wits/decide/detail/change_words.hpp>
#include <wits/mind/detail/tag_words.hpp>

#include "agent/agent_state.hpp"

#include <string>
#include <utility>
#include <vector>

namespace wits::detail {
namespace {

TagSet best_name(const TagSet& tags, Tag asked) { return asked.empty() ? tags : TagSet{asked}; }

const char* finding_of(ChangeKind kind) {
    switch (kind) {
    case ChangeKind::added: return "is new there";
    case ChangeKind::removed: return "is gone";
    case ChangeKind::moved: return "has moved";
    case ChangeKind::emotion_changed: return "is not what it was";
    case ChangeKind::sound_changed: return "a place sounds different";
    }
    return "has changed";
}

const char* finding_of(Attitude attitude) {
    switch (attitude) {
    case Attitude::neutral: return "is now neutral";
    case Attitude::ally: return "is now an ally";
    case Attitude::hostile: return "is now hostile";
    }
    return "has changed sides";
}

/// For a target that was chosen as soon as the agent knew of it.
Evidence evidence_of_discovery(const TracedCause& cause, std::span<const Track> tracks) {
    for (const Track& track : tracks) {
        if (track.id == cause.new_target && track.first_seen > cause.new_since) {
            return {.sensed = track.source == Source::own_senses ? "first saw" : "first learned of",
                    .subject = track.id,
                    .tags = track.entity.tags,
                    .time = track.first_seen,
                    .is_of_thing = true};
        }
    }
    return {};
}

} // namespace

std::uint64_t number_of(Question question, Filter about) {
    auto number = static_cast<std::uint64_t>(question);
    for (const Attitude side : {Attitude::neutral, Attitude::ally, Attitude::hostile}) {
        number = 2 * number + (about.matches({about.tag()}, side) ? 1 : 0);
    }
    return number << 32U | about.tag().value();
}

Evidence evidence_of(const Track* track, Tag asked) {
    if (track == nullptr) {
        return {};
    }
    const char* lost =
        track->source == Source::own_senses ? "last sensed" : "was told of a sighting of";
    return {.sensed = track->visible ? "saw" : lost,
            .subject = track->id,
            .tags = best_name(track->entity.tags, asked),
            .time = track->last_seen,
            .is_of_thing = true,
            .is_ongoing = track->visible,
            .known_since = track->first_seen};
}

Evidence evidence_of_glimpse(const Track* track, Tag asked) {
    Evidence evidence = evidence_of(track, asked);
    if (track != nullptr && track->source == Source::own_senses) {
        evidence.sensed = "glimpsed";
        evidence.is_ongoing = true;
    }
    return evidence;
}

Evidence evidence_of_loss(const Track* track, Tag asked, double now) {
    if (track == nullptr) {
        return {};
    }
    Evidence evidence = evidence_of(track, asked);
    evidence.is_ongoing = false;
    evidence.is_loss = true;
    if (track->visible) {
        const bool has_tag = asked.empty() || track->entity.tags.contains(asked);
        evidence.finding = has_tag ? finding_of(track->attitude) : "is that no longer";
    } else if (track->source != Source::own_senses) {
        evidence.sensed = "lost sight of"; // A report has replaced its own sighting.
        evidence.time = now;
    }
    return evidence;
}

Evidence evidence_of(const HeardSound* sound, Tag asked) {
    if (sound == nullptr) {
        return {};
    }
    return {.sensed = sound->tags.empty() ? "heard a sound" : "heard the sound",
            .subject = sound->maker,
            .tags = best_name(sound->tags, asked),
            .time = sound->time};
}

Evidence evidence_of(const FeltStimulus* felt) {
    if (felt == nullptr) {
        return {};
    }
    return {.sensed = "felt the stimulus",
            .subject = felt->source,
            .tags = {felt->kind},
            .time = felt->time};
}

Evidence evidence_of(const Message* message) {
    if (message == nullptr) {
        return {};
    }
    return {.sensed = "got the message",
            .subject = message->event.subject,
            .tags = {message->event.kind},
            .time = message->time};
}

Evidence evidence_of(const Change* change, const TagSet& memorable) {
    if (change == nullptr) {
        return {};
    }
    TagSet tags = change->tags;
    for (const Tag tag : memorable) {
        tags.erase(tag);
    }
    const char* own = change->kind == ChangeKind::sound_changed ? "heard" : "saw";
    return {.sensed = change->source == Source::own_senses ? own : "was told",
            .finding = finding_of(change->kind),
            .subject = change->object,
            .tags = tags.empty() ? change->tags : tags,
            .time = change->time,
            .is_of_thing = true};
}

std::optional<ExplainedPercept> percept_behind(const TracedCause& cause, const AgentState& agent,
                                               std::span<const Track> tracks) {
    const Evidence evidence =
        cause.evidence.sensed != nullptr ? cause.evidence : evidence_of_discovery(cause, tracks);
    if (evidence.sensed == nullptr) {
        return std::nullopt;
    }
    std::vector<std::string> words =
        words_for(evidence.tags, {agent.archetype.tag_names(), agent.further_names});
    // A thing has its id, which says more than the hash of a tag that has no name.
    for (const Tag tag : evidence.is_of_thing ? evidence.tags : TagSet{}) {
        std::erase(words, hash_word_for(tag));
    }
    return explain_evidence(evidence, std::move(words));
}

} // namespace wits::detail
