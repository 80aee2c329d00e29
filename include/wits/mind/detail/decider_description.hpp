#pragma once

#include <wits/decide/detail/task_tree.hpp>
#include <wits/decide/goap/detail/planner_description.hpp>
#include <wits/decide/goap/domain.hpp>
#include <wits/decide/input.hpp>
#include <wits/decide/task.hpp>
#include <wits/mind/decider_settings.hpp>
#include <wits/mind/detail/inside_mind.hpp>
#include <wits/mind/thing.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wits::detail {

enum class BehaviorObject : std::uint8_t { thing, self, nothing, station };

/// What a mind::Behavior holds, with the context's type erased.
struct BehaviorDescription {
    std::string name;
    BlueprintPointer task;
    Tag tag = name;
    BehaviorObject object = BehaviorObject::thing;
    TagSet only_on{};
    float cost = 0;
    bool is_restful = false;
    std::vector<goap::Condition> needs{};
    std::vector<goap::Effect> effects{};
    std::optional<TagSet> yields{};

    bool accepts(const mind::Thing& thing) const {
        const BehaviorObject plain = thing.is_self ? BehaviorObject::self : BehaviorObject::thing;
        return object == (thing.offered.behavior.empty() ? plain : BehaviorObject::station) &&
               thing.tags.contains_all(only_on);
    }

    bool needs_walk() const {
        return object == BehaviorObject::thing || object == BehaviorObject::station;
    }

    Attempt attempt_on(const mind::Thing& thing) const {
        return {object == BehaviorObject::station ? thing.offered.behavior : tag, thing.tags,
                needs_walk() ? std::optional(thing.id) : std::nullopt};
    }
};

/// What mind::barrier() declares.
struct BarrierDescription {
    NamedInput is_behind;
    std::vector<goap::Condition> needs;
};

/// The task of mind::approach() or of mind::explore().
struct RoleDescription {
    bool explores = false; ///< Otherwise it approaches.
    BlueprintPointer task;
};

/// How a mind's decider reaches into a context whose type it does not know.
struct MindAccess {
    Mind& (*mind_of)(void* context) = nullptr;
    void (*list_things)(const void* context, mind::ThingList& list) = nullptr;
    void (*choose_offer)(void* context, Tag behavior) = nullptr;
    bool checks_faculties = false;
};

/// Things lie in zones: the open, and then one behind each barrier. A slot is one behavior in one
/// zone, and is both an action and a goal of the planning domain.
struct MindDescription {
    mind::Settings settings;
    MindAccess access{};
    std::vector<BehaviorDescription> behaviors{};
    std::vector<BarrierDescription> barriers{};
    std::vector<PlannerFact> facts{};
    std::vector<RoleDescription> roles{};

    void push_back(const BehaviorDescription& behavior) { behaviors.push_back(behavior); }
    void push_back(const BarrierDescription& barrier) { barriers.push_back(barrier); }
    void push_back(const PlannerFact& fact) { facts.push_back(fact); }
    void push_back(const RoleDescription& role) { roles.push_back(role); }

    std::size_t slot_count() const { return behaviors.size() * (barriers.size() + 1); }
    std::size_t behavior_of(std::size_t slot) const { return slot % behaviors.size(); }

    /// Its place among the decider's children.
    std::optional<std::size_t> find_role(bool explores) const {
        for (std::size_t i = 0; i < roles.size(); ++i) {
            if (roles[i].explores == explores) {
                return behaviors.size() + i;
            }
        }
        return std::nullopt;
    }

    /// Each behavior's task, and then each role's.
    BlueprintList children() const {
        BlueprintList list;
        const auto add = [&](Blueprint task, const std::string& name, bool has_target) {
            task.holds_target = has_target;
            list.push_back(renamed(std::move(task), name));
        };
        for (const BehaviorDescription& behavior : behaviors) {
            add(*behavior.task, behavior.name, behavior.object != BehaviorObject::nothing);
        }
        for (const RoleDescription& role : roles) {
            add(*role.task, role.explores ? "explore" : "approach", !role.explores);
        }
        return list;
    }

    Result<goap::Domain> build_domain() const {
        goap::DomainDescription model;
        for (const PlannerFact& fact : facts) {
            model.facts.push_back(fact.model);
        }
        const std::vector<std::string> names = distinct_names(children());
        for (std::size_t slot = 0; slot < slot_count(); ++slot) {
            const BehaviorDescription& behavior = behaviors[behavior_of(slot)];
            std::string name = names[behavior_of(slot)];
            std::vector<goap::Condition> needs = behavior.needs;
            if (const std::size_t zone = slot / behaviors.size(); zone > 0) {
                const BarrierDescription& barrier = barriers[zone - 1];
                name += " past " + barrier.is_behind.name;
                needs.insert(needs.end(), barrier.needs.begin(), barrier.needs.end());
            }
            model.actions.push_back({name, 1, needs, behavior.effects});
            model.goals.push_back({name, needs});
        }
        return goap::Domain::build(std::move(model));
    }
};

} // namespace wits::detail
