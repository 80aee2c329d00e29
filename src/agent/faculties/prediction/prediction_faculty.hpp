#pragma once

#include <wits/memory/settings.hpp>
#include <wits/memory/tracks.hpp>
#include <wits/sense/detail/spread_learner.hpp>

#include "agent/faculties/faculty.hpp"

#include <memory_resource>
#include <vector>

namespace wits::detail {

/// How far one target tends to stray from where it was expected.
struct LearnedSpread {
    EntityId id;
    SpreadLearner learner;
    void fields(Archive& archive) { archive(id, learner); }
};

/// Where an agent expects its targets to be. Without it, they are expected to go straight on.
class PredictionFaculty final : public FacultyWith<Prediction> {
public:
    static constexpr std::size_t slot = faculty_slot("prediction");

    /// One for each track. An agent has it only with Prediction::learns.
    using State = std::pmr::vector<LearnedSpread>;

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("prediction");
    }
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
};

/// After each look, for any agent. `interval` is the seconds between its looks.
void learn_spreads(AgentState& agent, float interval);

} // namespace wits::detail
