#include "agent/agent_access.hpp"
#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/movement/movement_faculty.hpp"
#include "agent/faculties/movement/paths/path_service.hpp"
#include "agent/faculties/movement/paths/resting_solids.hpp"
#include "agent/simulation/agent_marks.hpp"
#include "agent/simulation/simulation_state.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace wits {
namespace detail {
namespace {

/// Brings the walkable level up to date, tells each navigator where its body is on that, and has
/// the PathService answer those that want a path.
class MovementService final : public FacultyService {
public:
    static constexpr std::size_t slot = MovementFaculty::slot;

    explicit MovementService(const SimulationSettings& settings)
        : paths_(settings.paths, settings.host.memory), paths_shape_(hash_state(settings.paths)),
          solids_(settings.host.memory), unprepared_(settings.host.memory),
          wanting_paths_(settings.host.memory) {}

    const SharedFields& shared_fields() const { return paths_.shared_fields(); }

private:
    void begin_publish(Publish& publish) override {
        const bool have_solids_changed =
            solids_.update(publish.world, publish.agents, publish.have_agents_changed);
        InsideWorld::publish_level(publish.world, solids_.shapes(), have_solids_changed);
        unprepared_.make_room(publish.agents);
        wanting_paths_.make_room(publish.agents);
        if (publish.have_agents_changed) {
            room_made_for_.reset();
        }
    }

    /// One that glides is told when its glide ends.
    void prepare(std::span<HotState* const> agents, const Publish& publish) override {
        const std::span<const EntitySlot> slots = InsideWorld::slots(publish.world);
        for (const HotState* hot : agents) {
            if (hot->glide.is_on || hot->data.find<MovementFaculty>() == nullptr) {
                continue;
            }
            const AgentState* agent = &hot->agent;
            Navigator* navigator = &navigator_of(*agent);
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
            if (!inside(publish.world).asks_host_for_paths()) {
                room_made_for_.reset();
            }
        });
    }

    void search(Publish& publish) override {
        const World& world = publish.world;
        const AgentSlots agents = publish.agents.slots();
        const std::pair level(inside(world).grid_replaced_at(), inside(world).level().has_edits());
        if (room_made_for_ != level) {
            paths_.make_room(agents, world);
            room_made_for_ = level;
        }
        const std::size_t budget =
            publish.budgets.paths != Budgets::automatic
                ? publish.budgets.paths
                : std::max<std::size_t>(8192, publish.agents.published().size());
        paths_.serve(publish.agents, wanting_paths_, world, budget, publish.counters);
    }

    /// Under other settings the searches start again, since the agents' requests are still open.
    void list_parts(PartVisitor& parts) override {
        parts.add({.name = "searches", .shape = paths_shape_, .is_minor = true}, paths_);
        parts.add({.name = "resting solids", .is_minor = true}, solids_);
    }

    PathService paths_;
    std::uint64_t paths_shape_;
    RestingSolids solids_;
    AgentMarks unprepared_;
    AgentMarks wanting_paths_;
    /// The InsideWorld::grid_replaced_at(), and whether the level had edits.
    std::optional<std::pair<std::uint64_t, bool>> room_made_for_;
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
    const World& world = simulation()->world;
    const detail::Level level = navigator->level_in(world, *body());
    if (level.space() == nullptr) {
        return nullptr;
    }
    const auto& service = simulation()->services.get<detail::MovementService>();
    const detail::RouteField* field = service.shared_fields().latest_for(
        level.space()->standing_place(navigator->course().plan()->goal, level.traveler).area,
        detail::Network::Kind::of(detail::inside(world).level(), navigator->walker().size,
                                  level.traveler));
    return field != nullptr ? field->flow_field() : nullptr;
}

} // namespace wits
