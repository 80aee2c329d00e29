#include "scenes/village.hpp"

#include "scenes/places.hpp"

namespace scenes::village {

using namespace wits;

const std::vector<Kind>& kinds() {
    static const std::vector<Kind> all{
        // name, tags, places, whether it feeds {human, zombie, cow, termite}
        {"bread", {"bread", "baked"}, 4, {true, false, false, false}, Supply::fails},
        {"meat", {"meat", "beef"}, 5, {true, true, false, false}, Supply::fails},
        {"human flesh", {"meat", "human"}, 5, {true, true, false, false}, Supply::steady, 0, 2},
        {"grass", {"grass", "green"}, 5, {false, false, true, false}},
        {"log", {"wood", "log"}, 5, {false, false, false, true}},
        {"door", {"door", "iron"}, 3},
        {"candle", {"fire", "wax"}, 2, {}, Supply::steady, 0.5F},
        {"campfire", {"fire", "embers"}, 2, {}, Supply::steady, 0.7F},
        {"mushroom", {"mushroom", "brown"}, 6, {true, false, true, false}, Supply::comes_late},
    };
    return all;
}

void add_words(Registry& registry, const std::shared_ptr<const std::vector<glm::vec3>>& spots) {
    registry.add_task("roam", [spots](Parameters& given) {
        const float pace = given.number("pace", 1.0F);
        return roam(spots, given.key<glm::vec3>("goal", "goal"), pace);
    });
}

} // namespace scenes::village
