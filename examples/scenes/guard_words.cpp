#include "scenes/guard.hpp"

#include "scenes/places.hpp"

#include <wits/wits.hpp>

#include <algorithm>

namespace scenes::guard {
namespace {

using namespace wits;

/// The spot that is most nearly straight away from the threat, and neither close by nor far off.
glm::vec3 best_hideout(const Spots& spots, glm::vec3 position, glm::vec3 threat) {
    const glm::vec3 away = math::direction_of(position - threat);
    const auto drawback = [&](glm::vec3 spot) {
        const float detour = std::abs(math::distance(position, spot) - 18) / 16;
        return math::unfused(detour) - math::dot(math::direction_of(spot - position), away);
    };
    return *std::min_element(spots.begin(), spots.end(),
                             [&](glm::vec3 a, glm::vec3 b) { return drawback(a) < drawback(b); });
}

bool arrest(AgentContext& self) {
    const Track* intruder = self.nearest_visible("intruder");
    if (intruder != nullptr) {
        self.emit({"caught", intruder->id, intruder->entity.position});
        self.mark_searched(intruder->id);
    }
    return intruder != nullptr;
}

} // namespace

void add_words(Registry& registry, const std::shared_ptr<const Spots>& spots) {
    registry.add(action("arrest", arrest));

    registry.add_task("choose_hideout", [spots](Parameters& given) {
        const auto goal = given.key<glm::vec3>("into", "goal");
        return action("choose_hideout", [=](AgentContext& self) {
            const Track* threat = self.nearest_visible("guard");
            return threat != nullptr && self.set(goal, best_hideout(*spots, self.body().position,
                                                                    threat->entity.position));
        });
    });

    registry.add_task("choose_loot", [spots](Parameters& given) {
        const auto goal = given.key<glm::vec3>("into", "goal");
        return action("choose_loot", [=](AgentContext& self, Step& step) {
            const glm::vec3 here = self.body().position;
            const glm::vec3 one = pick(*spots, step.random());
            const glm::vec3 other = pick(*spots, step.random());
            self.set(goal, math::distance(here, one) < math::distance(here, other) ? one : other);
        });
    });
}

} // namespace scenes::guard
