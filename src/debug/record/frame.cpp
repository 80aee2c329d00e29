#include "debug/record/frame.hpp"

#include "debug/record/differences.hpp"

#include <fmt/format.h>

namespace wits::detail {
namespace {

const Numbers* find_numbers(const RecordedFrame& frame, const std::string& name,
                            std::size_t agent) {
    const auto channel = frame.find(name);
    return channel != frame.end() && channel->second.contains(agent) ? &channel->second.at(agent)
                                                                     : nullptr;
}

/// One member of a frame's line.
class ChangeList {
public:
    void add(const std::string& name, std::size_t agent, std::string_view json) {
        append_item(by_name_[name], fmt::format(R"("{}":{})", agent, json));
    }

    std::string json() const {
        std::string members;
        for (const auto& [name, agents] : by_name_) {
            append_item(members, fmt::format(R"("{}":{{{}}})", name, agents));
        }
        return "{" + members + "}";
    }

private:
    std::map<std::string, std::string> by_name_;
};

/// The first agent whose channel is the same, if that is long, as a shared field is.
std::size_t twin_of(const std::map<std::size_t, Numbers>& agents, std::size_t agent) {
    constexpr std::size_t least_worth_sharing = 256;
    const Numbers& numbers = agents.at(agent);
    for (auto other = agents.begin(); numbers.size() >= least_worth_sharing && other->first < agent;
         ++other) {
        if (other->second == numbers) {
            return other->first;
        }
    }
    return agent;
}

} // namespace

std::string json_changes(const RecordedFrame& before, const RecordedFrame& after) {
    ChangeList sets;
    ChangeList additions;
    ChangeList copies;
    for (const auto& [name, agents] : after) {
        for (const auto& [agent, numbers] : agents) {
            const Numbers* earlier = find_numbers(before, name, agent);
            if (earlier != nullptr && *earlier == numbers) {
                continue;
            }
            if (const std::size_t twin = twin_of(agents, agent); twin != agent) {
                copies.add(name, agent, std::to_string(twin));
            } else if (earlier != nullptr && !earlier->empty() && !numbers.empty()) {
                additions.add(name, agent, json_differences(*earlier, numbers));
            } else {
                sets.add(name, agent, json_numbers(numbers));
            }
        }
    }
    for (const auto& [name, agents] : before) {
        for (const auto& [agent, numbers] : agents) {
            if (find_numbers(after, name, agent) == nullptr) {
                sets.add(name, agent, "[]");
            }
        }
    }
    return fmt::format(R"("set":{},"add":{},"copy":{})", sets.json(), additions.json(),
                       copies.json());
}

} // namespace wits::detail
