#pragma once

#include <wits/mind/detail/decider_state.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace wits::detail {

/// Scores each behavior on each thing, and leaves the best in the state's slots.
class Survey final : public mind::ThingList {
public:
    Survey(MindState& state, const Mind& mind, void* context)
        : description_(state.description), state_(state), mind_(mind), context_(context) {}

    void run() {
        std::fill(state_.slots.begin(), state_.slots.end(), Slot{});
        for (std::size_t i = 0; i < description_.behaviors.size(); ++i) {
            if (description_.behaviors[i].object == BehaviorObject::nothing) {
                offer(i, {});
            }
        }
        description_.access.list_things(context_, *this);
    }

    void add(const mind::Thing& thing) override {
        if (!math::is_valid(thing.offset) || !math::is_non_negative(thing.cost) ||
            state_.has_failed({.target = thing.id})) {
            return;
        }
        const std::size_t first_slot = zone_of(thing) * description_.behaviors.size();
        for (std::size_t i = 0; i < description_.behaviors.size(); ++i) {
            if (description_.behaviors[i].accepts(thing)) {
                offer(first_slot + i, thing);
            }
        }
    }

    /// The score as it counts against others: what it is on its way to has the edge.
    float standing_of(std::size_t slot, const mind::Thing& thing, float score) const {
        const Deed deed{static_cast<std::uint32_t>(description_.behavior_of(slot)), thing.id};
        const bool is_held = state_.pursuit.aim == deed && score > 0;
        return is_held ? math::unfused(score * (1 + description_.settings.commitment)) : score;
    }

    /// Of going from a place to the thing, and of the behavior itself.
    float cost_of(std::size_t slot, const mind::Thing& thing, glm::vec3 from) const {
        const BehaviorDescription& behavior =
            description_.behaviors[description_.behavior_of(slot)];
        const float distance =
            behavior.object == BehaviorObject::thing ? math::distance(from, thing.offset) : 0;
        return behavior.cost + thing.cost +
               math::unfused(distance * description_.settings.travel_cost);
    }

private:
    struct Prospect {
        float reward = 0;
        std::uint32_t remedies = 0;
    };

    static Prospect prospect_of(const Appraisal& appraisal) {
        Prospect prospect{appraisal.reward};
        for (std::size_t i = 0; i < max_motives; ++i) {
            prospect.remedies |= appraisal.motives[i].reward > 0 ? 1U << i : 0;
        }
        return prospect;
    }

    std::size_t zone_of(const mind::Thing& thing) const {
        for (std::size_t i = 0; i < description_.barriers.size() && !thing.is_self; ++i) {
            if (description_.barriers[i].is_behind.source->read(context_, thing.id) != 0) {
                return i + 1;
            }
        }
        return 0;
    }

    /// Of a thing that does not exist yet.
    Prospect best_use_of(const TagSet& tags) const {
        Prospect best;
        for (const BehaviorDescription& behavior : description_.behaviors) {
            if (behavior.accepts({.tags = tags})) {
                Prospect use = prospect_of(mind_.appraise(behavior.tag, tags));
                use.reward -= behavior.cost;
                best = use.reward > best.reward ? use : best;
            }
        }
        return best;
    }

    void offer(std::size_t index, const mind::Thing& thing) {
        const auto number = static_cast<std::uint32_t>(description_.behavior_of(index));
        const BehaviorDescription& behavior = description_.behaviors[number];
        if (state_.has_failed({number, thing.id})) {
            return;
        }
        const Appraisal appraisal = mind_.appraise(behavior.tag, thing.tags);
        const Prospect own = prospect_of(appraisal);
        const bool may_yield = behavior.yields && !state_.unused_yield;
        const Prospect later = may_yield ? best_use_of(*behavior.yields) : Prospect{};
        const float reward = own.reward + later.reward;
        const Pick pick{true, thing, reward, appraisal.novelty,
                        reward - cost_of(index, thing, glm::vec3(0))};

        Slot& slot = state_.slots[index];
        keep_better(index, slot.best, pick);
        if (pick.novelty > 0 && reward >= 0) {
            keep_better(index, slot.unknown, pick);
        }
        if (pick.score > description_.settings.idle) {
            slot.remedies |= own.remedies | later.remedies;
        }
    }

    void keep_better(std::size_t slot, Pick& held, const Pick& rival) const {
        if (!held.exists || standing_of(slot, rival.thing, rival.score) >
                                standing_of(slot, held.thing, held.score)) {
            held = rival;
        }
    }

    const MindDescription& description_;
    MindState& state_;
    const Mind& mind_;
    void* context_;
};

} // namespace wits::detail
