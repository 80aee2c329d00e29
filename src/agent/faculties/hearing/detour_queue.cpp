#include "agent/faculties/hearing/detour_queue.hpp"

#include "agent/faculties/hearing/hearing_faculty.hpp"
#include "agent/simulation/agent_table.hpp"
#include "memory/ranking.hpp"
#include "world/inside_world.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

constexpr std::size_t most_detours_waiting = 65'536;

/// In publishes. A sound that comes later than this would mislead more than it tells.
constexpr std::uint64_t longest_wait_for_detour = 30;

} // namespace

void DetourQueue::Entry::fields(Archive& archive) {
    archive(sound, listener, feet, transmission, urgency, since);
    archive.expect(
        [&] { return validate(sound) && math::is_valid(feet) && math::is_share(transmission); });
}

void DetourQueue::reserve() {
    constexpr std::size_t usual_listeners = 64;
    waiting_.reserve(2 * usual_listeners);
    batch_.reserve(usual_listeners);
    feet_.reserve(usual_listeners);
    spread_.reserve();
}

void DetourQueue::add(AgentState& listener, const Ears& ears, const Sound& sound,
                      const SoundWay& direct, Publish& publish) {
    if (waiting_.size() >= most_detours_waiting) {
        listener.count_overflow(&Overflows::sound_ways, 1);
        hear(listener, ears, sound, direct, publish.counters);
        return;
    }
    const std::uint32_t team = publish.agents.body_of(listener).team;
    const int priority = priority_of(
        {.tags = all_of(sound.tags), .attitude = publish.world.attitude(team, sound.team)},
        listener.concerns());
    const float nearness = 1 - direct.length / std::max(ears.reach_of(sound), 1e-18F);
    waiting_.push_back({sound, listener.id, ears.feet(), direct.transmission,
                        static_cast<float>(priority) + nearness, publish.world.view().ticks()});
}

template <class Visit>
void DetourQueue::with_listener(const Entry& entry, const Publish& publish, Visit visit) {
    AgentState* agent = publish.agents.find(entry.listener);
    const Hearing* hearing =
        agent != nullptr ? agent->data().settings_of<HearingFaculty>() : nullptr;
    if (hearing != nullptr) {
        const Ears ears(publish.world, publish.agents.body_of(*agent), *hearing, entry.feet);
        const glm::vec3 source = entry.sound.position;
        visit(*agent, ears,
              SoundWay{math::distance(ears.position(), source), entry.transmission, source});
    }
}

void DetourQueue::serve(Publish& publish) {
    const std::uint64_t budget = publish.budgets.sound;
    debt_ -= std::min(debt_, budget);
    while (!waiting_.empty() && debt_ < budget) {
        const auto first =
            std::max_element(waiting_.begin(), waiting_.end(),
                             [](const Entry& a, const Entry& b) { return a.urgency < b.urgency; });
        serve_source(first->sound.position, publish);
        const std::size_t work = spread_.take_work();
        debt_ += work;
        publish.counters.sound_work += work;
    }
    give_up_on_stale(publish);
    publish.counters.waits_for_sound += waiting_.size();
}

void DetourQueue::serve_source(glm::vec3 source, Publish& publish) {
    batch_.clear();
    feet_.clear();
    float longest = 0;
    std::erase_if(waiting_, [&](const Entry& entry) {
        const bool is_from_there = entry.sound.position == source;
        if (is_from_there) {
            batch_.push_back(entry);
        }
        return is_from_there;
    });
    for (const Entry& entry : batch_) {
        with_listener(entry, publish,
                      [&](AgentState& /*agent*/, const Ears& ears, const SoundWay& direct) {
                          longest = std::max(longest, ears.longest_detour(entry.sound, direct));
                          feet_.push_back(entry.feet);
                      });
    }
    // The level may have changed while they waited, and may have no floor now.
    const bool has_spread = longest > 0;
    if (has_spread) {
        spread_.spread(publish.world, source, feet_, longest);
    }
    for (const Entry& entry : batch_) {
        with_listener(
            entry, publish, [&](AgentState& agent, const Ears& ears, const SoundWay& direct) {
                const SoundWay way = has_spread ? spread_.loudest_way(ears, direct) : direct;
                hear(agent, ears, entry.sound, way, publish.counters);
            });
    }
}

void DetourQueue::give_up_on_stale(Publish& publish) {
    std::erase_if(waiting_, [&](const Entry& entry) {
        if (publish.world.view().ticks() - entry.since < longest_wait_for_detour) {
            return false;
        }
        with_listener(entry, publish,
                      [&](AgentState& agent, const Ears& ears, const SoundWay& direct) {
                          agent.count_overflow(&Overflows::sound_ways, 1);
                          hear(agent, ears, entry.sound, direct, publish.counters);
                      });
        return true;
    });
}

} // namespace wits::detail
