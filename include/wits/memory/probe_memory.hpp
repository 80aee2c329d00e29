#pragma once

#include <wits/core/event.hpp>
#include <wits/memory/detail/probe_store.hpp>
#include <wits/memory/detail/talk_transfer.hpp>
#include <wits/memory/probes.hpp>
#include <wits/sense/observer.hpp>

#include <memory>
#include <memory_resource>
#include <span>

namespace wits {

namespace detail {

class InsideProbeMemory;

/// Settings that many ProbeMemory objects refer to, so that none needs a copy. Those objects grow
/// on demand.
struct SharedProbes {
    std::shared_ptr<const Probes> settings;
};

} // namespace detail

/// One observer's Memory Probes. It takes its room when it is made. Spans are valid until the next
/// scan(). It belongs to one thread at a time.
class ProbeMemory {
public:
    /// The settings must be valid.
    explicit ProbeMemory(const Probes& settings, UpAxis up = UpAxis::z,
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    ProbeMemory(detail::SharedProbes shared, UpAxis up, std::pmr::memory_resource* memory);

    /// Places a probe if the observer stands in none, compares what it can perceive in those that
    /// it stands in with what they hold, and appends an event for each change. It needs sight.
    void scan(const Observer& observer, EventList& events);

    /// Takes what happens to an object in the next two seconds as the observer's own doing.
    void expect_change(EntityId object, double now);

    /// The change may be a copy.
    void mark_explained(const Change& change);

    std::span<const MemoryProbe> probes() const { return store_.probes; }
    std::span<const RememberedObject> remembered_objects() const { return store_.objects; }
    std::span<const Change> changes() const { return store_.changes; } ///< Oldest first.

    /// The strongest among the probes that hold the point.
    Emotion mood_at(glm::vec3 point) const;

    void fields(Archive& archive) { archive(store_, is_watching_); }

private:
    friend class detail::InsideProbeMemory;

    ProbeMemory(std::shared_ptr<const Probes> settings, UpAxis up,
                std::pmr::memory_resource* memory, detail::Growth growth);

    /// Takes the speaker's probes, objects and changes where they are newer than its own, and
    /// appends a `learned` event for each change.
    void learn_from(const ProbeMemory& speaker, detail::TalkTransfer& transfer,
                    const Observer& listener, EventList& events);

    /// Notes the state of each object whose expect_change() has run out, so that later changes to
    /// it count again. scan() does this too, but an agent does it on time between scans.
    void close_expectations(const WorldView& view, double now);

    /// Before this time, close_expectations() has nothing to do.
    double next_due() const;

    std::shared_ptr<const Probes> settings_;
    detail::ProbeStore store_;
    bool is_watching_ = false; ///< Whether the last scan found something still settling.
};

} // namespace wits
