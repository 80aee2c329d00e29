// Saves and snapshots.

#include "c/entry.hpp"

namespace wits::c {
namespace {

/// What the host gives a load.
struct LoadRequest {
    const void* bytes;
    std::size_t length;
    const WitsLoadOptions* options;
    std::size_t size;
};

Result<LoadSettings> load_settings(const Session& session, const LoadRequest& request) {
    const Result<WitsLoadOptions> given = read_optional_struct(request.options, request.size);
    const auto renamings =
        given ? span_of(given->renamings, given->renaming_count, "renamings") : given.error();
    if (!renamings) {
        return renamings.error();
    }
    LoadSettings settings{.archetypes = session.archetypes, .keep_level = given->keeps_level != 0};
    std::map<std::uint64_t, std::uint64_t> new_ids;
    for (const WitsRenaming& renaming : *renamings) {
        new_ids[renaming.saved] = renaming.now;
    }
    if (!new_ids.empty()) {
        settings.map_host_id = [ids = std::move(new_ids)](std::uint64_t saved) {
            const auto found = ids.find(saved);
            return found != ids.end() ? found->second : saved;
        };
    }
    return settings;
}

/// Calls `load(bytes, settings)`, and keeps its losses as the session's warnings.
template <class Load>
Result<LoadReport> load_requested(Session& session, const LoadRequest& request, Load load) {
    const Result<void> present = expect_not_null({{request.bytes, "bytes"}});
    const Result<LoadSettings> settings =
        present ? load_settings(session, request) : present.error();
    if (!settings) {
        return settings.error();
    }
    Result<LoadReport> report =
        load(std::span(static_cast<const std::byte*>(request.bytes), request.length), *settings);
    if (report) {
        session.lent.warnings = losses_text(*report);
    }
    return report;
}

Result<Snapshot*> snapshot_of(Session& session, WitsSnapshot handle) {
    const auto found = session.snapshots.find(handle.bits);
    if (found == session.snapshots.end()) {
        return Error::literal(
            ErrorCode::not_found,
            "the snapshot's handle is null or stale, or is from another simulation");
    }
    return &found->second;
}

} // namespace
} // namespace wits::c

using namespace wits;
using namespace wits::c;

WitsStatus wits_save(WitsSimulation simulation, const void** bytes, size_t* length) {
    return with_session(simulation, [&](Session& session) {
        return lend_bytes(bytes, length, session.lent.save,
                          [&] { return session.simulation->save(); });
    });
}

WitsStatus wits_save_agent(WitsSimulation simulation, WitsEntity agent, const void** bytes,
                           size_t* length) {
    return with_agent(simulation, agent, [&](Session& session, const Agent& found) {
        return lend_bytes(bytes, length, session.lent.agent_save,
                          [&] { return session.simulation->save_agent(found); });
    });
}

WitsStatus wits_load(WitsSimulation simulation, const void* bytes, size_t length) {
    return wits_load_with(simulation, bytes, length, nullptr, 0);
}

WitsStatus wits_load_with(WitsSimulation simulation, const void* bytes, size_t length,
                          const WitsLoadOptions* options, size_t size) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        const Result<LoadReport> report = load_requested(
            session, {bytes, length, options, size}, [&](auto save, const LoadSettings& settings) {
                return session.simulation->load(save, settings);
            });
        return report ? Result<void>() : report.error();
    });
}

WitsStatus wits_load_agent(WitsSimulation simulation, const void* bytes, size_t length,
                           const WitsLoadOptions* options, size_t size, WitsEntity* spawned) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{spawned, "spawned"}}); !present) {
            return present;
        }
        const Result<LoadReport> report = load_requested(
            session, {bytes, length, options, size}, [&](auto save, const LoadSettings& settings) {
                return session.simulation->load_agent(save, settings);
            });
        return report ? write_value(spawned, "spawned", to_c(report->agents.front().id()))
                      : report.error();
    });
}

WitsStatus wits_take_snapshot(WitsSimulation simulation, WitsSnapshot* snapshot) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (auto present = expect_not_null({{snapshot, "snapshot"}}); !present) {
            return present;
        }
        if (snapshot->bits == 0) {
            snapshot->bits = session.snapshots.try_emplace(unique_number()).first->first;
        }
        const Result<Snapshot*> found = snapshot_of(session, *snapshot);
        if (!found) {
            return found.error();
        }
        session.simulation->snapshot_into(**found);
        return {};
    });
}

WitsStatus wits_restore(WitsSimulation simulation, WitsSnapshot snapshot) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        const Result<Snapshot*> found = snapshot_of(session, snapshot);
        return found ? session.simulation->restore(**found) : found.error();
    });
}

WitsStatus wits_free_snapshot(WitsSimulation simulation, WitsSnapshot snapshot) {
    return with_session(simulation, [&](Session& session) -> Result<void> {
        if (const Result<Snapshot*> found = snapshot_of(session, snapshot); !found) {
            return found.error();
        }
        session.snapshots.erase(snapshot.bits);
        return {};
    });
}

WitsStatus wits_get_state_hash(WitsSimulation simulation, uint64_t* hash) {
    return with_session(simulation, [&](Session& session) {
        return write_value(hash, "hash", session.simulation->state_hash());
    });
}
