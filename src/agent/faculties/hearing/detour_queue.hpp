#pragma once

#include <wits/core/host.hpp>
#include <wits/world/entity.hpp>

#include "agent/faculties/faculty_service.hpp"
#include "sense/sound_spread.hpp"

#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits::detail {

/// The muffled sounds for which a way round corners has yet to be found, each with one listener.
/// Under Budgets::sound it serves the most important first. All that come from one place share one
/// flood, which may overspend, and later ticks then pay that back.
class DetourQueue {
public:
    explicit DetourQueue(std::pmr::memory_resource* memory)
        : waiting_(memory), batch_(memory), feet_(memory), spread_(memory) {}

    /// Takes the room that a usual fight needs.
    void reserve();

    /// `direct` is the muffled way, by which the listener hears the sound if no other is louder.
    void add(AgentState& listener, const Ears& ears, const Sound& sound, const SoundWay& direct,
             Publish& publish);

    void serve(Publish& publish);

    void fields(Archive& archive) { archive(waiting_, debt_); }

private:
    struct Entry {
        Sound sound{};
        EntityId listener{};
        glm::vec3 feet{0};
        float transmission = 1; ///< Of the direct way.
        float urgency = 0;
        std::uint64_t since = 0; ///< The publish that added it.

        void fields(Archive& archive);
    };

    /// Calls `visit(AgentState&, const Ears&, const SoundWay& direct)` if the listener still hears.
    template <class Visit>
    static void with_listener(const Entry& entry, const Publish& publish, Visit visit);

    void serve_source(glm::vec3 source, Publish& publish);
    void give_up_on_stale(Publish& publish);

    std::pmr::vector<Entry> waiting_; ///< Oldest first.
    std::uint64_t debt_ = 0;

    // Scratch.
    std::pmr::vector<Entry> batch_;
    std::pmr::vector<glm::vec3> feet_;
    SoundSpread spread_;
};

} // namespace wits::detail
