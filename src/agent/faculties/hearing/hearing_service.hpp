#pragma once

#include "agent/faculties/faculty_service.hpp"
#include "agent/faculties/hearing/detour_queue.hpp"
#include "agent/faculties/hearing/listener_index.hpp"

namespace wits::detail {

/// Hands each sound to those in range, so that an agent which updates rarely misses none. On its
/// way a sound may wait twice: for a ray along the straight line, and then for a way round corners.
class HearingService final : public FacultyService {
public:
    static constexpr std::size_t slot = faculty_slot("hearing");

    HearingService(UpAxis up, std::pmr::memory_resource* memory)
        : listeners_(up, memory), detours_(memory) {}

    /// For an agent whose turn for rays has come, and who has been charged one for each sound.
    void trace_waiting_sounds(AgentState& agent, Publish& publish);

private:
    void begin_publish(Publish& publish) override;
    void deliver(Publish& publish) override;
    void search(Publish& publish) override { detours_.serve(publish); }
    void list_parts(PartVisitor& parts) override;

    void deliver_sound(Sound sound, Publish& publish);
    void wait_for_ray(AgentState& agent, const Entity& body, const Sound& sound, Publish& publish);
    void trace(AgentState& agent, glm::vec3 feet, const Sound& sound, Publish& publish);

    ListenerIndex listeners_;
    bool are_listeners_placed_ = false; ///< In this publish.
    DetourQueue detours_;
};

} // namespace wits::detail
