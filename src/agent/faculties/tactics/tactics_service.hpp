#pragma once

#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/tactics/tactics_faculty.hpp"
#include "agent/simulation/waiting_line.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace wits::detail {

/// Grants the spots that agents have chosen, so that no two get the same, and shares out
/// Budgets::queries. Enemies reserve nothing against each other, since that would give them away.
class TacticsService final : public FacultyService {
public:
    static constexpr std::size_t slot = TacticsFaculty::slot;

    /// A granted Post, as of the last publish.
    struct Reservation {
        glm::vec3 position{0};
        float radius = 0;
        EntityId owner{};
        std::uint32_t team = 0;
        EntityId surrounds{};
        glm::vec3 owner_at{0};
        bool is_granted = false; ///< It is false only within a publish.

        void fields(Archive& archive) {
            archive(position, radius, owner, team, surrounds, owner_at, is_granted);
        }
    };

    explicit TacticsService(std::pmr::memory_resource* memory)
        : agents_(memory), reservations_(memory), asked_(memory), line_(memory) {}

    /// Those whose x is within `range` of a point's. Any thread may ask.
    std::span<const Reservation> reservations_near(glm::vec3 point, float range) const;

    static bool are_enemies(const World& world, std::uint32_t team, std::uint32_t other);

private:
    void begin_publish(Publish& publish) override;
    void deliver(Publish& publish) override;
    void list_parts(PartVisitor& parts) override;

    void grant_spots(const Publish& publish);
    void share_budget(Publish& publish);

    std::pmr::vector<EntityId> agents_;          ///< Those that have tactics.
    std::pmr::vector<Reservation> reservations_; ///< In order of x.
    std::uint64_t debt_ = 0;                     ///< What earlier ticks have overspent.

    // Scratch.
    std::pmr::vector<std::uint32_t> asked_;
    WaitingLine line_;
};

} // namespace wits::detail
