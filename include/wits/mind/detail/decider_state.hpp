#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/time.hpp>
#include <wits/decide/goap/search.hpp>
#include <wits/mind/detail/decider_description.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// One behavior on one thing.
struct Deed {
    static constexpr std::uint32_t any_behavior = UINT32_MAX;

    std::uint32_t behavior = any_behavior;
    Target target{};

    friend bool operator==(const Deed&, const Deed&) = default;
    void fields(Archive& archive) { archive(behavior, target); }
};

/// What a mind's decider is at.
struct Pursuit {
    enum class Phase : std::uint8_t { choosing, approaching, acting, settling, exploring };
    friend constexpr Phase last_enumerator(Phase /*any*/) { return Phase::exploring; }

    Phase phase = Phase::choosing;
    Deed aim{};    ///< What the reward is expected from.
    Deed step{};   ///< The aim, or else the first step of the plan for it.
    TagSet tags{}; ///< Of the step's thing.
    double chosen_at = 0;
    Tag offer{};           ///< The step's behavior, if a station offers that.
    bool is_guess = false; ///< Whether it tries again what has never helped.
    float detour = 0;      ///< On the way to the aim, as far as it knew when it last chose.

    void fields(Archive& archive) {
        archive(phase, aim, step, tags, chosen_at);
        archive.field("offer", offer);
        archive.field("is_guess", is_guess);
        archive.field("detour", detour);
    }
};

/// The best thing so far for a slot.
struct Pick {
    bool exists = false;
    mind::Thing thing{};
    float reward = 0; ///< With what it yields.
    float novelty = 0;
    float score = 0; ///< Less the cost of going straight to it.
};

/// The best things that a mind found for one behavior, when it last weighed its options.
struct Slot {
    Pick best{};
    Pick unknown{};       ///< Of those that are new to it, and not expected to do harm.
    Pick retry{};         ///< Of those that are due another try, for a need with no remedy.
    float retry_gain = 0; ///< What that is worth beyond exploring.
    bool is_retry_a_guess = false;
    bool is_worth_retries = false;
    std::uint32_t remedies = 0; ///< A bit for each motive that one of its things would relieve.
};

/// One owner's part of a mind's decider.
struct MindState {
    struct Failure {
        Deed deed{};
        double time = 0;

        void fields(Archive& archive) { archive(deed, time); }
    };

    /// Until it has used what one behavior was to yield, no further yield counts.
    struct Yield {
        TagSet tags{};
        double time = 0;

        void fields(Archive& archive) { archive(tags, time); }
    };

    MindState(const MindDescription& described, const goap::Domain& domain,
              std::pmr::memory_resource* memory)
        : description(described), facts(described.facts.size(), memory), failures(memory),
          slots(described.slot_count(), memory), costs(described.slot_count(), memory) {
        failures.reserve(described.settings.failures);
        if (!facts.empty()) {
            search.emplace(domain, SearchSettings{described.settings.max_nodes, memory});
        }
        start_over();
    }

    void start_over() {
        for (std::size_t i = 0; i < facts.size(); ++i) {
            facts[i] = description.facts[i].initial;
        }
        failures.clear();
        unused_yield.reset();
        guessing_lead = 0;
        guessing_ratio = 1;
    }

    /// Guessing and exploring take turns, whose lengths are in the `guessing_ratio`.
    bool may_guess() const {
        const bool is_exploring = pursuit.phase == Pursuit::Phase::exploring;
        return pursuit.is_guess ||
               (is_exploring ? guessing_lead <= -longest_lead : guessing_lead < longest_lead);
    }

    void note_time(float seconds) {
        const bool is_exploring = pursuit.phase == Pursuit::Phase::exploring;
        guessing_lead += pursuit.is_guess ? seconds / std::max<float>(guessing_ratio, 1) : 0;
        guessing_lead = std::clamp(guessing_lead - (is_exploring ? seconds : 0), -longest_lead,
                                   3 * longest_lead);
    }

    void note_failure(Deed deed, double now) {
        if (failures.size() == description.settings.failures) {
            failures.erase(failures.begin());
        }
        failures.push_back({deed, now});
    }

    void forgive(double now) {
        std::erase_if(failures, [&](const Failure& failure) {
            return has_elapsed(failure.time, now, description.settings.retry_interval);
        });
        if (unused_yield && pursuit.phase != Pursuit::Phase::approaching &&
            has_elapsed(unused_yield->time, now, description.settings.retry_interval)) {
            unused_yield.reset();
        }
    }

    bool has_failed(Deed deed) const {
        return std::any_of(failures.begin(), failures.end(),
                           [&](const Failure& failure) { return failure.deed == deed; });
    }

    void fields(Archive& archive) {
        archive(pursuit, failures, unused_yield);
        for (std::int32_t& fact : facts) {
            archive(fact);
        }
        archive.field("guessing_lead", guessing_lead);
        archive.field("guessing_ratio", guessing_ratio);
        archive.field("choice_price", choice_price);
        const bool has_step =
            pursuit.phase != Pursuit::Phase::choosing && pursuit.phase != Pursuit::Phase::exploring;
        if (failures.size() > description.settings.failures ||
            (has_step && pursuit.step.behavior >= description.behaviors.size())) {
            pursuit = {};
            failures.clear();
            archive.reject();
        }
    }

    static constexpr float longest_lead = 8; ///< Seconds.

    const MindDescription& description;
    Pursuit pursuit;
    std::pmr::vector<std::int32_t> facts;
    std::pmr::vector<Failure> failures; ///< Oldest first.
    std::optional<Yield> unused_yield;
    float guessing_lead = 0;        ///< The weighted seconds of guessing, less those of exploring.
    float guessing_ratio = 1;       ///< See Retries::guessing_ratio().
    std::uint32_t choice_price = 0; ///< The work of its last choice, or 0.

    // Scratch for one choice.
    std::pmr::vector<Slot> slots;
    std::pmr::vector<double> costs;
    std::optional<goap::Search> search;

    // For the names in an explanation.
    std::optional<Species> traced_species;
    const FurtherNames* traced_names = nullptr;
};

} // namespace wits::detail
