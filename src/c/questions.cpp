// What a callback can ask of its agent and of the level.

#include "c/entry.hpp"

#include <wits/agent/tactics.hpp>
#include <wits/sense/custom.hpp>

namespace wits::c {
namespace {

/// Calls `body(const AgentContext&)`, if this callback runs within a decision.
template <class Body>
WitsStatus with_reader(WitsSimulation simulation, Body body) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        return callback.reader != nullptr
                   ? body(*callback.reader)
                   : only_in("only a callback that an agent's decider runs can make this call");
    });
}

const Track* nearest_match(const AgentContext& self, Filter filter) {
    // This also tells the agent's memory that the tag matters.
    const Track* nearest = self.nearest_known({filter.tag()});
    if (!filter.names_side()) {
        return nearest;
    }
    const auto distance = [&](const Track& track) {
        return math::distance(self.body().position, track.entity.position);
    };
    nearest = nullptr;
    for (const Track& track : self.tracks()) {
        if (filter.matches(track.entity.tags, track.attitude) &&
            (nearest == nullptr || distance(track) < distance(*nearest))) {
            nearest = &track;
        }
    }
    return nearest;
}

Result<const Track*> find_track(const AgentContext& self, WitsWhich which, Filter filter) {
    switch (which) {
    case WITS_WHICH_NEAREST_VISIBLE: return self.nearest_visible(filter);
    case WITS_WHICH_NEAREST_KNOWN: return nearest_match(self, filter);
    case WITS_WHICH_LATEST_LOST: return self.latest_lost(filter);
    case WITS_WHICH_LATEST_SUSPECT: return self.latest_suspect(filter);
    default: return detail::invalid("`which` must be one of WITS_WHICH_");
    }
}

/// Without it, the level would seem to block every line and every walk.
Result<void> expect_tactics(const AgentContext& self) {
    return self.archetype().tactics() ? Result<void>()
                                      : detail::invalid("the agent's archetype has no `tactics`");
}

Result<std::optional<bool>> check_line(const Callback& callback, glm::vec3 from, glm::vec3 to) {
    if (callback.sensing != nullptr) {
        return std::optional(
            !callback.sensing->is_blocked({from, to, callback.sensing->body().host_id}));
    }
    if (callback.query != nullptr) {
        return std::optional(callback.query->line_of_sight(from, to));
    }
    if (callback.reader == nullptr) {
        return only_in("only a sense or a decider's callback can make this call");
    }
    const Result<void> able = expect_tactics(*callback.reader);
    return able ? Result(callback.reader->line_of_sight(from, to)) : able.error();
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_find_track(WitsSimulation simulation, WitsWhich which, const char* filter,
                           WitsTrack* track, size_t size) {
    return with_reader(simulation, [&](const AgentContext& self) -> Result<void> {
        const Result<Filter> wanted = read_filter(filter);
        const Result<const Track*> found =
            wanted ? find_track(self, which, *wanted) : wanted.error();
        if (!found) {
            return found.error();
        }
        return write_struct(track, size, "track", *found != nullptr ? to_c(**found) : WitsTrack{});
    });
}

WitsStatus wits_is_free(WitsSimulation simulation, const WitsClaim* claim, WitsBool* is_free) {
    return with_reader(simulation, [&](const AgentContext& self) {
        const Result<void> present = expect_not_null({{claim, "claim"}});
        return present ? write_value(is_free, "is_free", to_c(self.is_free(from_c(*claim))))
                       : present;
    });
}

WitsStatus wits_check_line(WitsSimulation simulation, const WitsVec3* from, const WitsVec3* to,
                           WitsBool* is_clear, WitsBool* is_known) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        const Result<void> present =
            expect_not_null({{is_clear, "is_clear"}, {is_known, "is_known"}});
        const Result<glm::vec3> start = present ? read_point(from) : present.error();
        const Result<glm::vec3> end = start ? read_point(to) : start;
        const auto answer = end ? check_line(callback, *start, *end) : end.error();
        if (!answer) {
            return answer.error();
        }
        *is_clear = to_c(answer->value_or(false));
        *is_known = to_c(answer->has_value());
        return {};
    });
}

WitsStatus wits_measure_walk(WitsSimulation simulation, const WitsVec3* to, float* length,
                             WitsBool* is_known) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        // A query is using the agent's search.
        if (callback.reader == nullptr || callback.query != nullptr) {
            return only_in("only a decider's callback outside a position query can make this call");
        }
        Result<void> able = expect_not_null({{length, "length"}, {is_known, "is_known"}});
        able = able ? expect_tactics(*callback.reader) : able;
        const Result<glm::vec3> goal = able ? read_point(to) : able.error();
        if (!goal) {
            return goal.error();
        }
        const std::optional<float> answer = callback.reader->path_length(*goal);
        *length = answer.value_or(0);
        *is_known = to_c(answer.has_value());
        return {};
    });
}

WitsStatus wits_random(WitsSimulation simulation, float* value) {
    return with_callback(simulation, [&](const Callback& callback) -> Result<void> {
        if (callback.step == nullptr && callback.sensing == nullptr) {
            return only_in("only an action or a sense can make this call");
        }
        Result<void> present = expect_not_null({{value, "value"}});
        if (present) {
            *value =
                (callback.step != nullptr ? callback.step->random() : callback.sensing->random())
                    .uniform();
        }
        return present;
    });
}
