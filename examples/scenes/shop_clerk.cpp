#include "scenes/shop.hpp"

namespace scenes::shop {
namespace {

using namespace wits;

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
    float seconds;

    struct State {
        EntityId mess;
        float worked = 0;
        bool is_at_it = false;
        void fields(Archive& archive) { archive(mess, worked, is_at_it); }
    };

    TaskStatus tick(AgentContext& self, Step& step, State& state) const {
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
        if (state.worked < seconds) {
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
AgentTask walk_round(const SharedLayout& shop, Key<int> next) {
    return action("walk_round", [=](AgentContext& self) {
        const auto aisle = static_cast<std::size_t>(self.get(next));
        if (aisle >= shop->aisles.size()) {
            self.set(next, 0);
            return TaskStatus::success;
        }
        if (self.move_to(shop->aisles[aisle], {.reach = 1}) != MoveStatus::moving) {
            self.set(next, self.get(next) + 1);
        }
        return TaskStatus::running;
    });
}

glm::vec3 place_in(const Layout& shop, Parameters& given) {
    const std::array places{shop.door, shop.cash_machine, shop.counter, shop.closet,
                            shop.queue.front()};
    return places.at(given.choice("place", {"door", "cash_machine", "counter", "closet", "till"}));
}

} // namespace

void add_place_words(Registry& registry, const SharedLayout& shop) {
    registry.add_task("go_to", [shop](Parameters& given) {
        const glm::vec3 place = place_in(*shop, given);
        return tasks::move_to(place, {given.number("pace", 1.0F), given.number("reach", 0.0F)});
    });
    registry.add_input("distance_to_place", [shop](Parameters& given) {
        return input("distance_to_place",
                     [place = place_in(*shop, given)](const AgentContext& self) {
                         return math::distance(self.body().position, place);
                     });
    });
}

void add_clerk_words(Registry& registry, const SharedLayout& shop) {
    registry.add(action("sell", sell));
    registry.add(input("knows_mess",
                       [](const AgentContext& self) { return known_mess(self, {}) != nullptr; }));
    registry.add_task(
        "mop", [](Parameters& given) { return make_task("mop", Mop{given.number("seconds")}); });
    registry.add_task("walk_round", [shop](Parameters& given) {
        return walk_round(shop, given.key<int>("aisle", "aisle"));
    });
}

} // namespace scenes::shop
