// Agents leave a simulation and come back, and still know each other by their host ids.

#include "support/counting_memory.hpp"
#include "support/stage.hpp"

#include <wits/decide/utility.hpp>

#include <map>

using namespace wits;
using namespace testing;

namespace {

/// Villagers with the host ids 1 and up. Each follows the next, and bears a grudge against it.
struct Hamlet : Stage {
    explicit Hamlet(std::uint64_t count, const SimulationSettings& settings = {})
        : Stage(settings) {
        for (std::uint64_t host_id = 1; host_id <= count; ++host_id) {
            arrive(host_id);
        }
        for (std::uint64_t host_id = 1; host_id <= count; ++host_id) {
            const EntityId next = villager(host_id % count + 1).id();
            villager(host_id).set(leader, next).value();
            villager(host_id).set_feeling({.emotion = Emotion::negative, .object = next}).value();
        }
        tick();
    }

    Agent arrive(std::uint64_t host_id) {
        const Entity body{.position = {host_id % 7, host_id % 3, 0}, .host_id = host_id};
        ids[host_id] = sim.spawn(kinds[0], body).value().id();
        return villager(host_id);
    }

    /// It is not alive while it is streamed out.
    Agent villager(std::uint64_t host_id) const { return sim.find(ids.at(host_id)); }

    SaveData stream_out(std::uint64_t host_id) {
        SaveData save = sim.save_agent(villager(host_id)).value();
        sim.remove(villager(host_id)).value();
        return save;
    }

    /// The host may add a number to all its ids.
    void stream_in(const SaveData& save, std::uint64_t shift = 0) {
        const LoadReport report =
            sim.load_agent(save, {kinds, [=](std::uint64_t id) { return id + shift; }}).value();
        REQUIRE(report.losses.empty());
        ids[report.agents[0].body()->host_id] = report.agents[0].id();
    }

    /// Whether it follows the other, and has one track of it, which shows the grudge.
    bool knows(std::uint64_t one, std::uint64_t other) const {
        const std::span<const Track> tracks = villager(one).tracks();
        const auto is_of_other = [&](const Track& track) { return track.id == ids.at(other); };
        const auto track = std::find_if(tracks.begin(), tracks.end(), is_of_other);
        return villager(one).get(leader) == ids.at(other) &&
               std::count_if(tracks.begin(), tracks.end(), is_of_other) == 1 &&
               track->emotion == Emotion::negative && track->first_seen < 1;
    }

    std::map<std::uint64_t, EntityId> ids; ///< By host id.
    BlackboardLayout layout;
    Key<EntityId> leader = layout.add<EntityId>("leader");
    std::array<Archetype, 1> kinds{*ArchetypeBuilder("villager")
                                        .sight({.range = 30, .field_of_view = degrees(360)})
                                        .memory({.track_duration = 1e6F})
                                        .feelings({})
                                        .reaction_time(0.05F)
                                        .blackboard(layout)
                                        .build()};
};

} // namespace

TEST_CASE("agents that stream out and in, in any order, still know each other", "[saves]") {
    constexpr std::uint64_t count = 5;
    Random random(GENERATE(range(0U, 12U)));
    auto hamlet = std::make_unique<Hamlet>(count);
    hamlet->run(2);
    std::map<std::uint64_t, SaveData> away;
    for (int round = 0; round < 80; ++round) {
        CAPTURE(round);
        const std::uint64_t host_id = 1 + random.below(count);
        if (const auto saved = away.find(host_id); saved != away.end()) {
            hamlet->stream_in(saved->second);
            away.erase(saved);
        } else {
            away[host_id] = hamlet->stream_out(host_id);
        }
        if (random.chance(0.3F)) {
            hamlet->add({99, 0, 0}, {"crate"}); // It takes a slot that a villager had.
        }
        if (random.chance(0.1F)) { // The player saves, quits, and comes back.
            auto next = std::make_unique<Hamlet>(count);
            REQUIRE(next->sim.load(hamlet->sim.save().value()));
            next->ids = hamlet->ids;
            hamlet = std::move(next);
        }
        if (random.chance(0.5F)) {
            continue;
        }
        hamlet->tick();
        for (std::uint64_t one = 1; one <= count; ++one) {
            const std::uint64_t other = one % count + 1;
            CAPTURE(one);
            if (!away.contains(one)) {
                const Agent agent = hamlet->villager(one);
                REQUIRE(agent.tracks().size() == count - 1);
                REQUIRE((away.contains(other)
                             ? !hamlet->sim.world().contains(agent.get(hamlet->leader))
                             : hamlet->knows(one, other)));
            }
        }
    }
}

TEST_CASE("agents find each other in another simulation, and under new host ids", "[saves]") {
    Hamlet here(2);
    here.run(2);
    Hamlet there(0);
    Hamlet& target = GENERATE(false, true) ? here : there;
    const std::array saves{here.stream_out(1), here.stream_out(2)};
    target.stream_in(saves[1], 100);
    target.run(1);
    target.stream_in(saves[0], 100);
    target.tick();
    CHECK(target.knows(101, 102));
    CHECK(target.knows(102, 101));
}

TEST_CASE("one that stays knows another that comes back, however it was removed", "[saves]") {
    Hamlet hamlet(2);
    hamlet.run(2);
    const SaveData save = hamlet.sim.save_agent(hamlet.villager(2)).value();
    REQUIRE((GENERATE(false, true) ? hamlet.sim.remove(hamlet.villager(2))
                                   : hamlet.sim.world().remove(hamlet.ids[2])));
    if (GENERATE(false, true)) {
        hamlet.stream_in(hamlet.stream_out(1));
    }
    const std::uint64_t shift = GENERATE(0U, 100U);
    const auto only_its_own = [&](std::uint64_t id) { return id == 2 ? id + shift : id; };
    hamlet.tick();
    hamlet.ids[2] =
        hamlet.sim.load_agent(save, {hamlet.kinds, only_its_own}).value().agents[0].id();
    hamlet.tick();
    CHECK(hamlet.knows(1, 2));
}

TEST_CASE("a stranger that is given the host id of a dead agent inherits nothing", "[saves]") {
    Hamlet hamlet(2);
    REQUIRE(hamlet.sim.remove(hamlet.villager(2)));
    hamlet.arrive(2);
    hamlet.tick();
    CHECK(hamlet.villager(1).get(hamlet.leader) != hamlet.ids[2]);

    hamlet.stream_in(hamlet.stream_out(2));
    hamlet.tick();
    hamlet.stream_in(hamlet.stream_out(1));
    hamlet.tick();
    CHECK(hamlet.villager(1).get(hamlet.leader) != hamlet.ids[2]);
}

TEST_CASE("a thing that is added after the agent that knows it is recognized too", "[saves]") {
    Hamlet here(1);
    here.villager(1).set(here.leader, *here.sim.world().add({.host_id = 50})).value();
    Hamlet there(0);
    there.stream_in(here.stream_out(1));
    there.run(1);
    const EntityId chest = *there.sim.world().add({.host_id = 50});
    there.tick();
    CHECK(there.villager(1).get(there.leader) == chest);
}

TEST_CASE("a task goes on with a target that has been streamed out and in", "[saves]") {
    Hamlet hamlet(1);
    const auto visit = bt::sequence(tasks::emit("set out"), tasks::move_to_target({.reach = 1}),
                                    tasks::emit("met"), bt::wait(99));
    hamlet.spawn(
        walker(utility::choose(utility::option("visit", visit).for_each(inputs::each_in_sight())))
            .sight({.range = 30}),
        {.position = {-9, 1, 0}});
    hamlet.run(1);
    hamlet.stream_in(hamlet.stream_out(1));
    REQUIRE(hamlet.run_until("met", 9));
    CHECK(hamlet.count("set out") == 1);
    CHECK(std::any_of(hamlet.events.begin(), hamlet.events.end(), [&](const Event& event) {
        return event.kind == Tag("met") && event.subject == hamlet.ids[1];
    }));
}

TEST_CASE("endless deaths take no more memory, and one who is away is not forgotten", "[saves]") {
    CountingMemory memory;
    Hamlet hamlet(2, {.host = {.memory = &memory}});
    hamlet.run(2);
    const SaveData save = hamlet.stream_out(2);
    const Archetype fly = *ArchetypeBuilder("fly").build();
    std::uint64_t host_id = 1000;
    const auto let_flies_die = [&] {
        for (int i = 0; i < 500; ++i) {
            const Agent agent =
                *hamlet.sim.spawn(fly, {.position = {99, 0, 0}, .host_id = ++host_id});
            hamlet.tick();
            hamlet.sim.remove(agent).value();
        }
        return memory.bytes_held;
    };
    const std::size_t settled = let_flies_die();
    CHECK(let_flies_die() == settled);
    hamlet.stream_in(save);
    hamlet.tick();
    CHECK(hamlet.knows(1, 2));
}

TEST_CASE("a rollback also takes back who is known to be away", "[saves]") {
    Hamlet hamlet(2);
    hamlet.run(2);
    const SaveData save = hamlet.stream_out(2);
    const Snapshot while_away = hamlet.sim.snapshot();
    const auto come_back = [&] {
        hamlet.stream_in(save);
        hamlet.tick();
        REQUIRE(hamlet.knows(1, 2));
        return hamlet.sim.state_hash();
    };
    const std::uint64_t first = come_back();
    REQUIRE(hamlet.sim.restore(while_away));
    CHECK(come_back() == first);
}

TEST_CASE("what the host says of an agent in the frame of its return joins what was known",
          "[saves]") {
    Hamlet hamlet(2);
    hamlet.run(2);
    hamlet.stream_in(hamlet.stream_out(2));
    const Agent one = hamlet.villager(1);
    REQUIRE(one.tell(hamlet.ids[2]));
    REQUIRE(one.set_feeling({.emotion = Emotion::positive, .object = hamlet.ids[2]}));
    hamlet.run(0.5F);
    REQUIRE(one.tracks().size() == 1);
    CHECK(one.tracks()[0].emotion == Emotion::positive);
    CHECK(one.tracks()[0].first_seen < 1);
    CHECK(one.foci().size() == 1);
}

TEST_CASE("a thing that takes a dead agent's host id is not that agent to one who saw it go",
          "[saves]") {
    Hamlet hamlet(2);
    REQUIRE(hamlet.sim.remove(hamlet.villager(2)));
    hamlet.tick();
    const SaveData save = hamlet.stream_out(1);
    const bool is_added_first = GENERATE(false, true);
    if (is_added_first) {
        hamlet.sim.world().add({.host_id = 2}).value();
    }
    hamlet.stream_in(save);
    if (!is_added_first) {
        hamlet.sim.world().add({.host_id = 2}).value();
    }
    hamlet.tick();
    CHECK_FALSE(hamlet.sim.world().contains(hamlet.villager(1).get(hamlet.leader)));
}

TEST_CASE("a plain entity can stand in for an agent while that is away", "[saves]") {
    Hamlet hamlet(2);
    hamlet.run(2);
    const bool has_seen_it_go = GENERATE(false, true);
    const SaveData early = hamlet.sim.save_agent(hamlet.villager(1)).value();
    const SaveData away = hamlet.stream_out(2);
    const SaveData late = hamlet.stream_out(1);
    const EntityId stand_in = *hamlet.sim.world().add({.position = {2, 2, 0}, .host_id = 2});
    hamlet.stream_in(has_seen_it_go ? late : early);
    hamlet.run(1);
    hamlet.stream_in(away);
    REQUIRE(hamlet.sim.world().remove(stand_in));
    hamlet.run(0.5F);
    CHECK(hamlet.knows(1, 2));
}

TEST_CASE("an agent that was away during a reload comes back with the new archetype", "[saves]") {
    Hamlet hamlet(2);
    const SaveData save = hamlet.stream_out(2);
    const Archetype patched = *ArchetypeBuilder("villager").build();
    REQUIRE(hamlet.sim.reload(patched));
    CHECK(*hamlet.sim.load_agent(save, {hamlet.kinds}).value().agents[0].archetype() == patched);
    CHECK(hamlet.sim.save());
}
