#pragma once

#include <wits/agent/simulation.hpp>

#include "agent/agent_state.hpp"
#include "agent/save/section.hpp"

#include <set>
#include <string>
#include <vector>

namespace wits::detail {

/// Whether an agent's parts go with the simulation around them, or leave it.
enum class PartScope : std::uint8_t { in_simulation, alone };

/// `ids` is shown each id, and may be null.
Sections write_parts(AgentState& agent, PartScope scope, IdTranslator* ids = nullptr);

/// Adds a loss for what did not fit in a part that was read.
void report_misfits(const ReadOutcome& outcome, EntityId agent, const std::string& part,
                    std::vector<LostState>& losses);

/// Carries saved parts over to a new agent, by their names.
///
/// A read that fails leaves its part half overwritten. So each part is first tried on a stand-in,
/// and only those that fit are read into the real agent.
class CarryOver {
public:
    struct Source {
        PartScope scope = PartScope::in_simulation;
        bool is_trusted = false; ///< Whether this program has just written the parts.
    };

    /// Migrates and tries the parts. It is an error if one is from a newer wits.
    static Result<CarryOver> prepare(Sections parts, const Source& source,
                                     const Archetype& archetype,
                                     const SimulationSettings& settings);

    /// `ids` may be null.
    void apply(AgentState& fresh, IdTranslator* ids, std::vector<LostState>& losses) const;

    /// Whether the saved parts are exactly those that the archetype has, and all fit.
    bool is_whole() const { return is_whole_; }

    /// Whether the part was saved, and does not fit.
    bool resets(const std::string& part) const {
        return parts_.find(part) != nullptr && !fitting_.contains(part);
    }

private:
    Result<void> try_part(const Part& part, PartContents contents, const Source& source);

    Sections parts_;
    std::set<std::string> fitting_;
    std::vector<LostState> losses_; ///< With no agent yet.
    bool is_whole_ = true;
};

/// Lets each faculty put right what has been carried over only in part.
void settle(AgentState& agent, const Arrival& arrival);

} // namespace wits::detail
