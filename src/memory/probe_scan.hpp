#pragma once

#include <wits/memory/detail/probe_store.hpp>
#include <wits/sense/observer.hpp>

#include "sense/eye.hpp"

#include <cstddef>

namespace wits::detail {

/// A hash of all about an object that a deed can change.
std::uint64_t condition_of(const WorldView& view, EntityId object);

/// One scan of the probes that an observer stands in.
class ProbeScan {
public:
    ProbeScan(ProbeStore& store, const Observer& observer, const Entity& body, EventList& events);

    /// Returns whether something may be settling.
    bool run();

private:
    // In probe_scan.cpp.
    bool is_here(glm::vec3 point) const;
    float dark_margin(const Eye& eye, const Entity& entity) const;
    bool shows(const Eye& eye, const Entity& entity) const;
    bool was_seen_empty(EntityId object) const;
    bool is_own_doing(EntityId object) const;
    bool remembers_carrier(const ProbeAnchor& anchor) const;
    void review(std::size_t index);
    void discover();
    void observe(std::size_t index, const Entity& entity);
    void settle(std::size_t index, const Percept& percept, std::uint64_t moved_at,
                bool only_jitters);
    void record(std::size_t index, const Percept& percept);
    void take_back_removal(const RememberedObject& object);
    void miss(std::size_t index);
    void report(ChangeKind kind, std::size_t index, glm::vec3 from = glm::vec3(0));
    void report(const Change& change);

    // In probe_surroundings.cpp.
    void note_view(std::size_t probe);
    float measure_sound(std::size_t probe, HeardHums& hums) const;
    void note_sound(std::size_t probe);
    bool settle_with_other_probes(std::size_t probe, const HeardHum& culprit, bool has_risen);

    ProbeStore& store_;
    const Probes& settings_;
    const Observer& observer_;
    const WorldView& view_;
    const Entity& body_;
    EventList& events_;
    Eye eye_;
    float tolerance_;
    bool is_watching_ = false;
};

} // namespace wits::detail
