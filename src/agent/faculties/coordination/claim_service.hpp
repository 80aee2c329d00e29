#pragma once

#include "agent/faculties/coordination/coordination_faculty.hpp"
#include "agent/faculties/faculty_service.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace wits::detail {

/// Lines up the agents that want each claim. The tickets live in the agents, so a claim is gone
/// when its holder is. It keeps the lines as of the last publish, for tasks to ask about.
class ClaimService final : public FacultyService {
public:
    static constexpr std::size_t slot = CoordinationFaculty::slot;

    explicit ClaimService(std::pmr::memory_resource* memory) : entries_(memory), lines_(memory) {}

    /// Whether fewer than the claim's count stood in its line, leaving out the asker. Any thread
    /// may ask.
    bool has_room(Claim claim, EntityId asker) const;
    std::uint32_t others_in_line(Claim claim, EntityId asker) const;

private:
    struct Entry {
        ClaimTicket* ticket;
        EntityId agent;
    };

    struct PlaceInLine {
        Claim claim;
        EntityId agent;
        void fields(Archive& archive) { archive(claim, agent); }
    };

    void begin_publish(Publish& publish) override;
    void deliver(Publish& publish) override;
    void list_parts(PartVisitor& parts) override;

    bool collect_tickets(const Publish& publish);
    void line_up(const AgentTable& agents);

    std::pmr::vector<Entry> entries_;     ///< Scratch.
    std::pmr::vector<PlaceInLine> lines_; ///< In order of the claims.
    std::size_t most_tickets_ = 0;
    std::optional<std::size_t> last_count_; ///< Empty if the tickets may have been replaced.
};

} // namespace wits::detail
