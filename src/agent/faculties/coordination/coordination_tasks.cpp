// The stock tasks and inputs for claims and messages.

#include <wits/agent/inputs.hpp>
#include <wits/agent/tasks.hpp>

#include "agent/agent_access.hpp"
#include "agent/faculties/coordination/coordination_faculty.hpp"
#include "agent/questions.hpp"
#include "agent/task_support.hpp"

#include <algorithm>
#include <optional>

namespace wits {
namespace {

using detail::asking;
using detail::first_error;
using detail::invalid;
using detail::TagArgument;

struct Received {
    TagArgument kind;

    Result<void> setup(TaskSetup& setup) const {
        return first_error({setup.require("coordination"), kind.declare(setup)});
    }

    TaskStatus tick(const AgentContext& self, Step& step) const {
        if (self.find_message(kind.tag) != nullptr) {
            return TaskStatus::success;
        }
        step.explain("it has no such message");
        return TaskStatus::failure;
    }
};

struct TakeMessage {
    TagArgument kind;
    std::optional<Key<glm::vec3>> position;

    Result<void> setup(TaskSetup& setup) const {
        return first_error(
            {Received{kind}.setup(setup), position ? setup.require(*position) : Result<void>()});
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        const std::optional<Event> message = self.take_message(kind.tag);
        if (!message) {
            step.explain("it has no such message");
            return TaskStatus::failure;
        }
        if (position) {
            self.set(*position, message->position);
        }
        return TaskStatus::success;
    }
};

struct Broadcast {
    TagArgument kind;
    float radius;

    Result<void> setup(TaskSetup& setup) const {
        if (kind.tag.empty() || !math::is_non_negative(radius)) {
            return invalid("a broadcast needs a name, and a radius that is not negative or NaN");
        }
        return kind.declare(setup);
    }

    TaskStatus tick(AgentContext& self, Step& step) const {
        if (self.broadcast({kind.tag, self.id(), self.body().position}, radius)) {
            return TaskStatus::success;
        }
        step.explain("the outbox is full; raise Capacities::requests");
        return TaskStatus::failure;
    }
};

/// With neither a claim nor a key, it claims the target.
template <bool Waits>
struct Claiming {
    /// One that does not wait may be asked on every tick, so it must not end the branch below it.
    static constexpr bool is_tried_freely = !Waits;

    std::optional<Claim> fixed;
    std::optional<Key<EntityId>> key;
    std::uint32_t count;

    struct State {
        Claim claim;
        bool is_its_own = false; ///< Otherwise the agent had asked before, and keeps it after.
        void fields(Archive& archive) { archive(claim, is_its_own); }
    };

    Result<void> setup(TaskSetup& setup) const {
        if (fixed == Claim{}) {
            return invalid("a claim needs a thing or a name");
        }
        if (count == 0) {
            return invalid("count must be at least 1");
        }
        return first_error({setup.require("coordination"),
                            key ? setup.require(*key) : Result<void>(),
                            key || fixed ? Result<void>() : detail::require_target(setup)});
    }

    static bool fails_with_child() { return true; }

    void enter(AgentContext& self, Step& step, State& state) const {
        const EntityId thing = key ? self.get(*key) : step.target().entity();
        state.claim = fixed.value_or(Claim{thing});
        state.claim.count = count;
    }

    /// Returns why a task that does not wait fails in its first tick, or null. One that is asked
    /// on every tick keeps its place in line, or the same agents would win each time.
    static const char* refusal(AgentContext& self, const Step& step, Claim claim) {
        const bool is_free = self.is_free(claim);
        if (!self.holds(claim) && step.would_block_fallback()) {
            detail::state_for<detail::CoordinationFaculty>(self)->claim_for_now(claim, is_free);
            return is_free ? "it has asked, and the answer comes with the next publish"
                           : "others hold it";
        }
        return is_free ? nullptr : "others hold it";
    }

    static TaskStatus tick(AgentContext& self, Step& step, State& state) {
        if (const char* why =
                !Waits && step.is_first() ? refusal(self, step, state.claim) : nullptr) {
            step.explain(why);
            return TaskStatus::failure;
        }
        const ClaimTicket* ticket = self.find_claim(state.claim);
        state.is_its_own = state.is_its_own || ticket == nullptr || ticket->decisions_left > 0;
        const ClaimStatus status = self.claim(state.claim);
        if (status == ClaimStatus::held) {
            return step.run_child(0);
        }
        step.interrupt_child(0);
        if (status == ClaimStatus::refused) {
            step.explain("the claim is empty, or Coordination::claims is too low");
            return TaskStatus::failure;
        }
        step.explain(status == ClaimStatus::asked ? "asking" : "another agent holds it");
        return status == ClaimStatus::asked || Waits ? TaskStatus::running : TaskStatus::failure;
    }

    static void exit(AgentContext& self, Step& /*step*/, State& state, ExitReason /*reason*/) {
        if (state.is_its_own) {
            self.release(state.claim);
        }
    }
};

AgentTask make_claiming(const char* name, std::optional<Claim> fixed,
                        std::optional<Key<EntityId>> key, const AgentTask& task,
                        const ClaimOptions& options) {
    const std::uint32_t count = fixed && fixed->count != 1 ? fixed->count : options.count;
    return options.wait ? make_task(name, Claiming<true>{fixed, key, count}, task)
                        : make_task(name, Claiming<false>{fixed, key, count}, task);
}

struct IsFree {
    Claim claim;

    Result<void> setup(TaskSetup& setup) const {
        if (claim == Claim{} || claim.count == 0) {
            return invalid("a claim needs a thing or a name, and a count of at least 1");
        }
        return setup.require("coordination");
    }

    bool operator()(const AgentContext& self) const { return self.is_free(claim); }

    TaskStatus tick(const AgentContext& self, Step& step) const {
        if (self.is_free(claim)) {
            return TaskStatus::success;
        }
        step.explain("others hold it");
        return TaskStatus::failure;
    }
};

struct Holds {
    Claim claim;

    static Result<void> setup(TaskSetup& setup) { return setup.require("coordination"); }
    bool operator()(const AgentContext& self) const { return self.holds(claim); }
};

} // namespace

Result<void> detail::ListsUnclaimed::setup(TaskSetup& setup) const {
    return first_error({setup.require("coordination"), remembered.setup(setup)});
}

void detail::ListsUnclaimed::operator()(const AgentContext& self, TargetList& targets) const {
    class FreeOnes final : public TargetList {
    public:
        FreeOnes(const AgentContext& asker, TargetList& list) : self_(asker), list_(list) {}

    private:
        void add(Target target) override {
            if (self_.is_free({target.entity()})) {
                list_.add(target);
            }
        }

        const AgentContext& self_;
        TargetList& list_;
    };
    FreeOnes free_ones(self, targets);
    remembered(self, free_ones);
}

AgentTask tasks::received(std::string_view kind) {
    const TagArgument named(kind);
    return make_task(named.label("received"), Received{named});
}

AgentTask tasks::take_message(std::string_view kind) { return take_message(kind, std::nullopt); }

AgentTask tasks::take_message(std::string_view kind, std::optional<Key<glm::vec3>> position) {
    const TagArgument named(kind);
    return make_task(named.label("take_message"), TakeMessage{named, position});
}

AgentTask tasks::broadcast(std::string_view kind, float radius) {
    const TagArgument named(kind);
    return make_task(named.label("broadcast"), Broadcast{named, radius});
}

AgentTask tasks::claiming(Claim claim, const AgentTask& task, const ClaimOptions& options) {
    return make_claiming("claiming", claim, {}, task, options);
}

AgentTask tasks::claiming(Key<EntityId> thing, const AgentTask& task, const ClaimOptions& options) {
    return make_claiming("claiming", {}, thing, task, options);
}

AgentTask tasks::claiming_target(const AgentTask& task, const ClaimOptions& options) {
    return make_claiming("claiming_target", {}, {}, task, options);
}

AgentTask tasks::is_free(Claim claim) { return make_task("is_free", IsFree{claim}); }

AgentInput inputs::is_free(Claim claim) { return input("is_free", IsFree{claim}); }

AgentInput inputs::has_message(std::string_view kind) {
    return asking<bool>("has_message", kind, "coordination",
                        [](const AgentContext& self, Filter wanted) {
                            return self.find_message(wanted.tag()) != nullptr;
                        });
}

AgentInput inputs::holds(Claim claim) { return input("holds", Holds{claim}); }

} // namespace wits
