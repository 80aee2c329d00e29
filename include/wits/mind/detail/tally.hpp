#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/math.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wits::detail {

/// The chance that `length` tries in a row all go one way, after `same` went that way and `other`
/// did not. Before any try, all odds count as equally likely (Laplace's rule of succession).
inline float chance_of_run(float same, float other, int length) {
    float chance = 1;
    for (int i = 0; i < length && chance > 1e-6F; ++i) {
        const float earlier = same + static_cast<float>(i);
        chance *= (earlier + 1) / (earlier + other + 2);
    }
    return chance;
}

/// How often a behavior has had an effect on one motive. A try that had one is a hit.
///
/// This is one arm of a bandit whose payoffs change. As in discounted UCB, old tries fade. As in
/// change-detection UCB, a run that is too unlikely to be luck ends the old odds at once.
struct Tally {
    static constexpr float window = 64; ///< The most tries that the past counts as.
    static constexpr int shortest_convincing_run = 3;
    // A mind is quicker to believe in a new effect than to give up an old one.
    static constexpr float convincing_chance_of_hits = 0.002F;
    static constexpr float convincing_chance_of_misses = 0.0002F;

    // These two leave out the present run.
    float hits = 0;
    float misses = 0;
    std::int16_t run = 0; ///< The latest tries that went one way. It is negative for misses.
    /// Above 0 once the effect has stopped: 1 more than the misses since. The counts then describe
    /// the time when it worked, which may come again.
    std::uint16_t lapse = 0;

    static Tally of(float tries, float odds) {
        const float kept = std::min<float>(tries, window);
        return {math::unfused(kept * odds), math::unfused(kept * (1 - odds))};
    }

    float all_hits() const { return hits + static_cast<float>(std::max<int>(run, 0)); }
    float tries() const { return hits + misses + static_cast<float>(std::abs(run)); }
    int misses_in_a_row() const { return std::max<int>(-run, 0); }
    bool has_lapsed() const { return lapse > 0; }

    float odds() const { return has_lapsed() ? 0 : odds_when_it_worked(); }
    float odds_when_it_worked() const { return tries() > 0 ? all_hits() / tries() : 0; }

    void add(bool is_hit) {
        if (has_lapsed() && !is_hit) {
            lapse = static_cast<std::uint16_t>(std::min<int>(lapse + 1, UINT16_MAX));
            return;
        }
        if (has_lapsed()) {
            // What has stopped once is less sure, so that poorer odds are soon learned.
            *this = {math::unfused(hits * 0.5F), math::unfused(misses * 0.5F)};
        }
        if ((run > 0) != is_hit || static_cast<float>(std::abs(run)) >= window) {
            end_run();
        }
        run = static_cast<std::int16_t>(run + (is_hit ? 1 : -1));
        const float same = is_hit ? hits : misses;
        const float other = is_hit ? misses : hits;
        if (std::abs(run) < shortest_convincing_run ||
            chance_of_run(same, other, std::abs(run)) >=
                (is_hit ? convincing_chance_of_hits : convincing_chance_of_misses) ||
            other == 0) {
            return;
        }
        if (is_hit) {
            hits = misses = 0;
        } else {
            begin_lapse();
        }
    }

    void begin_lapse() {
        run = 0;
        lapse = 1;
    }

    /// Returns how many misses in a row it has taken back.
    int withdraw_run_of_misses() {
        const int withdrawn = misses_in_a_row();
        run = static_cast<std::int16_t>(run + withdrawn);
        return withdrawn;
    }

    /// A try that was counted the other way turns out to have gone this way.
    void correct_to(bool is_hit) {
        end_run();
        float& wrong = is_hit ? misses : hits;
        wrong = std::max<float>(wrong - 1, 0);
        (is_hit ? hits : misses) += 1;
        lapse = is_hit ? std::uint16_t{0} : lapse;
    }

    void absorb(Tally other) {
        other.end_run();
        hits += other.hits;
        misses += other.misses;
        end_run();
    }

    /// Keeps the odds, and counts as no more than this many tries.
    void shrink_to(float most) {
        const float share = tries() > most ? most / tries() : 1;
        hits = math::unfused(all_hits() * share);
        misses = math::unfused((misses + static_cast<float>(misses_in_a_row())) * share);
        run = 0;
    }

    void fields(Archive& archive) {
        archive(hits, misses, run, lapse);
        archive.expect([&] { return hits >= 0 && misses >= 0 && tries() <= 4 * window; });
    }

private:
    void end_run() { shrink_to(window); }
};

} // namespace wits::detail
