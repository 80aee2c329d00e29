#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/faculties/faculty_list.hpp"
#include "agent/request.hpp"

#include <array>
#include <memory>
#include <memory_resource>
#include <span>
#include <vector>

namespace wits::detail {

struct AgentState;
struct HotState;
class AgentTable;
class FacultyServices;
class PartVisitor;
class RayBudget;

/// What the steps of one publish work on.
struct Publish {
    World& world;
    const AgentTable& agents;
    const Budgets& budgets;
    RayBudget& rays;
    Counters& counters;
    FacultyServices& services;
    std::span<const PendingRequest> requests{}; ///< What agents asked for since the last publish.
    bool have_agents_changed = false;           ///< Whether any has come, gone or been replaced.
    bool have_details_changed = false; ///< Whether any has become far, or has ceased to be.
    float dt = 0;
    float query_radius = 0; ///< The usual range of a sense, which tunes the world's index.
};

/// A faculty's work in the publish, and what its agents share, such as the path searches. Each
/// simulation has one for each faculty that lists one, whether or not an agent uses it.
class FacultyService {
public:
    virtual ~FacultyService() = default;

    // The steps of a publish, in their order.

    /// Makes the room that this tick needs.
    virtual void begin_publish(Publish& /*publish*/) {}

    /// For a range of all agents, on any thread. It may touch only what belongs to them, and may
    /// neither allocate nor ask the host.
    virtual void prepare(std::span<HotState* const> /*agents*/, const Publish& /*publish*/) {}

    /// The view of the world is frozen, but cannot be searched yet.
    virtual void after_freeze(Publish& /*publish*/) {}

    /// May run on another thread, while the world builds its own index.
    virtual void build_index() {}

    /// Hands agents what has come for them.
    virtual void deliver(Publish& /*publish*/) {}

    /// Advances the searches that take many ticks.
    virtual void search(Publish& /*publish*/) {}

    // Between ticks.

    virtual void list_parts(PartVisitor& /*parts*/) {}
};

/// For a ServiceMaker.
template <class Service, class... Arguments>
std::shared_ptr<FacultyService> make_service(const SimulationSettings& settings,
                                             const Arguments&... arguments) {
    return std::allocate_shared<Service>(std::pmr::polymorphic_allocator<>(settings.host.memory),
                                         arguments...);
}

/// One simulation's services, in the order of faculty_list.
class FacultyServices {
public:
    explicit FacultyServices(const SimulationSettings& settings) : in_order_(settings.host.memory) {
        in_order_.reserve(faculty_list.size());
        for (std::size_t slot = 0; slot < faculty_list.size(); ++slot) {
            if (ServiceMaker* make = faculty_list[slot].make_service) {
                by_slot_[slot] = make(settings);
                in_order_.push_back(by_slot_[slot].get());
            }
        }
    }

    /// `Service::slot` is that of its faculty.
    template <class Service>
    const Service& get() const {
        return static_cast<const Service&>(*by_slot_[Service::slot]);
    }

    template <class Service>
    Service& get() {
        return static_cast<Service&>(*by_slot_[Service::slot]);
    }

    auto begin() const { return in_order_.begin(); }
    auto end() const { return in_order_.end(); }

private:
    std::array<std::shared_ptr<FacultyService>, faculty_list.size()> by_slot_;
    std::pmr::vector<FacultyService*> in_order_;
};

} // namespace wits::detail
