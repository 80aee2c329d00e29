// The clerk has four goals. The planner works out that serving means putting the mop down first,
// and goes back to the mess afterward.

#include "scenes/shop.hpp"

#include <wits/decide/goap.hpp>

namespace scenes::shop {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr float mopping_time = 6;
constexpr double time_between_rounds = 25;

const Track* known_mess(const AgentContext& self, EntityId preferred) {
    const Track* found = nullptr;
    for (const Track& track : self.tracks()) {
        if (!track.searched && (found == nullptr || track.id == preferred)) {
            found = &track;
        }
    }
    return found;
}

/// The work done on a mess outlasts an interruption.
struct Mop {
    static constexpr bool keeps_state = true;

    struct State {
        EntityId mess;
        float worked = 0;
        bool is_at_it = false;
        void fields(Archive& archive) { archive(mess, worked, is_at_it); }
    };

    static TaskStatus tick(AgentContext& self, Step& step, State& state) {
        const Track* mess = known_mess(self, state.mess);
        if (mess == nullptr) {
            return TaskStatus::failure;
        }
        if (step.is_first() || mess->id != state.mess) {
            state = {mess->id, mess->id == state.mess ? state.worked : 0};
        }
        if (self.move_to(mess->entity.position, {.reach = 0.7F}) == MoveStatus::moving) {
            return TaskStatus::running;
        }
        if (!std::exchange(state.is_at_it, true)) {
            self.emit({state.worked > 0 ? "resume" : "mop", mess->id, mess->entity.position});
        }
        state.worked += step.dt();
        if (state.worked < mopping_time) {
            return TaskStatus::running;
        }
        self.emit({"clean", mess->id, mess->entity.position});
        self.mark_searched(mess->id);
        return TaskStatus::success;
    }

    static void exit(AgentContext& self, Step& /*step*/, State& state, ExitReason reason) {
        if (reason == ExitReason::interrupted && state.is_at_it) {
            self.emit({"break_off", state.mess, self.body().position});
        }
    }
};

void sell(AgentContext& self) {
    if (const std::optional<Event> order = self.take_message("service")) {
        self.send(order->sender, {"receipt", order->subject});
        self.emit({"sell", order->subject, self.body().position});
    }
}

/// To the next aisle in turn, so that an interrupted round goes on from there.
AgentTask walk_round(const SharedLayout& shop, Key<std::uint32_t> next, Key<double> last_round) {
    return action("walk_round", [=](AgentContext& self) {
        const std::uint32_t aisle = self.get(next);
        if (aisle == shop->aisles.size()) {
            self.set(next, 0);
            self.set(last_round, self.now());
            return TaskStatus::success;
        }
        if (self.move_to(shop->aisles[aisle], {.reach = 1}) != MoveStatus::moving) {
            self.set(next, aisle + 1);
        }
        return TaskStatus::running;
    });
}

} // namespace

Result<Archetype> make_clerk(const SharedLayout& shop) {
    using goap::clear, goap::is, goap::is_not, goap::set;
    BlackboardLayout layout;
    const auto next_aisle = layout.add<std::uint32_t>("next_aisle");
    const auto last_round = layout.add<double>("last_round");

    const auto is_at_counter = [shop](const AgentContext& self) {
        return math::distance(self.body().position, shop->counter) < 0.5F;
    };
    const auto knows_mess = [](const AgentContext& self) {
        return known_mess(self, {}) != nullptr;
    };
    const auto is_round_due = [=](const AgentContext& self) {
        return self.now() - self.get(last_round) > time_between_rounds;
    };
    const std::vector<goap::Fact<AgentContext>> facts{
        goap::fact("customer_waiting", inputs::has_message("service")),
        goap::fact("at_counter", is_at_counter),
        goap::fact("knows_mess", knows_mess),
        goap::fact("round_due", is_round_due),
        goap::kept_fact("owns_mop"),
        goap::kept_fact("holds_mop"),
    };
    const std::vector<goap::Action<AgentContext>> actions{
        goap::action("put the mop away", bt::wait(0.4F)).gives(clear("holds_mop")),
        goap::action("go to the counter",
                     bt::sequence(emit("to_counter"), move_to(shop->counter, {.pace = 1.4F})))
            .needs(is_not("holds_mop"))
            .gives(set("at_counter")),
        goap::action("serve", bt::sequence(bt::wait(1.5F), sell))
            .needs(is("at_counter"), is_not("holds_mop"))
            .gives(clear("customer_waiting")),
        goap::action("fetch the mop", bt::sequence(emit("fetch_mop"), move_to(shop->closet)))
            .gives(set("owns_mop"), clear("at_counter")),
        goap::action("ready the mop", bt::wait(0.4F)).needs(is("owns_mop")).gives(set("holds_mop")),
        goap::action("mop", bt::sequence(emit("to_mess"), make_task("mop", Mop{})))
            .needs(is("holds_mop"))
            .gives(clear("knows_mess"), clear("at_counter")),
        goap::action("walk the aisles",
                     bt::sequence(emit("round"), walk_round(shop, next_aisle, last_round)))
            .gives(clear("round_due"), clear("at_counter")),
    };
    const auto work = goap::planner(goap::Settings{.max_nodes = 64}, facts, actions,
                                    goap::goal("serve", is_not("customer_waiting")),
                                    goap::goal("keep clean", is_not("knows_mess")),
                                    goap::goal("keep watch", is_not("round_due")),
                                    goap::goal("attend", is("at_counter")));

    return ArchetypeBuilder("clerk")
        .sight({.range = 7, .field_of_view = degrees(150), .notices = {"mess"}, .interval = 0.2F})
        .memory({.tracks = 8, .track_duration = 1e6F})
        .movement({.speed = 2.5F})
        .coordination({.claims = 0, .messages = 2, .message_duration = 1e6F})
        .blackboard(layout)
        .behavior(work)
        .decision_interval(0.1F)
        .build();
}

} // namespace scenes::shop
