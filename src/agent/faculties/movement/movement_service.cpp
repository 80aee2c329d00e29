#include "agent/agent_access.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/path_service.hpp"
#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "world/inside_world.hpp"

#include <optional>

namespace wits {
namespace detail {
namespace {

/// Tells each navigator where its body is, and has the PathService answer those that want a path.
class MovementService final : public FacultyService {
public:
    static constexpr std::size_t slot = MovementFaculty::slot;

    explicit MovementService(const SimulationSettings& settings)
        : paths_(settings.paths, settings.host.memory), paths_shape_(hash_state(settings.paths)),
          unprepared_(settings.host.memory), wanting_paths_(settings.host.memory) {}

    const SharedFields& shared_fields() const { return paths_.shared_fields(); }

private:
    void begin_publish(Publish& publish) override {
        unprepared_.make_room(publish.agents);
        wanting_paths_.make_room(publish.agents);
        if (publish.have_agents_changed) {
            room_made_for_.reset();
        }
    }

    void prepare(std::span<AgentState* const> agents, const Publish& publish) override {
        const std::span<const EntitySlot> slots = InsideWorld::slots(publish.world);
        for (const AgentState* agent : agents) {
            Navigator* navigator = agent->states.find<MovementFaculty>();
            if (navigator == nullptr) {
                continue;
            }
            if (!navigator->try_prepare(publish.world, slots[agent->id.index].entity)) {
                unprepared_.mark(*agent);
            }
            if (navigator->course().request().is_open) {
                wanting_paths_.mark(*agent);
            }
        }
    }

    /// Prepares, on this one thread, the navigators that have to ask the host or to allocate.
    void after_freeze(Publish& publish) override {
        unprepared_.take_each(publish.agents, [&](const AgentState& agent) {
            navigator_of(agent).prepare(publish.world, publish.agents.body_of(agent));
            if (publish.world.pathfinder() == nullptr) {
                room_made_for_.reset();
            }
        });
    }

    void search(Publish& publish) override {
        const World& world = publish.world;
        const AgentSlots agents = publish.agents.slots();
        if (room_made_for_ != inside(world).grid_replaced_at()) {
            paths_.make_room(agents, world);
            room_made_for_ = inside(world).grid_replaced_at();
        }
        paths_.begin_round(agents, world, publish.budgets.paths);
        wanting_paths_.take_each(publish.agents,
                                 [&](AgentState& agent) { paths_.enlist(agent, world); });
        paths_.serve(agents, world, publish.counters);
    }

    /// Under other settings the searches start again, since the agents' requests are still open.
    void list_parts(PartVisitor& parts) override {
        parts.add({.name = "paths", .shape = paths_shape_, .is_minor = true}, paths_);
    }

    /// The grids for large bodies are no part of the world's state.
    void after_restore(World& world, const AgentTable& agents) override {
        agents.for_each([&](const AgentState& agent) {
            if (const Navigator* navigator = agent.states.find<MovementFaculty>()) {
                InsideWorld::add_size(world, navigator->walker().size);
            }
        });
    }

    PathService paths_;
    std::uint64_t paths_shape_;
    AgentMarks unprepared_;
    AgentMarks wanting_paths_;
    std::optional<std::uint64_t> room_made_for_; ///< The InsideWorld::grid_replaced_at().
};

} // namespace

std::shared_ptr<FacultyService> make_movement_service(const SimulationSettings& settings) {
    return make_service<MovementService>(settings, settings);
}

} // namespace detail

const FlowField* Agent::flow_field() const {
    auto* navigator = detail::state_for<detail::MovementFaculty>(*this);
    if (navigator == nullptr || !navigator->settings().shares_paths ||
        !navigator->course().plan()) {
        return nullptr;
    }
    const Cell goal = simulation()->world.grid().cell_at(navigator->course().plan()->goal);
    const auto& service = simulation()->services.get<detail::MovementService>();
    return service.shared_fields().latest_for(goal, navigator->walker().size);
}

} // namespace wits
