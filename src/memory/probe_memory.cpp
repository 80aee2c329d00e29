#include <wits/memory/probe_memory.hpp>

#include <wits/core/detail/time.hpp>

#include "memory/probe_scan.hpp"

#include <algorithm>

namespace wits {
namespace {

using detail::ProbeStore;
using detail::TalkTransfer;

constexpr double own_doing_time = 2;

/// Hearsay keeps its age, so nothing lives longer by being passed round.
void take_probes(ProbeStore& store, const ProbeStore& told, TalkTransfer& transfer, double now) {
    for (MemoryProbe probe : told.probes) {
        probe.last_visit += transfer.clock_shift;
        probe.expires = probe.last_visit + store.lifetime_of(probe.mood);
        probe.source = Source::hearsay;
        if (!transfer.is_lost() && probe.expires >= now &&
            store.probes.size() < store.settings.probes && !store.covers(probe.center)) {
            store.add_probe(probe);
        }
    }
}

void take_objects(ProbeStore& store, const ProbeStore& told, TalkTransfer& transfer,
                  const Observer& listener) {
    for (std::size_t i = 0; i < told.objects.size(); ++i) {
        RememberedObject object = told.objects[i];
        const detail::ProbeAnchor& anchor = told.anchors[i];
        std::optional<std::size_t> index = store.find_object(object.id);
        const bool has_lost_probe = told.covers(anchor.position) && !store.covers(anchor.position);
        const bool is_newer = index ? store.anchors[*index].stamp < anchor.stamp : !has_lost_probe;
        if (transfer.is_lost() || !is_newer || object.whereabouts == Whereabouts::passing ||
            !object.tags.contains_any(store.settings.remembers)) {
            continue;
        }
        object.emotion =
            listener.feeling_for(object.id, {.tags = object.tags, .host_id = anchor.host_id});
        if (index = index ? index : store.add_object(object, listener.concerns); index) {
            object.position = transfer.distort(object.position, store.up);
            object.last_seen += transfer.clock_shift;
            object.source = Source::hearsay;
            store.objects[*index] = object;
            store.anchors[*index] = anchor;
            store.anchors[*index].settling_since.reset();
        } else {
            ++store.overflows.objects;
        }
    }
}

void take_changes(ProbeStore& store, const ProbeStore& told, TalkTransfer& transfer,
                  const Observer& listener, EventList& events) {
    const std::size_t count = std::min<std::size_t>(told.changes.size(), store.settings.changes);
    for (Change change : std::span(told.changes).last(count)) {
        change.time += transfer.clock_shift;
        // A speaker that could not get there has not looked into it.
        change.explained = change.explained && !change.is_out_of_reach;
        change.is_out_of_reach = false;
        const auto is_same_find = [&](const Change& own) {
            return own.kind == change.kind &&
                   math::distance(own.position, change.position) <=
                       store.settings.radius / 5 + 2 * transfer.talk.distortion;
        };
        const auto covers_it = [&](const Change& own) {
            const bool is_same_thing =
                change.object ? own.object == change.object
                              : !own.object && math::distance(own.position, change.position) <=
                                                   store.settings.radius;
            return is_same_thing && (is_same_find(own) || own.time > change.time - 1e-3);
        };
        if (transfer.is_lost() ||
            detail::has_elapsed(change.time, listener.now, store.settings.change_duration)) {
            continue;
        }
        const auto own = std::find_if(store.changes.rbegin(), store.changes.rend(), covers_it);
        if (own != store.changes.rend()) {
            own->explained = own->explained || (change.explained && is_same_find(*own));
            continue;
        }
        change.position = transfer.distort(change.position, store.up);
        change.source = Source::hearsay;
        if (change.object) {
            const std::optional<std::size_t> index = told.find_object(change.object);
            const std::uint64_t host_id = index ? told.anchors[*index].host_id : 0;
            change.emotion =
                listener.feeling_for(change.object, {.tags = change.tags, .host_id = host_id});
        }
        store.add_change(change, listener.concerns);
        events.push_back({events::learned, change.object, change.position});
    }
}

/// What is gone can still be missed, as an object or as a hum, for as long as a probe lasts.
void drop_spent_expectations(detail::ProbeStore& store, const Observer& observer) {
    const double lifetime =
        std::max({store.lifetime_of(Emotion::neutral), store.lifetime_of(Emotion::positive),
                  store.lifetime_of(Emotion::negative)});
    std::erase_if(store.expectations, [&](const detail::Expectation& expected) {
        return observer.now - expected.until > lifetime &&
               observer.world.view().find(expected.object) == nullptr &&
               !store.find_object(expected.object);
    });
}

} // namespace

ProbeMemory::ProbeMemory(const Probes& settings, UpAxis up, std::pmr::memory_resource* memory)
    : ProbeMemory(std::allocate_shared<Probes>(std::pmr::polymorphic_allocator<>(memory), settings),
                  up, memory, detail::Growth::at_once) {}

ProbeMemory::ProbeMemory(detail::SharedProbes shared, UpAxis up, std::pmr::memory_resource* memory)
    : ProbeMemory(std::move(shared.settings), up, memory, detail::Growth::on_demand) {}

ProbeMemory::ProbeMemory(std::shared_ptr<const Probes> settings, UpAxis up,
                         std::pmr::memory_resource* memory, detail::Growth growth)
    : settings_(std::move(settings)), store_(*settings_, up, memory, growth) {
    settings_->validate().value();
}

void ProbeMemory::scan(const Observer& observer, EventList& events) {
    WITS_ASSERT(observer.sight != nullptr, "a scan needs an observer with sight");
    if (const Entity* body = observer.world.view().find(observer.id)) {
        close_expectations(observer.world.view(), observer.now);
        const std::uint32_t refused_before = std::exchange(store_.refused_objects, 0);
        is_watching_ = detail::ProbeScan(store_, observer, *body, events).run();
        store_.overflows.objects +=
            std::max(store_.refused_objects, refused_before) - refused_before;
        drop_spent_expectations(store_, observer);
    }
}

void ProbeMemory::learn_from(const ProbeMemory& speaker, TalkTransfer& transfer,
                             const Observer& listener, EventList& events) {
    if (&speaker != this) {
        take_probes(store_, speaker.store_, transfer, listener.now);
        take_objects(store_, speaker.store_, transfer, listener);
        take_changes(store_, speaker.store_, transfer, listener, events);
        store_.tidy(listener.now);
    }
}

void ProbeMemory::expect_change(EntityId object, double now) {
    if (object) {
        store_.add_expectation({object, now + own_doing_time});
    }
}

void ProbeMemory::close_expectations(const WorldView& view, double now) {
    for (detail::Expectation& expected : store_.expectations) {
        if (expected.until < now && !expected.outcome) {
            expected.outcome = detail::condition_of(view, expected.object);
        }
    }
}

double ProbeMemory::next_due() const {
    double due = detail::never;
    for (const detail::Expectation& expected : store_.expectations) {
        due = !expected.outcome ? std::min(due, expected.until) : due;
    }
    return due;
}

void ProbeMemory::mark_explained(const Change& change) {
    for (Change& own : store_.changes) {
        const bool is_it =
            change.object ? own.object == change.object : own.position == change.position;
        if (is_it && own.time <= change.time) {
            own.is_out_of_reach = change.is_out_of_reach && (own.is_out_of_reach || !own.explained);
            own.explained = true;
        }
    }
}

Emotion ProbeMemory::mood_at(glm::vec3 point) const {
    Emotion mood = Emotion::neutral;
    for (const MemoryProbe& probe : store_.probes) {
        mood = store_.contains(probe, point) ? std::max(mood, probe.mood) : mood;
    }
    return mood;
}

} // namespace wits
