#pragma once

#include <wits/sense/clue.hpp>

#include "agent/cadence.hpp"
#include "agent/parts.hpp"

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits {
class Random;
struct Entity;
struct Observer;
} // namespace wits

namespace wits::detail {

/// One agent's state for the senses beyond sight and hearing. It allocates only when it is made.
class ExtraSenses {
public:
    /// Gets each entity that a sense detects.
    class Detections {
    public:
        virtual void add(EntityId id, const Entity& entity) = 0;

    protected:
        ~Detections() = default;
    };

    /// The senses are in the archetype, which the agent keeps alive.
    ExtraSenses(std::span<const Sense> senses, EntityId id, std::pmr::memory_resource* memory);

    bool is_due(double when) const;

    void update(const Observer& observer, const Entity& body, Random& random,
                Detections& detections);

    /// Null if the sense has none.
    Clue* clue_of(Tag sense);

    void list_parts(PartVisitor& parts);

private:
    struct Slot {
        Cadence cadence;
        std::optional<Clue> clue{};
        std::size_t state_at = 0;
    };

    std::byte* state_of(const Slot& slot) {
        return reinterpret_cast<std::byte*>(states_.data() + slot.state_at);
    }

    std::span<const Sense> senses_;
    std::pmr::vector<Slot> slots_;
    std::pmr::vector<std::max_align_t> states_;
};

} // namespace wits::detail
