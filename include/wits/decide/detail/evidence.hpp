#pragma once

// What a context has told a task or an input, as far as an explanation needs it to go back from a
// condition to the percept.

#include <wits/core/event.hpp>
#include <wits/core/id.hpp>
#include <wits/core/tag.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace wits::detail {

/// Something that a context has sensed or was sent. It reads as "it SENSED the SUBJECT at TIME", or
/// as "it SENSED at TIME that the SUBJECT FINDING".
struct Evidence {
    const char* sensed = nullptr;  ///< Such as "saw". It is null if there is no evidence.
    const char* finding = nullptr; ///< Such as "is gone". It may be null.
    EntityId subject{};
    TagSet tags{}; ///< What to call the subject, the sound or the event.
    double time = 0;
    bool is_of_thing = false; ///< Whether `tags` are the subject's own.
    bool is_ongoing = false;  ///< Whether `time` moves on while nothing else happens, as in sight.
    bool is_loss = false;     ///< Whether it tells how something that was ongoing has ended.
    double known_since = 0;   ///< If it is ongoing: when the subject was first sensed.

    bool differs_from(const Evidence& other) const {
        return sensed != other.sensed || finding != other.finding || subject != other.subject ||
               (!is_ongoing && time != other.time);
    }

    bool came_after(double moment) const {
        return is_ongoing ? known_since > moment : time >= moment;
    }
};

inline Evidence evidence_of(const Event& event, double time) {
    return {
        .sensed = "got the event", .subject = event.subject, .tags = {event.kind}, .time = time};
}

/// The latest few answers that one task or input has got in one tick.
class Answers {
public:
    Answers() = default;

    /// `earlier` are the answers that the same asker got in its previous tick.
    Answers(double now, const Answers& earlier) : time_(now) {
        for (std::size_t i = 0; i < earlier.count_; ++i) {
            const Answer& answer = earlier.all_[i];
            if (answer.evidence.is_ongoing) {
                ongoing_[i] = {answer.question, answer.evidence.subject};
            }
        }
    }

    /// The thing that the asker was still sensing when it put this question in its previous tick.
    EntityId was_sensing(std::uint64_t question) const {
        for (const auto& [asked, subject] : ongoing_) {
            if (asked == question) {
                return subject;
            }
        }
        return {};
    }

    /// `question` is any number that tells it from the other questions. An answer that found
    /// nothing counts too, with no evidence.
    void add(std::uint64_t question, const Evidence& evidence) {
        if (count_ == all_.size()) {
            std::rotate(all_.begin(), all_.begin() + 1, all_.end());
            --count_;
        }
        all_[count_++] = {question, evidence};
    }

    /// With conditions joined by "and" or "or", the last answer is the one that settled them.
    Evidence last() const { return count_ > 0 ? all_[count_ - 1].evidence : Evidence{}; }

    /// What the task knew in its previous tick too cannot be why it changed. That holds also if it
    /// did not ask then, because another part of its condition was still false.
    ///
    /// A running task lives with one sound or sighting after another, and those are seldom why it
    /// ends. So for that, only the first of them is news, or the loss of the last.
    Evidence news_after(const Answers& earlier, bool was_running = false) const {
        const auto is_news = [&](const Evidence& evidence, const Evidence* before) {
            if (before == nullptr) {
                return evidence.came_after(earlier.time_);
            }
            return was_running ? before->sensed == nullptr || evidence.is_loss
                               : evidence.differs_from(*before);
        };
        for (std::size_t i = count_; i-- > 0;) {
            const Evidence& evidence = all_[i].evidence;
            if (evidence.sensed != nullptr &&
                is_news(evidence, earlier.answer_to(all_[i].question))) {
                return evidence;
            }
        }
        return {};
    }

private:
    struct Answer {
        std::uint64_t question = 0;
        Evidence evidence{};
    };

    const Evidence* answer_to(std::uint64_t question) const {
        for (std::size_t i = 0; i < count_; ++i) {
            if (all_[i].question == question) {
                return &all_[i].evidence;
            }
        }
        return nullptr;
    }

    static constexpr std::size_t most = 3;

    double time_ = 0; ///< Of the tick.
    std::array<std::pair<std::uint64_t, EntityId>, most> ongoing_{};
    std::array<Answer, most> all_{};
    std::size_t count_ = 0;
};

} // namespace wits::detail
