#pragma once

#include <wits/sense/clue.hpp>

#include "agent/cadence.hpp"
#include "agent/faculties/faculty.hpp"

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <vector>

namespace wits::detail {

/// The senses beyond sight and hearing, such as smell and the game's own. Each gives clues, or
/// tracks.
class SensesFaculty final : public Faculty {
public:
    static constexpr std::size_t slot = faculty_slot("senses");

    /// What an agent keeps for one sense.
    struct Slot {
        Cadence cadence;
        std::optional<Clue> clue{};
        std::size_t first_unit = 0; ///< Where the sense's own State begins.
    };

    /// The States of the senses are laid out in these.
    struct alignas(max_state_alignment) Unit {
        std::array<std::byte, max_state_alignment> bytes;
    };

    struct State {
        explicit State(std::pmr::memory_resource* memory) : slots(memory), units(memory) {}

        std::byte* own_state_of(const Slot& sense) {
            return reinterpret_cast<std::byte*>(units.data() + sense.first_unit);
        }

        std::pmr::vector<Slot> slots; ///< As `senses`.
        std::pmr::vector<Unit> units;
    };

    Result<void> check(const ArchetypeDescription& archetype) const override;
    void declare(ArchetypeData& archetype) const override;
    void add_to(AgentState& agent) const override;
    void list_parts(AgentState& agent, PartVisitor& parts) const override;
    double next_sense_time(const AgentState& agent) const override;
    void sense(Updates updates, const Tick& tick) const override;

    std::vector<Sense> senses;

private:
    void use_senses(AgentUpdate& update, const World& world) const;
};

} // namespace wits::detail
