#include "scenes/shop.hpp"

#include <algorithm>

namespace scenes::shop {
namespace {

using namespace wits;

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

Key<Tag> wish_key(Parameters& given) { return given.key<Tag>("wish", "wish"); }
Key<EntityId> item_key(Parameters& given) { return given.key<EntityId>("item", "item"); }
Key<glm::vec3> spot_key(Parameters& given) { return given.key<glm::vec3>("spot", "spot"); }
Key<int> aisle_key(Parameters& given) { return given.key<int>("aisle", "aisle"); }

AgentTask chance(Parameters& given) {
    return condition("chance", [share = given.number("share")](Step& step) {
        return step.random().chance(share);
    });
}

/// Draws what it wants, how much it has with it, and where it starts to look.
AgentTask plan_errand(Parameters& given) {
    const int most_coins = given.integer("most_coins");
    const auto wish = wish_key(given);
    const auto coins = given.key<int>("coins", "coins");
    const auto aisle = aisle_key(given);
    if (most_coins < 0) {
        given.refuse("most_coins", "cannot be negative");
    }
    return action("plan_errand", [=](AgentContext& self, Step& step) {
        self.set(wish, goods[step.random().below(goods.size())]);
        self.set(coins,
                 static_cast<int>(step.random().below(static_cast<std::uint32_t>(most_coins) + 1)));
        self.set(aisle, static_cast<int>(step.random().below(1000)));
    });
}

AgentInput sees_wish(Parameters& given) {
    return input("sees_wish", [wish = wish_key(given)](const AgentContext& self) {
        return self.nearest_visible(self.get(wish)) != nullptr;
    });
}

AgentTask choose_aisle(Parameters& given, const SharedLayout& shop) {
    const auto aisle = aisle_key(given);
    const auto spot = spot_key(given);
    return action("choose_aisle", [=](AgentContext& self) {
        const std::size_t next =
            (static_cast<std::size_t>(self.get(aisle)) + 1) % shop->aisles.size();
        self.set(aisle, static_cast<int>(next));
        self.set(spot, shop->aisles[next]);
    });
}

AgentTask choose_item(Parameters& given) {
    const auto wish = wish_key(given);
    const auto item = item_key(given);
    const auto spot = spot_key(given);
    return action("choose_item", [=](AgentContext& self) {
        const Track* nearest = self.nearest_visible(self.get(wish));
        return nearest != nullptr && self.set(item, nearest->id) &&
               self.set(spot, nearest->entity.position);
    });
}

AgentTask take_item(Parameters& given) {
    const auto item = item_key(given);
    const auto spot = spot_key(given);
    return action("take_item",
                  [=](AgentContext& self) { self.emit({"take", self.get(item), self.get(spot)}); });
}

/// The line for the claim on the till is the queue, and tells each customer where to stand.
AgentTask stand_in_line(const SharedLayout& shop) {
    return action("stand_in_line", [shop](AgentContext& self) {
        const ClaimStatus status = self.claim(till);
        if (status == ClaimStatus::refused) {
            return TaskStatus::failure;
        }
        const std::size_t place =
            std::min<std::size_t>(self.find_claim(till)->ahead, shop->queue.size() - 1);
        const bool is_there = self.move_to(shop->queue[place]) != MoveStatus::moving;
        return status == ClaimStatus::held && is_there ? TaskStatus::success : TaskStatus::running;
    });
}

AgentTask release_claims(Parameters& given) {
    return action("release_claims", [item = item_key(given)](AgentContext& self) {
        self.release(till);
        self.release({self.get(item)});
    });
}

} // namespace

void add_customer_words(Registry& registry, const SharedLayout& shop, EntityId clerk) {
    registry.add_input("sees_wish", sees_wish);
    registry.add_task("chance", chance);
    registry.add_task("plan_errand", plan_errand);
    registry.add_task("choose_aisle",
                      [shop](Parameters& given) { return choose_aisle(given, shop); });
    registry.add_task("choose_item", choose_item);
    registry.add_task("reserve", [](Parameters& given) {
        return make_task("reserve", Reserve{item_key(given)});
    });
    registry.add_task("take_item", take_item);
    registry.add(stand_in_line(shop));
    registry.add_task("ring_bell", [clerk](Parameters& given) {
        return action("ring_bell", [clerk, item = item_key(given)](AgentContext& self) {
            self.send(clerk, {"service", self.get(item)});
        });
    });
    registry.add_task("release_claims", release_claims);
}

} // namespace scenes::shop
