#include "agent/save/carry_over.hpp"

#include "agent/save/migrations.hpp"

#include <utility>

namespace wits::detail {

Sections write_parts(AgentState& agent, PartScope scope, IdTranslator* ids) {
    Sections parts;
    for_each_part(agent, [&](const Part& part, PartContents contents) {
        if (scope == PartScope::in_simulation || !part.stays_behind) {
            parts.add(write_section(part, contents, ids));
        }
    });
    return parts;
}

void report_misfits(const ReadOutcome& outcome, EntityId agent, const std::string& part,
                    std::vector<LostState>& losses) {
    if (outcome.is_cut) {
        losses.push_back({agent, part, false});
    }
    for (const std::string& field : outcome.dropped_fields) {
        losses.push_back({agent, part, false, field});
    }
}

Result<CarryOver> CarryOver::prepare(Sections parts, const Source& source,
                                     const Archetype& archetype,
                                     const SimulationSettings& settings) {
    Slab hot_slab(settings.host.memory);
    AgentState stand_in(archetype, {}, 0, settings.world.up,
                        {hot_slab, settings.host.memory, settings.host.memory});
    CarryOver carry;
    carry.parts_ = std::move(parts);
    migrate(carry.parts_, {&stand_in.data(), settings.world.up});
    Result<void> tried;
    for_each_part(stand_in, [&](const Part& part, PartContents contents) {
        tried = tried ? carry.try_part(part, contents, source) : tried;
    });
    if (!tried) {
        return tried.error();
    }
    for (const Section& saved : carry.parts_.all()) {
        if (!carry.fitting_.contains(saved.name)) {
            carry.is_whole_ = false;
            if (!saved.is_minor) {
                carry.losses_.push_back({{}, saved.name});
            }
        }
    }
    return carry;
}

Result<void> CarryOver::try_part(const Part& part, PartContents contents, const Source& source) {
    const std::string name = part.full_name();
    if (source.scope == PartScope::alone && part.stays_behind) {
        parts_.remove(name);
    }
    const Section* saved = parts_.find(name);
    if (saved == nullptr) {
        is_whole_ = false;
        return {};
    }
    if (saved->version != part.version || saved->shape != part.shape) {
        return ensure_known_version(*saved, part);
    }
    const ReadOutcome outcome = read_section(*saved, contents, {.is_trusted = source.is_trusted});
    if (outcome.is_read) {
        fitting_.insert(name);
        report_misfits(outcome, {}, name, losses_);
    }
    return {};
}

void CarryOver::apply(AgentState& fresh, IdTranslator* ids, std::vector<LostState>& losses) const {
    for_each_part(fresh, [&](const Part& part, PartContents contents) {
        if (const std::string name = part.full_name(); fitting_.contains(name)) {
            read_section(*parts_.find(name), contents, {.ids = ids, .is_trusted = true});
        }
    });
    for (LostState loss : losses_) {
        loss.agent = fresh.id;
        losses.push_back(std::move(loss));
    }
}

void settle(AgentState& agent, const Arrival& arrival) {
    for (const Faculty* faculty : agent.data().faculties) {
        faculty->settle(agent, arrival);
    }
}

} // namespace wits::detail
