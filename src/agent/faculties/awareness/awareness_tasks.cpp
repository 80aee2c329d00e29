// The stock task and input for awareness.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

#include "agent/questions.hpp"
#include "agent/task_support.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::asking;
using detail::FilterArgument;
using detail::Recalls;

} // namespace

AgentTask tasks::suspects(std::string_view tag) {
    const FilterArgument wanted(tag);
    return make_task(
        wanted.label("suspects"),
        Recalls<Track>{wanted, "awareness", &AgentContext::latest_suspect, "it suspects none"});
}

AgentInput inputs::awareness_of(std::string_view tag) {
    return asking<float>("awareness_of", tag, "awareness",
                         [](const AgentContext& self, Filter wanted) {
                             float highest = 0;
                             for (const Track& track : self.tracks()) {
                                 if (detail::matches(track, wanted)) {
                                     highest = std::max(highest, self.focus_on(track.id).awareness);
                                 }
                             }
                             return highest;
                         });
}

} // namespace wits
