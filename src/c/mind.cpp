// Motives, trials and lessons.

#include "c/entry.hpp"

#include <wits/io/mind_tables.hpp>
#include <wits/mind/mind.hpp>

#include <fmt/format.h>

namespace wits::c {
namespace {

/// Calls `use(Mind&)`.
template <class Use>
Result<void> use_mind(const Agent& agent, Use use) {
    if (Mind* mind = agent.mind()) {
        return use(*mind);
    }
    return Error(ErrorCode::invalid_value,
                 fmt::format("the archetype '{}' has no `motives`", agent.archetype()->name()));
}

template <class Read>
WitsStatus read_mind(WitsSimulation simulation, WitsEntity agent, Read read) {
    return with_agent_to_read(simulation, agent, [&](Session& /*session*/, const Agent& found) {
        return use_mind(found, read);
    });
}

template <class Change>
WitsStatus change_mind(WitsSimulation simulation, WitsEntity agent, Change change) {
    return with_agent_to_change(
        simulation, agent,
        [&](const Agent& found, AgentContext* /*actor*/) { return use_mind(found, change); });
}

/// An error that lists the motives, unless the mind has this one.
Result<void> expect_motive(const Mind& mind, const char* name) {
    if (Result<void> present = expect_not_null({{name, "name"}});
        !present || mind.species().find(name)) {
        return present;
    }
    std::string known;
    for (const Motive& motive : mind.species().motives()) {
        known += (known.empty() ? "" : ", ") + motive.name;
    }
    return Error(ErrorCode::not_found,
                 fmt::format("there is no motive '{}'; the agent has {}", name, known));
}

WitsMotive motive_of(const Mind& mind, Tag name) {
    return {name.value(), mind.level(name), mind.weight(name), mind.urgency(name)};
}

std::optional<Target> thing_of(const WitsAttempt& attempt) {
    return attempt.thing.bits != 0 ? std::optional<Target>(from_c(attempt.thing)) : std::nullopt;
}

Result<void> change_motive(Mind& mind, Tag motive, float amount, std::int64_t cause) {
    if (cause == WITS_CAUSE_BEHAVIOR || cause == WITS_CAUSE_ELSEWHERE) {
        return mind.change(motive, amount,
                           cause == WITS_CAUSE_BEHAVIOR ? Cause::behavior : Cause::elsewhere);
    }
    if (cause < 0 || cause > UINT32_MAX) {
        return detail::invalid("`cause` must be one of WITS_CAUSE_, or a trial's number");
    }
    return mind.change(motive, amount, TrialId{static_cast<std::uint32_t>(cause)});
}

/// A lesson writes a tag whose name is unknown as its hash, which this reads back.
Tag tag_in_lesson(const std::string& word) {
    TagNames names;
    const Result<Tag> tag = detail::tag_for(word, names);
    return tag ? *tag : Tag();
}

void copy_words(const std::vector<std::string>& words, std::span<WitsTag, WITS_MAX_TAGS> tags) {
    for (std::size_t i = 0; i < words.size() && i < tags.size(); ++i) {
        tags[i] = tag_in_lesson(words[i]).value();
    }
}

WitsLesson lesson_to_c(const Lesson& lesson, const std::string& text) {
    WitsLesson item{.behavior = tag_in_lesson(lesson.behavior).value(),
                    .motive = Tag(lesson.motive).value(),
                    .tags = {},
                    .sometimes = {},
                    .is_rule = to_c(lesson.scope == LessonScope::rule),
                    .is_at_least = to_c(lesson.at_least),
                    .change = lesson.change,
                    .odds = lesson.odds,
                    .delay = lesson.delay,
                    .confidence = lesson.confidence(),
                    .count = lesson.count,
                    .text = text.c_str()};
    copy_words(lesson.tags, item.tags);
    copy_words(lesson.sometimes, item.sometimes);
    return item;
}

std::vector<Lesson> lessons_of(const Agent& agent) {
    return agent.mind() != nullptr ? agent.mind()->lessons() : std::vector<Lesson>();
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_read_motives(WitsSimulation simulation, WitsEntity agent, WitsMotive* items,
                             size_t size, size_t capacity, size_t* count) {
    return with_agent_to_read(simulation, agent, [&](Session& /*session*/, const Agent& found) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            if (const Mind* mind = found.mind()) {
                for (const Motive& motive : mind->species().motives()) {
                    output.add(motive_of(*mind, motive.name));
                }
            }
        });
    });
}

WitsStatus wits_get_motive(WitsSimulation simulation, WitsEntity agent, const char* name,
                           WitsMotive* motive, size_t size) {
    return read_mind(simulation, agent, [&](const Mind& mind) {
        const Result<void> known = expect_motive(mind, name);
        return known ? write_struct(motive, size, "motive", motive_of(mind, name)) : known;
    });
}

WitsStatus wits_change_motive(WitsSimulation simulation, WitsEntity agent, const char* name,
                              float amount, int64_t cause) {
    return change_mind(simulation, agent, [&](Mind& mind) {
        const Result<void> known = expect_motive(mind, name);
        return known ? change_motive(mind, name, amount, cause) : known;
    });
}

WitsStatus wits_set_motive_level(WitsSimulation simulation, WitsEntity agent, const char* name,
                                 float level) {
    return change_mind(simulation, agent, [&](Mind& mind) {
        const Result<void> known = expect_motive(mind, name);
        return known ? mind.set_level(name, level) : known;
    });
}

WitsStatus wits_set_motive_weight(WitsSimulation simulation, WitsEntity agent, const char* name,
                                  float weight) {
    return change_mind(simulation, agent, [&](Mind& mind) {
        const Result<void> known = expect_motive(mind, name);
        return known ? mind.set_weight(name, weight) : known;
    });
}

WitsStatus wits_begin_trial(WitsSimulation simulation, WitsEntity agent, const WitsAttempt* attempt,
                            size_t size) {
    return change_mind(simulation, agent, [&](Mind& mind) {
        return use_struct(attempt, size, [&](const WitsAttempt& given) -> Result<void> {
            if (given.behavior == 0) {
                return detail::invalid("an attempt needs a `behavior`");
            }
            mind.begin_trial(Tag::from_value(given.behavior), from_c(given.tags), thing_of(given));
            return {};
        });
    });
}

WitsStatus wits_end_trial(WitsSimulation simulation, WitsEntity agent, WitsBool is_completed) {
    return change_mind(simulation, agent, [&](Mind& mind) {
        mind.end_trial(is_completed != 0);
        return Result<void>();
    });
}

WitsStatus wits_cancel_trial(WitsSimulation simulation, WitsEntity agent) {
    return change_mind(simulation, agent, [](Mind& mind) {
        mind.cancel_trial();
        return Result<void>();
    });
}

WitsStatus wits_get_latest_trial(WitsSimulation simulation, WitsEntity agent, int64_t* trial) {
    return read_mind(simulation, agent, [&](const Mind& mind) {
        return write_value(trial, "trial", mind.latest_trial().number);
    });
}

WitsStatus wits_appraise(WitsSimulation simulation, WitsEntity agent, const WitsAttempt* attempt,
                         size_t size, float* reward) {
    return read_mind(simulation, agent, [&](const Mind& mind) {
        return use_struct(attempt, size, [&](const WitsAttempt& given) {
            const Appraisal worth =
                mind.appraise(Tag::from_value(given.behavior), from_c(given.tags), thing_of(given));
            return write_value(reward, "reward", worth.reward);
        });
    });
}

WitsStatus wits_reflect(WitsSimulation simulation, WitsEntity agent) {
    return change_mind(simulation, agent, [](Mind& mind) {
        mind.reflect();
        return Result<void>();
    });
}

WitsStatus wits_learn_from(WitsSimulation simulation, WitsEntity agent, WitsEntity teacher,
                           float trust) {
    return with_agent(simulation, agent, [&](Session& session, const Agent& pupil) -> Result<void> {
        const Result<Agent> other = session.agent(teacher);
        if (!other) {
            return other.error().within("the teacher");
        }
        return use_mind(*other, [&](const Mind& taught) {
            return use_mind(pupil, [&](Mind& mind) { return mind.learn_from(taught, trust); });
        });
    });
}

WitsStatus wits_read_lessons(WitsSimulation simulation, WitsEntity agent, WitsLesson* items,
                             size_t size, size_t capacity, size_t* count) {
    return with_agent(simulation, agent, [&](Session& session, const Agent& found) {
        Output output(items, size, capacity, count);
        return output.fill([&] {
            const std::vector<Lesson> lessons = lessons_of(found);
            std::vector<std::string>& texts = session.lent.lesson_texts;
            texts.resize(lessons.size());
            for (std::size_t i = 0; i < lessons.size(); ++i) {
                texts[i] = to_string(lessons[i]);
                output.add(lesson_to_c(lessons[i], texts[i]));
            }
        });
    });
}

WitsStatus wits_export_lessons(WitsSimulation simulation, WitsEntity agent, const char** text) {
    return with_agent(simulation, agent, [&](Session& session, const Agent& found) {
        return lend_text(text, session.lent.lesson_table, [&] {
            KnowledgeTable table;
            table.add(found.archetype()->name(), lessons_of(found));
            return format_knowledge(table);
        });
    });
}
