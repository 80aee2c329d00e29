#include <wits/agent/hash_log.hpp>

#include "agent/simulation/simulation_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

namespace wits {
namespace {

constexpr std::uint32_t hash_log_version = 1;
constexpr std::string_view body_part = "body";

} // namespace

/// Adds the parts that it is shown to the latest record.
class HashLog::Writer final : public detail::PartVisitor {
public:
    explicit Writer(HashLog& log) : log_(log) {}

    EntityId owner;

private:
    void visit(const detail::Part& part, Contents contents) override {
        std::string name = part.full_name();
        std::vector<std::string>& names = log_.names_;
        const auto known = std::find(names.begin(), names.end(), name);
        const auto index = static_cast<std::uint32_t>(known - names.begin());
        if (known == names.end()) {
            names.push_back(std::move(name));
        }
        log_.records_.back().entries.push_back({owner, index, hash_state(contents)});
    }

    HashLog& log_;
};

void HashLog::record(const Simulation& simulation, HostState host) {
    const std::uint64_t tick = simulation.ticks();
    std::erase_if(records_, [&](const Record& each) { return each.tick >= tick; });
    records_.push_back({tick});
    while (records_.size() > std::max<std::size_t>(capacity_, 1)) {
        records_.erase(records_.begin());
    }

    detail::SimulationState& state = simulation.state();
    Writer writer(*this);
    state.list_parts(writer);
    writer.add({"host"}, host);
    state.world.view().for_each([&](EntityId id, Entity body) {
        writer.owner = id;
        writer.add({body_part}, body);
    });
    for (const detail::Owned<detail::AgentState>& agent : state.agents.slots()) {
        if (agent) {
            Tag kind(agent->archetype.name());
            writer.owner = agent->id;
            writer.add({"archetype"}, kind);
            agent->list_parts(writer);
        }
    }
}

void HashLog::fields(Archive& archive) {
    std::uint32_t version = hash_log_version;
    archive(version);
    if (version != hash_log_version) {
        archive.reject();
        return;
    }
    archive(names_, records_);
    const auto is_nameless = [&](const Entry& entry) { return entry.name >= names_.size(); };
    const auto is_damaged = [&](const Record& record) {
        return std::any_of(record.entries.begin(), record.entries.end(), is_nameless);
    };
    if (archive.is_reading() && std::any_of(records_.begin(), records_.end(), is_damaged)) {
        records_.clear();
        archive.reject();
    }
}

/// A part that only one of them has differs too.
Divergence HashLog::compare(const Record& own, const HashLog& other, const Record& theirs) const {
    // Bodies sort first, since they are the inputs of the tick.
    using Place = std::tuple<bool, EntityId, std::string_view>;
    std::map<Place, std::uint64_t> differing;
    const auto take = [&](const HashLog& log, const Record& record) {
        for (const Entry& entry : record.entries) {
            const std::string& name = log.names_[entry.name];
            const auto [place, is_new] =
                differing.try_emplace({name != body_part, entry.entity, name}, entry.hash);
            if (!is_new && place->second == entry.hash) {
                differing.erase(place);
            }
        }
    };
    take(*this, own);
    take(other, theirs);

    Divergence found{.tick = own.tick};
    for (const auto& [place, hash] : differing) {
        const auto& [is_no_body, entity, name] = place;
        if (!entity) {
            found.shared_parts.emplace_back(name);
        } else if (!found.entity || found.entity == entity) {
            found.entity = entity;
            found.parts.emplace_back(name);
        }
    }
    return found;
}

Result<std::optional<Divergence>> first_divergence(const HashLog& a, const HashLog& b) {
    bool have_overlap = false;
    auto theirs = b.records_.begin();
    for (const HashLog::Record& own : a.records_) {
        theirs = std::find_if(theirs, b.records_.end(),
                              [&](const HashLog::Record& each) { return each.tick >= own.tick; });
        if (theirs == b.records_.end() || theirs->tick != own.tick) {
            continue;
        }
        const bool is_first = !std::exchange(have_overlap, true);
        if (a.names_ == b.names_ && hash_state(own) == hash_state(*theirs)) {
            continue;
        }
        Divergence found = a.compare(own, b, *theirs);
        found.may_be_earlier = is_first;
        if (!found.parts.empty() || !found.shared_parts.empty()) {
            return std::optional(std::move(found));
        }
    }
    if (!have_overlap) {
        return Error::literal(ErrorCode::not_found,
                              "the logs have no tick in common; record both runs on the same "
                              "ticks, or raise the capacity of the HashLog");
    }
    return std::optional<Divergence>();
}

std::string to_string(const Divergence& divergence) {
    std::string text =
        fmt::format("tick {}{}", divergence.tick, divergence.may_be_earlier ? " or earlier" : "");
    if (divergence.entity) {
        text += fmt::format(", entity {}: {}", divergence.entity.index,
                            fmt::join(divergence.parts, ", "));
    }
    if (!divergence.shared_parts.empty()) {
        text += fmt::format("; shared: {}", fmt::join(divergence.shared_parts, ", "));
    }
    return text;
}

Result<std::optional<Divergence>> find_hidden_state(Simulation& simulation, std::size_t ticks,
                                                    const std::function<void()>& play,
                                                    HostState host) {
    if (ticks == 0 || !play) {
        return detail::invalid(
            "find_hidden_state needs a tick or more, and a function to play one");
    }
    const auto run = [&] {
        HashLog log(ticks);
        for (std::size_t tick = 0; tick < ticks; ++tick) {
            play();
            log.record(simulation, host);
        }
        return log;
    };
    const Snapshot start = simulation.snapshot(host);
    const HashLog first = run();
    if (const Result<void> restored = simulation.restore(start, host); !restored) {
        return restored.error();
    }
    return first_divergence(first, run());
}

} // namespace wits
