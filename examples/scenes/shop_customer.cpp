// A customer has one goal, to go home with what it came for. The planner works out the rest, and
// adds a visit to the cash machine if the purse is too light.

#include "scenes/shop.hpp"

#include <wits/decide/goap.hpp>

#include <algorithm>

namespace scenes::shop {
namespace {

using namespace wits;
using namespace wits::tasks;

constexpr int price = 3;
constexpr int withdrawal = 5;
constexpr Claim till{.name = "till"};

/// Asks for the claim on an item, and keeps it only if it gets it at once.
struct Reserve {
    Key<EntityId> item;

    TaskStatus tick(AgentContext& self, Step& /*step*/) const {
        const ClaimStatus status = self.claim({self.get(item)});
        if (status == ClaimStatus::asked) {
            return TaskStatus::running;
        }
        self.emit({status == ClaimStatus::held ? "claim" : "too_late", self.get(item)});
        return status == ClaimStatus::held ? TaskStatus::success : TaskStatus::failure;
    }

    void exit(AgentContext& self, Step& /*step*/, ExitReason reason) const {
        if (reason != ExitReason::success) {
            self.release({self.get(item)});
        }
    }
};

/// The customer's blackboard, and the tasks that work on it.
struct Errand {
    SharedLayout shop;
    EntityId clerk;
    BlackboardLayout layout{};
    Key<Tag> wish = layout.add<Tag>("wish");
    Key<EntityId> item = layout.add<EntityId>("item");
    Key<glm::vec3> spot = layout.add<glm::vec3>("spot");
    Key<std::uint32_t> aisle = layout.add<std::uint32_t>("aisle");
    Key<int> coins = layout.add<int>("coins");
    Key<bool> has_item = layout.add<bool>("has_item");
    Key<bool> has_paid = layout.add<bool>("has_paid");
    Key<bool> is_home = layout.add<bool>("is_home");

    AgentTask arrive() const {
        const auto ready = [](Step& step) { return step.random().chance(0.01F); };
        const auto enter = [*this](AgentContext& self, Step& step) {
            self.set(wish, goods[step.random().below(goods.size())]);
            self.set(coins, static_cast<int>(step.random().below(2 * price + 2)));
            self.set(aisle, step.random().below(1000));
            self.set(has_item, false);
            self.set(has_paid, false);
            self.set(is_home, false);
        };
        return bt::sequence(bt::retry(ready), enter, emit("enter")).named("arrive");
    }

    bool sees_goods(const AgentContext& self) const {
        return self.nearest_visible(self.get(wish)) != nullptr;
    }

    AgentTask browse() const {
        const auto choose_aisle = [*this](AgentContext& self) {
            self.set(aisle, self.get(aisle) + 1);
            self.set(spot, shop->aisles[self.get(aisle) % shop->aisles.size()]);
        };
        const auto found = [*this](const AgentContext& self) { return sees_goods(self); };
        const auto stroll = bt::repeat(bt::sequence(choose_aisle, move_to(spot)));
        return bt::sequence(emit("browse"), bt::reactive_selector(found, stroll));
    }

    /// It fails if another customer was first.
    AgentTask reserve() const {
        const auto choose = [*this](AgentContext& self) {
            const Track* nearest = self.nearest_visible(self.get(wish));
            return nearest != nullptr && self.set(item, nearest->id) &&
                   self.set(spot, nearest->entity.position);
        };
        return bt::sequence(choose, make_task("reserve", Reserve{item}));
    }

    AgentTask take() const {
        return bt::sequence(move_to(spot, {.reach = 0.6F}), bt::wait(1),
                            [*this](AgentContext& self) {
                                self.emit({"take", self.get(item), self.get(spot)});
                                self.set(has_item, true);
                            });
    }

    AgentTask draw_cash() const {
        return bt::sequence(
            emit("to_cash"), move_to(shop->cash_machine), bt::wait(2),
            [*this](AgentContext& self) { self.set(coins, self.get(coins) + withdrawal); });
    }

    /// The line for the claim on the till is the queue, and tells each customer where to stand.
    AgentTask queue() const {
        const auto shuffle_on = [*this](AgentContext& self) {
            const bool is_first = self.claim(till) == ClaimStatus::held;
            const std::size_t place =
                std::min<std::size_t>(self.find_claim(till)->ahead, shop->queue.size() - 1);
            const bool is_there = self.move_to(shop->queue[place]) != MoveStatus::moving;
            return is_first && is_there ? TaskStatus::success : TaskStatus::running;
        };
        const MoveOptions nearby{.reach = 4};
        return bt::sequence(emit("queue"), move_to(shop->queue.front(), nearby), shuffle_on);
    }

    AgentTask pay() const {
        const auto ring = [*this](AgentContext& self) {
            self.send(clerk, {"service", self.get(item)});
        };
        const auto settle = [*this](AgentContext& self) {
            self.set(coins, self.get(coins) - price);
            self.set(has_paid, true);
            self.release(till);
            self.release({self.get(item)});
        };
        return bt::sequence(ring, bt::retry(take_message("receipt")), settle, emit("pay"));
    }

    AgentTask leave() const {
        return bt::sequence(emit("to_door"), move_to(shop->door), emit("leave"),
                            [*this](AgentContext& self) { self.set(is_home, true); });
    }
};

} // namespace

Result<Archetype> make_customer(const SharedLayout& shop, EntityId clerk) {
    using goap::add, goap::at_least, goap::is, goap::set;
    const Errand errand{shop, clerk};

    const std::vector<goap::Fact<AgentContext>> facts{
        goap::fact("sees_goods", [=](const AgentContext& self) { return errand.sees_goods(self); }),
        goap::fact("has_claim",
                   [=](const AgentContext& self) { return self.holds({self.get(errand.item)}); }),
        goap::fact("at_till", inputs::holds(till)),
        goap::fact("has_item", inputs::value("has_item", errand.has_item)),
        goap::fact("coins", inputs::value("coins", errand.coins)),
        goap::fact("has_paid", inputs::value("has_paid", errand.has_paid)),
        goap::fact("is_home", inputs::value("is_home", errand.is_home)),
    };
    const std::vector<goap::Action<AgentContext>> actions{
        goap::action("browse", errand.browse()).gives(set("sees_goods")).cost(3),
        goap::action("reserve", errand.reserve()).needs(is("sees_goods")).gives(set("has_claim")),
        goap::action("take", errand.take()).needs(is("has_claim")).gives(set("has_item")),
        goap::action("draw cash", errand.draw_cash()).gives(add("coins", withdrawal)).cost(2),
        goap::action("queue", errand.queue())
            .needs(is("has_item"), at_least("coins", price))
            .gives(set("at_till")),
        goap::action("pay", errand.pay())
            .needs(is("at_till"), at_least("coins", price))
            .gives(set("has_paid"), add("coins", -price), goap::clear("at_till")),
        goap::action("leave", errand.leave()).needs(is("has_paid")).gives(set("is_home")),
    };
    const auto shopping = goap::planner(goap::Settings{.max_nodes = 64}, facts, actions,
                                        goap::goal("go home with the goods", is("is_home")));

    return ArchetypeBuilder("customer")
        .sight({.range = 4, .field_of_view = degrees(120), .notices = {"goods"}, .interval = 0.2F})
        .memory({.tracks = 12, .track_duration = 1})
        .movement({.speed = 1.6F})
        .coordination({.claims = 2, .messages = 1})
        .blackboard(errand.layout)
        .behavior(bt::sequence(errand.arrive(), bt::retry(shopping)))
        .decision_interval(0.1F)
        .build();
}

} // namespace scenes::shop
