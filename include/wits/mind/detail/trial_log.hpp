#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/mind/detail/trial_record.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// A trial that has been learned from, and may yet have a late effect.
struct PastTrial {
    Attempt attempt{};
    KindKey kind{};
    TrialId id{};
    double ended = 0;
    bool is_fair = false;
    std::uint16_t credited = 0; ///< A bit for each motive on which it has had a late effect.

    bool is_credited(std::size_t motive) const { return (credited >> motive & 1) != 0; }

    void fields(Archive& archive) {
        archive(attempt, id, ended, is_fair, credited);
        if (archive.is_reading()) {
            kind = attempt.kind();
        }
    }
};

/// A change of a motive whose cause is not settled.
struct OpenChange {
    std::uint8_t motive = 0;
    float amount = 0;
    double time = 0;
    TrialId during{};       ///< The trial that it came in, which has the credit for now.
    float moment = 0;       ///< Seconds: the length of the part of that trial which it came in.
    bool is_on_cue = false; ///< Whether it came just as that trial ended.

    void fields(Archive& archive) {
        archive(motive, amount, time, during, moment, is_on_cue);
        archive.expect([&] { return !during || moment >= 0.01F; });
    }
};

/// The evidence for late effects: recent trials, and the changes that they may have caused. Both
/// are oldest first, and at their ceilings the oldest goes.
struct TrialLog {
    static constexpr std::size_t most_trials = 256;
    static constexpr std::size_t most_changes = 32;

    TrialLog(std::pmr::memory_resource* memory, Growth growth) : trials(memory), changes(memory) {
        trials.reserve(room_at_first(most_trials, growth));
        changes.reserve(room_at_first(most_changes, growth));
    }

    const PastTrial* find(TrialId id) const {
        const auto found = std::find_if(trials.rbegin(), trials.rend(),
                                        [&](const PastTrial& each) { return each.id == id; });
        return found != trials.rend() ? &*found : nullptr;
    }

    PastTrial* find(TrialId id) { return const_cast<PastTrial*>(std::as_const(*this).find(id)); }

    void add(const PastTrial& trial) {
        if (trials.size() == most_trials) {
            trials.erase(trials.begin());
        }
        trials.push_back(trial);
    }

    /// One that a trial has the credit for goes before one that nothing explains.
    void add(const OpenChange& change) {
        if (changes.size() == most_changes) {
            const auto credited = std::find_if(changes.begin(), changes.end(),
                                               [](const OpenChange& each) { return each.during; });
            changes.erase(credited != changes.end() ? credited : changes.begin());
        }
        changes.push_back(change);
    }

    void fields(Archive& archive) {
        archive(trials, changes);
        if (trials.size() > most_trials || changes.size() > most_changes) {
            trials.clear();
            changes.clear();
            archive.reject();
        }
    }

    std::pmr::vector<PastTrial> trials;
    std::pmr::vector<OpenChange> changes;
};

} // namespace wits::detail
