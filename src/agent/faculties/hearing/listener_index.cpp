#include "agent/faculties/hearing/listener_index.hpp"

#include <wits/world/detail/inside_view.hpp>

#include "agent/faculties/hearing/hearing_faculty.hpp"

#include <algorithm>

namespace wits::detail {

void ListenerIndex::list(const AgentTable& agents) {
    const auto for_each_listener = [&](auto visit) {
        agents.for_each([&](const AgentState& agent) {
            if (const Hearing* hearing = agent.data().settings_of<HearingFaculty>()) {
                visit(agent.id, *hearing);
            }
        });
    };
    float shortest = math::largest_input;
    for_each_listener([&](EntityId /*id*/, const Hearing& hearing) {
        shortest = std::min(shortest, hearing.radius);
    });
    layer_at_.reserve(agents.capacity());
    layer_at_.assign(agents.slots().size(), no_layer);
    longest_radii_ = {};
    highest_ears_ = 0;
    listeners_.clear();
    counts_ = {};
    for_each_listener([&](EntityId id, const Hearing& hearing) {
        const std::size_t layer = layer_for(hearing.radius, 1.5F * shortest);
        layer_at_[id.index] = static_cast<std::uint8_t>(layer);
        longest_radii_[layer] = std::max(longest_radii_[layer], hearing.radius);
        highest_ears_ = std::max(highest_ears_, std::abs(hearing.ear_height));
        ++counts_[layer];
        listeners_.reserve(agents.capacity());
        listeners_.push_back(id);
    });
    index_.reserve(listeners_.capacity());
}

void ListenerIndex::place(const WorldView& view) {
    const auto largest = static_cast<std::size_t>(std::max_element(counts_.begin(), counts_.end()) -
                                                  counts_.begin());
    const bool is_common = 4 * counts_[largest] >= inside(view).index().ids().size();
    common_layer_ = is_common ? static_cast<std::uint8_t>(largest) : no_layer;
    index_.clear();
    if (!is_common || counts_[largest] < listeners_.size()) {
        for (const EntityId id : listeners_) {
            if (const std::uint8_t layer = layer_at_[id.index]; layer != common_layer_) {
                index_.add(inside(view).slots()[id.index].entity.position, id, 0, 0, layer);
            }
        }
    }
    index_.build({.cell_sizes = longest_radii_});
}

void ListenerIndex::for_each_near(const Sound& sound, const WorldView& view,
                                  FunctionRef<void(std::uint32_t)> visit) const {
    const float ears_above_feet = std::max(highest_ears_, inside(view).tallest());
    for (std::size_t layer = 0; layer < counts_.size(); ++layer) {
        const float range = 1.0001F * longest_radii_[layer] * sound.loudness;
        const auto visit_if_of_layer = [&](std::uint32_t index) {
            if (index < layer_at_.size() && layer_at_[index] == layer) {
                visit(index);
            }
        };
        if (counts_[layer] > 0) {
            const bool is_common = layer == common_layer_;
            (is_common ? inside(view).index() : index_)
                .for_each_within(sound.position, range, visit_if_of_layer, ears_above_feet,
                                 is_common ? 0 : layer);
        }
    }
}

} // namespace wits::detail
