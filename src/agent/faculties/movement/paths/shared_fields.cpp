#include "agent/faculties/movement/paths/shared_fields.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

SharedFields::SharedFields(std::size_t count, std::pmr::memory_resource* memory)
    : entries_(memory) {
    entries_.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        entries_.push_back({RouteField(memory)});
    }
}

void SharedFields::reserve(const RouteGround& ground) {
    for (Entry& entry : entries_) {
        entry.field.reserve(ground);
    }
}

void SharedFields::drop_old(std::uint64_t replaced_at, std::uint64_t tick) {
    constexpr std::uint64_t ticks_kept = 600;
    for (Entry& entry : entries_) {
        entry.grown = 0;
        if (entry.revision < replaced_at || tick - entry.used_at > ticks_kept) {
            entry.key.reset();
        }
    }
}

SharedFields::Entry* SharedFields::find(const PathAsker& asker, const RouteQuery& query,
                                        std::uint64_t revision, std::uint64_t tick) {
    const Entry::Key key{query.to.area, asker.ground.network.kind_hash(),
                         hash_state(query.dangers)};
    const auto rank = [&](const Entry& entry) {
        const bool fits = entry.key == key && entry.revision >= revision;
        return std::tuple(!fits, entry.key && entry.used_at == tick, entry.key != key,
                          entry.key ? entry.used_at : 0);
    };
    Entry& best =
        *std::min_element(entries_.begin(), entries_.end(),
                          [&](const Entry& a, const Entry& b) { return rank(a) < rank(b); });
    if (best.key != key || best.revision < revision) {
        if (best.key && best.used_at == tick) {
            return nullptr;
        }
        best.field.start(asker.ground, query.to, query.dangers);
        best.key = key;
        best.revision = asker.level.revision;
    }
    best.used_at = tick;
    return &best;
}

bool SharedFields::serve(PathRound& round, std::uint32_t agent, std::size_t most_each,
                         std::size_t end) {
    const PathAsker asker = round.asker_for(agent);
    std::optional<PathTask> task = round.task_or_refuse(asker);
    if (!task) {
        return true;
    }
    const RouteQuery& query = task->query;
    Entry* shared = query.to ? find(asker, query, asker.navigator.course().request().revision,
                                    round.world.view().ticks())
                             : nullptr;
    if (shared == nullptr) {
        return false;
    }
    RouteField& field = shared->field;
    while (round.work < end && shared->grown < most_each && !field.covers(query.from) &&
           !field.is_complete()) {
        const std::size_t grown =
            field.advance(asker.ground, std::min<std::size_t>(end - round.work, 64));
        shared->grown += grown;
        round.work += std::max<std::size_t>(grown, 1);
    }
    if (!field.covers(query.from)) {
        return !field.is_complete();
    }
    field.trace(asker.ground, query.from, query.to, round.delivery.route);
    round.work += 1 + round.delivery.route.gates.size() / 8;
    task->plan.searched = shared->revision;
    round.deliver(asker, *task, true);
    return true;
}

const RouteField* SharedFields::latest_for(AreaId goal, const Network::Kind& kind) const {
    const Entry* latest = nullptr;
    for (const Entry& entry : entries_) {
        const bool fits =
            entry.key && entry.key->goal == goal && entry.key->kind == hash_state(kind);
        if (fits && (latest == nullptr || entry.used_at > latest->used_at)) {
            latest = &entry;
        }
    }
    return latest != nullptr ? &latest->field : nullptr;
}

void SharedFields::fields(Archive& archive) {
    for (Entry& entry : entries_) {
        archive(entry.key);
        if (entry.key) {
            archive(entry.field, entry.revision, entry.used_at);
        }
    }
}

} // namespace wits::detail
