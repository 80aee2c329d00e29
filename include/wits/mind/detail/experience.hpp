#pragma once

#include <wits/core/archive.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/detail/trial_record.hpp>
#include <wits/mind/detail/tried_things.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>

namespace wits::detail {

/// One outcome a motive. The default one says nothing.
struct Outcomes {
    Outcomes() { each.fill({0, true}); }
    std::array<Outcome, max_motives> each{};
};

/// Takes in the outcomes of trials, and decides whether a miss counts against the kind of thing or
/// only against that thing. A thing is used up once its misses in a row are too many for its kind's
/// odds. They are then taken back from the kind.
class Experience {
public:
    Experience(const Knowledge& instincts, const Knowledge::Room& room)
        : knowledge(room), things(room.memory, room.growth), instincts_(&instincts) {}

    /// For a trial that has just settled.
    void learn(const Attempt& attempt, const Outcomes& outcomes, double now) {
        things.note_try(attempt, now);
        record(attempt, outcomes, true, now);
    }

    /// For one motive whose outcome came later than the others'.
    void learn_late(const Attempt& attempt, std::size_t motive, Outcome outcome, double now) {
        Outcomes outcomes;
        outcomes.each[motive] = outcome;
        record(attempt, outcomes, false, now);
    }

    /// What its own tries and its instincts together say of the kind.
    ExpectedEffects expectations_of(const Attempt& attempt) const {
        return expectations_from(&knowledge, *instincts_, attempt.behavior, attempt.tags);
    }

    Knowledge knowledge;
    TriedThings things;

private:
    static constexpr int fewest_misses_of_empty_thing = 2;
    // The chance of a run of misses below which a thing is empty. For a kind that misses anyway it
    // is lower, or runs of bad luck would often be taken back, and its odds would seem too good.
    static constexpr float convincing_chance = 0.02F;
    static constexpr float convincing_chance_if_chancy = 0.004F;
    static constexpr std::uint8_t convincing_signs = 4;
    /// A thing that has been empty for this many seconds may not be growing back.
    static constexpr double longest_regrowth = 240;

    void record(const Attempt& attempt, Outcomes outcomes, bool is_new_try, double now) {
        const std::span<Outcome> all =
            std::span(outcomes.each).first(knowledge.examples.motive_count());
        TriedThing* thing = things.find(attempt);
        if (thing != nullptr && note_on_thing(attempt, *thing, all, now)) {
            // An empty thing still shows what it does, but not what its kind fails to do.
            for (Outcome& outcome : all) {
                outcome.at_least = outcome.at_least || outcome.change == 0;
            }
            if (std::none_of(all.begin(), all.end(),
                             [](Outcome each) { return each.change != 0; })) {
                return;
            }
        }
        knowledge.learn(attempt.behavior, attempt.tags, all, is_new_try ? 1 : 0, now);
    }

    /// The motive that it relieves most when it works.
    std::optional<std::size_t> main_relief_of(const ExpectedEffects& expected) const {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < knowledge.examples.motive_count(); ++i) {
            const ExpectedEffect& each = expected.motives[i];
            if (each.effect.change < 0 && each.is_of_this_kind() &&
                (!found || each.effect.mean() < expected.motives[*found].effect.mean())) {
                found = i;
            }
        }
        return found;
    }

    /// Returns whether the thing is used up.
    bool note_on_thing(const Attempt& attempt, TriedThing& thing, std::span<const Outcome> outcomes,
                       double now) {
        const ExpectedEffects expected = expectations_of(attempt);
        const std::optional<std::size_t> motive = main_relief_of(expected);
        const auto relieves = [](Outcome outcome) { return outcome.change < 0; };
        if (motive ? relieves(outcomes[*motive])
                   : std::any_of(outcomes.begin(), outcomes.end(), relieves)) {
            thing = {.kind = thing.kind, .id = thing.id, .time = thing.time, .has_worked = true};
            return false;
        }
        if (motive && !outcomes[*motive].is_miss()) {
            return thing.emptiness > 0;
        }
        thing.misses = static_cast<std::uint16_t>(std::min<int>(thing.misses + 1, UINT16_MAX));
        if (!motive) {
            return false;
        }
        // While the whole kind has stopped working, a miss counts against both.
        const ExpectedEffect& relief = expected.motives[*motive];
        if (has_turned(expected, outcomes, relief)) {
            return false;
        }
        thing.emptied_at = thing.emptiness > 0 ? thing.emptied_at : now;
        if (thing.emptiness > 0 || relief.own.has_lapsed()) {
            thing.emptiness = static_cast<std::uint16_t>(std::min<int>(thing.emptiness + 1, 1000));
            if (!relief.own.has_lapsed() && now - thing.emptied_at >= longest_regrowth) {
                excuse_kind(attempt, *motive, true, now);
            }
            return !relief.own.has_lapsed();
        }
        const int run = std::min<int>(thing.misses, relief.own.misses_in_a_row() + 1);
        const float misses = relief.own.misses + relief.innate.misses;
        const float hits = relief.own.hits + relief.innate.hits;
        if (run < fewest_misses_of_empty_thing ||
            chance_of_run(misses, hits, run) >=
                (4 * misses > hits ? convincing_chance_if_chancy : convincing_chance)) {
            return false;
        }
        thing.emptiness = 1;
        excuse_kind(attempt, *motive, !thing.has_worked, now);
        return true;
    }

    /// A thing that does a harm which its kind has not always done has changed, and is not empty.
    static bool has_turned(const ExpectedEffects& expected, std::span<const Outcome> outcomes,
                           const ExpectedEffect& relief) {
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            if (outcomes[i].change > 0 &&
                expected.motives[i].own.all_hits() + 2 < relief.own.tries()) {
                return true;
            }
        }
        return false;
    }

    /// Takes the latest misses back from the kind. A thing that was empty from the first try, or
    /// that stays empty, is still a bad sign.
    void excuse_kind(const Attempt& attempt, std::size_t motive, bool is_bad_sign, double now) {
        knowledge.revise(attempt.behavior, attempt.tags, now, [&](Example& example, auto known) {
            const auto withdrawn =
                static_cast<std::uint32_t>(known[motive].tally.misses_in_a_row());
            example.count -= std::min<std::uint32_t>(withdrawn, example.count - 1);
            for (std::size_t i = 0; i < known.size(); ++i) {
                if (i == motive || known[i].size.change < 0) {
                    known[i].tally.withdraw_run_of_misses();
                }
            }
            Estimate& relief = known[motive];
            if (is_bad_sign && relief.is_known() && ++relief.bad_signs >= convincing_signs) {
                relief.tally.begin_lapse();
            }
        });
    }

    const Knowledge* instincts_;
};

} // namespace wits::detail
