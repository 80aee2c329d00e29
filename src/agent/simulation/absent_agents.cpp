#include "agent/simulation/absent_agents.hpp"

#include "world/inside_world.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {
namespace {

/// No world has a slot with this index.
constexpr std::uint32_t made_up_index = UINT32_MAX;

/// Shows a part's ids to a translator while the part is read.
struct Translated {
    PartContents contents;
    IdTranslator& ids;

    void fields(Archive& archive) {
        inside(archive).set_translator(&ids);
        archive(contents);
    }
};

void show_ids(PartContents contents, IdTranslator& ids) {
    Archive archive = InsideArchive::finding_ids();
    Translated{contents, ids}.fields(archive);
}

} // namespace

/// Looks up each id that it is shown in a sorted list of links.
class AbsentAgents::Relinker final : public IdTranslator {
public:
    enum class Mode : std::uint8_t {
        detect,  ///< Sets `has_found`.
        replace, ///< Changes the id to the link's `to`.
        mark,    ///< Changes the link's `to` to the id.
    };

    Relinker(std::span<Link> links, Mode mode) : links_(links), mode_(mode) {}

    void entity(std::uint32_t& index, std::uint32_t& generation) override {
        const EntityId id{index, generation};
        const auto link = std::lower_bound(links_.begin(), links_.end(), Link{id, {}});
        if (link == links_.end() || link->from != id) {
            return;
        }
        has_found = true;
        if (mode_ == Mode::replace) {
            index = link->to.index;
            generation = link->to.generation;
        } else if (mode_ == Mode::mark) {
            link->to = id;
        }
    }

    void possible_entity(std::uint32_t& index, std::uint32_t& generation) override {
        entity(index, generation);
    }

    void visit_holders(World& world) {
        for (EntitySlot& slot : InsideWorld::slots(world)) {
            if (EntityId& holder = slot.entity.holder) {
                entity(holder.index, holder.generation);
            }
        }
    }

    bool has_found = false;

private:
    std::span<Link> links_;
    Mode mode_;
};

/// A sweep visits every agent, so it is this rare that each removal pays for one visit or less.
std::size_t AbsentAgents::entries_between_sweeps() const {
    return std::max<std::size_t>(world_.entity_count(), 64);
}

void AbsentAgents::make_room_for(const AgentState& agent) {
    const std::size_t needed = entries_.size() + entries_between_sweeps();
    if (agents_.body_of(agent).host_id != 0 && needed > entries_.capacity()) {
        entries_.reserve(3 * needed);
        links_.reserve(entries_.capacity());
    }
}

void AbsentAgents::note_removal(const AgentState& agent) {
    if (const std::uint64_t host_id = agents_.body_of(agent).host_id; host_id != 0) {
        entries_.push_back({agent.id, host_id, ++added_});
    }
}

const AbsentAgents::Entry* AbsentAgents::find(EntityId id) const {
    const auto entry = std::find_if(entries_.begin(), entries_.end(),
                                    [&](const Entry& each) { return each.id == id; });
    if (entry == entries_.end()) {
        return nullptr;
    }
    const auto is_successor = [&](const Entry& later) { return later.host_id == entry->host_id; };
    return entry->is_awaited || std::none_of(entry + 1, entries_.end(), is_successor) ? &*entry
                                                                                      : nullptr;
}

AbsentAgents::Entry* AbsentAgents::latest_for(std::uint64_t host_id) {
    const auto entry = std::find_if(entries_.rbegin(), entries_.rend(),
                                    [&](const Entry& each) { return each.host_id == host_id; });
    return entry != entries_.rend() ? &*entry : nullptr;
}

EntityId AbsentAgents::stale_id_for(std::uint64_t host_id, bool awaits_any) {
    Entry* entry = latest_for(host_id);
    if (entry == nullptr) {
        // An even generation is never alive.
        const auto generation = static_cast<std::uint32_t>(2 * (added_ % (UINT32_MAX / 2) + 1));
        entry = &entries_.emplace_back(Entry{{made_up_index, generation}, host_id, ++added_});
    }
    if (awaits_any) {
        entry->is_awaited = may_await_ = true;
    }
    return entry->id;
}

/// Whatever had the host id at the last publish may be a stand-in that the host swaps for it now.
void AbsentAgents::await_predecessors(std::uint64_t host_id) {
    world_.view().for_each([&](EntityId id, const Entity& entity) {
        if (entity.host_id == host_id) {
            entries_.push_back({id, host_id, ++added_, true});
            may_await_ = true;
        }
    });
}

void AbsentAgents::await_return(const Entry& saved, std::uint64_t host_id) {
    if (host_id == 0) {
        return;
    }
    const auto is_its_own = [&](const Entry& entry) {
        return entry.id == saved.id && entry.host_id == saved.host_id;
    };
    // If it was removed from this very simulation, it is found even under its old host id.
    const bool was_here = std::any_of(entries_.begin(), entries_.end(), is_its_own);
    const Entry* latest = was_here ? nullptr : latest_for(host_id);
    for (Entry& entry : entries_) {
        const bool has_its_name =
            entry.host_id == host_id || (was_here && entry.host_id == saved.host_id);
        const bool is_wanted = entry.is_awaited || entry.id.index == made_up_index;
        if (&entry == latest || is_its_own(entry) || (has_its_name && is_wanted)) {
            entry.host_id = host_id;
            entry.is_awaited = may_await_ = true;
        }
    }
    await_predecessors(host_id);
}

bool AbsentAgents::link_returned() {
    links_.clear();
    if (may_await_) {
        find_returned();
    }
    const bool have_returned = !links_.empty();
    if (have_returned) {
        replace_ids();
    }
    if (added_ - added_at_sweep_ >= entries_between_sweeps()) {
        drop_superseded();
        drop_unknown();
        added_at_sweep_ = added_;
    }
    return have_returned;
}

/// Moves the entries of those that have returned into `links_`.
void AbsentAgents::find_returned() {
    for (const EntitySlot& slot : InsideWorld::slots(world_)) {
        const std::uint64_t host_id = slot.entity.host_id;
        if (host_id == 0 || world_.view().find(slot.id) != nullptr) {
            continue;
        }
        std::erase_if(entries_, [&](const Entry& entry) {
            const bool has_returned = entry.is_awaited && entry.host_id == host_id;
            if (has_returned && !world_.contains(entry.id)) {
                links_.push_back({entry.id, slot.id});
            }
            return has_returned;
        });
    }
    std::sort(links_.begin(), links_.end());
    may_await_ = std::any_of(entries_.begin(), entries_.end(),
                             [](const Entry& entry) { return entry.is_awaited; });
}

/// A `fields` function may change its object only while it reads, so a part that holds one of the
/// ids is written out and read back.
void AbsentAgents::replace_ids() {
    Relinker replacer(links_, Relinker::Mode::replace);
    agents_.for_each([&](AgentState& agent) {
        replacer.has_found = false;
        for_each_part(agent, [&](const Part& /*part*/, PartContents contents) {
            Relinker detector(links_, Relinker::Mode::detect);
            show_ids(contents, detector);
            if (detector.has_found) {
                Translated translated{contents, replacer};
                write_state(contents, bytes_);
                read_state(translated, bytes_).value();
            }
        });
        if (replacer.has_found) {
            for (const Faculty* faculty : agent.data().faculties) {
                faculty->merge_duplicates(agent);
            }
        }
    });
    replacer.visit_holders(world_);
}

/// Of the entries with one host id, only the latest and the awaited ones can ever be linked.
void AbsentAgents::drop_superseded() {
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return std::tie(a.host_id, a.serial, a.id, a.is_awaited) <
               std::tie(b.host_id, b.serial, b.id, b.is_awaited);
    });
    for (std::size_t i = 0; i + 1 < entries_.size(); ++i) {
        if (entries_[i].host_id == entries_[i + 1].host_id && !entries_[i].is_awaited) {
            entries_[i].id = {};
        }
    }
    std::erase_if(entries_, [](const Entry& entry) { return !entry.id; });
}

/// Drops the entries whose ids no agent holds any more.
void AbsentAgents::drop_unknown() {
    links_.clear();
    for (const Entry& entry : entries_) {
        links_.push_back({entry.id, {}});
    }
    std::sort(links_.begin(), links_.end());
    Relinker marker(links_, Relinker::Mode::mark);
    agents_.for_each([&](AgentState& agent) {
        for_each_part(agent, [&](const Part& /*part*/, PartContents contents) {
            show_ids(contents, marker);
        });
    });
    marker.visit_holders(world_);
    std::erase_if(entries_, [&](const Entry& entry) {
        return !std::lower_bound(links_.begin(), links_.end(), Link{entry.id, {}})->to;
    });
}

void AbsentAgents::list_parts(PartVisitor& parts) {
    parts.add_with({.name = "absent agents", .is_minor = true}, [&](Archive& archive) {
        archive(entries_, added_, added_at_sweep_);
        if (archive.is_reading()) {
            may_await_ = true;
        }
    });
}

} // namespace wits::detail
