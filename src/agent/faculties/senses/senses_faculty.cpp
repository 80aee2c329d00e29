#include "agent/faculties/senses/senses_faculty.hpp"

#include <wits/sense/custom.hpp>

#include "agent/agent_access.hpp"
#include "agent/agent_update.hpp"
#include "agent/faculties/observer.hpp"
#include "agent/faculties/tracks/tracks_faculty.hpp"

#include <algorithm>

namespace wits {
namespace detail {
namespace {

/// What one agent's senses see of it, and report to, in one update.
class AgentSensing final : public Sensing {
public:
    AgentSensing(AgentUpdate& update, const World& world)
        : update_(update), observer_(observer_of(update.agent, world)) {}

    const World& world() const override { return observer_.world; }
    EntityId id() const override { return observer_.id; }
    const Entity& body() const override { return update_.body; }
    double now() const override { return observer_.now; }
    Random& random() override { return update_.agent.random; }

    bool is_blocked(const Ray& ray) override {
        ++update_.rays;
        return observer_.world.is_blocked(ray);
    }

    Result<void> report(const Clue& clue) override {
        if (!math::is_valid(clue.position) || !math::is_valid(clue.strength)) {
            return invalid("a clue's position and strength cannot be NaN, infinite or beyond 1e12");
        }
        if (!strongest_ || clue.strength > strongest_->strength) {
            strongest_ = clue;
        }
        return {};
    }

    Result<void> detect(EntityId id, const Entity& entity) override {
        auto valid = id ? validate(entity) : invalid("a detection needs an id");
        if (valid && id != observer_.id) {
            learn_of(update_.agent, observer_,
                     track_from_report(update_.agent, observer_, id, entity, Source::own_senses),
                     update_.agent.events);
        }
        return valid;
    }

    /// Of those that were reported since the last call.
    std::optional<Clue> take_strongest_clue() { return std::exchange(strongest_, std::nullopt); }

private:
    AgentUpdate& update_;
    Observer observer_;
    std::optional<Clue> strongest_;
};

/// Null if the agent has no such sense, or the sense has no clue.
Clue* clue_of(const AgentState& agent, Tag sense) {
    const auto* faculty = agent.data().find<SensesFaculty>();
    for (std::size_t i = 0; faculty != nullptr && i < faculty->senses.size(); ++i) {
        std::optional<Clue>& clue = agent.states.get<SensesFaculty>().slots[i].clue;
        if (inside(faculty->senses[i]).tag == sense && clue) {
            return &*clue;
        }
    }
    return nullptr;
}

} // namespace

Result<void> SensesFaculty::check(const ArchetypeDescription& /*archetype*/) const {
    for (auto sense = senses.begin(); sense != senses.end(); ++sense) {
        const SenseBase& body = inside(*sense);
        const auto is_namesake = [&](const Sense& other) { return inside(other).tag == body.tag; };
        if (body.name.empty() || std::any_of(senses.begin(), sense, is_namesake)) {
            return invalid("each sense needs a name of its own").within(body.name);
        }
        const Result<void> valid = math::is_non_negative(body.interval)
                                       ? body.validate()
                                       : invalid("interval cannot be negative or NaN");
        if (!valid) {
            return valid.error().within(body.name);
        }
    }
    return {};
}

void SensesFaculty::declare(ArchetypeData& archetype) const {
    for (const Sense& sense : senses) {
        archetype.provides.push_back(inside(sense).tag);
    }
}

void SensesFaculty::add_to(AgentState& agent) const {
    State& state = agent.states.add<SensesFaculty>(&agent.memory);
    std::size_t units = 0;
    state.slots.reserve(senses.size());
    for (const Sense& sense : senses) {
        state.slots.push_back(
            {.cadence = Cadence(inside(sense).interval, agent.id), .first_unit = units});
        units += (inside(sense).state_size + sizeof(Unit) - 1) / sizeof(Unit);
    }
    state.units.resize(units);
    for (std::size_t i = 0; i < senses.size(); ++i) {
        inside(senses[i]).reset(state.own_state_of(state.slots[i]));
    }
    agent.rays.is_asked = true;
}

void SensesFaculty::list_parts(AgentState& agent, PartVisitor& parts) const {
    State& state = agent.states.get<SensesFaculty>();
    for (std::size_t i = 0; i < senses.size(); ++i) {
        const SenseBase& sense = inside(senses[i]);
        parts.add_with({.name = "sense", .key = sense.name, .shape = shape_of(sense.interval)},
                       [&](Archive& archive) {
                           archive(state.slots[i].cadence, state.slots[i].clue);
                           sense.archive(archive, state.own_state_of(state.slots[i]));
                       });
    }
}

double SensesFaculty::next_sense_time(const AgentState& agent) const {
    const State& state = agent.states.get<SensesFaculty>();
    double time = never;
    for (std::size_t i = 0; i < senses.size(); ++i) {
        time = std::min(time, state.slots[i].cadence.due_at(inside(senses[i]).interval));
    }
    return time;
}

void SensesFaculty::sense(Updates updates, const Tick& tick) const {
    for (AgentUpdate* update : updates) {
        if (update->has_sensing_turn) {
            use_senses(*update, tick.world);
        }
    }
}

void SensesFaculty::use_senses(AgentUpdate& update, const World& world) const {
    State& state = update.agent.states.get<SensesFaculty>();
    AgentSensing sensing(update, world);
    for (std::size_t i = 0; i < senses.size(); ++i) {
        Slot& own = state.slots[i];
        if (!own.cadence.take_turn(inside(senses[i]).interval, update.agent.now)) {
            continue;
        }
        inside(senses[i]).sense(sensing, state.own_state_of(own));
        std::optional<Clue> clue = sensing.take_strongest_clue();
        if (clue) {
            clue->followed = own.clue && own.clue->followed && own.clue->position == clue->position;
        }
        own.clue = clue;
    }
}

} // namespace detail

ArchetypeBuilder& ArchetypeBuilder::sense(const Sense& extra) {
    description_->edit<detail::SensesFaculty>().senses.push_back(extra);
    description_->edit<detail::TracksFaculty>();
    return *this;
}

const Clue* AgentContext::clue(Tag sense) const { return detail::clue_of(decision_.agent, sense); }

void AgentContext::mark_followed(Tag sense) {
    if (Clue* found = detail::clue_of(decision_.agent, sense)) {
        found->followed = true;
    }
}

} // namespace wits
