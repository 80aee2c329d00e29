#include "support/minds.hpp"
#include "support/walks.hpp"

#include <wits/io/save_file.hpp>

#include <filesystem>

using namespace wits;
using namespace wits::tasks;
using namespace testing;

namespace {

/// Writes its enters and exits into the string that is its agent's host.
struct Logged {
    static void enter(AgentContext& self, Step& /*step*/) { *self.host<std::string>() += "enter "; }
    static TaskStatus tick(AgentContext& /*self*/, Step& /*step*/) { return TaskStatus::running; }
    static void exit(AgentContext& self, Step& /*step*/, ExitReason /*reason*/) {
        *self.host<std::string>() += "exit ";
    }
};

ArchetypeBuilder watcher(const BlackboardLayout& layout = {}) {
    return ArchetypeBuilder("watcher")
        .sight({.range = 9})
        .blackboard(layout)
        .behavior(bt::wait(99));
}

std::vector<std::string> parts_lost(const LoadReport& report) {
    std::vector<std::string> parts;
    parts.reserve(report.losses.size());
    for (const LostState& loss : report.losses) {
        parts.push_back(loss.part + (loss.is_reset ? "" : " (cut)"));
    }
    std::sort(parts.begin(), parts.end());
    return parts;
}

struct Tally {
    std::int32_t points = 0;
    void fields(Archive& archive) { archive(points); }
};

} // namespace

TEST_CASE("a wait that is saved after 1 s of 3 ends 2 s after the load", "[saves]") {
    const auto kind = ArchetypeBuilder().behavior(
        bt::sequence(emit("first"), bt::wait(3), emit("done"), bt::wait(99)));
    Stage stage;
    stage.spawn(kind);
    stage.run(1);
    Tally score{7};
    const SaveData save = stage.sim.save(score).value();

    Stage fresh({.seed = 99, .paths = {.searches = GENERATE(2U, 5U)}});
    Tally loaded;
    const std::array archetypes{*kind.build()};
    REQUIRE(fresh.sim.load(save, {archetypes}, loaded));
    REQUIRE(fresh.run_until("done", 9));
    CHECK(fresh.sim.now() == Approx(3));
    CHECK(fresh.count("first") == 0);
    CHECK(loaded.points == 7);
}

TEST_CASE("a save that is cut, corrupt, newer or foreign is refused, and changes nothing",
          "[saves]") {
    Stage stage;
    const Agent agent = stage.spawn(watcher());
    stage.tick();
    Tally score{1};
    const SaveData save = stage.sim.save(score).value();
    stage.run(1);
    score.points = 2;
    const std::uint64_t before = stage.sim.state_hash(score);

    for (std::size_t i = 0; i < save.size(); ++i) {
        REQUIRE(has(message_of(stage.sim.load(std::span(save).first(i), {}, score)), "cut short"));
        SaveData flipped = save;
        flipped[i] ^= std::byte{0x10};
        REQUIRE_FALSE(stage.sim.load(flipped, {}, score));
    }
    SaveData newer = save;
    newer[8] = std::byte{3};
    CHECK_ERROR(stage.sim.load(newer, {}, score), "has version 3");
    CHECK_ERROR(stage.sim.load(save), "the host's state does not match");
    CHECK_ERROR(stage.sim.load_agent(save), "use Simulation::load");
    CHECK_ERROR(stage.sim.load(stage.sim.save_agent(agent).value()), "use Simulation::load_agent");
    CHECK_ERROR(Simulation().load(save, {}, score), "needs the archetype 'watcher'");
    CHECK_ERROR(Simulation({.world = {.up = UpAxis::y}}).load(save, {}, score), "another up axis");
    CHECK(stage.sim.state_hash(score) == before);

    stage.spawn(watcher());
    CHECK_ERROR(stage.sim.save(), "two archetypes are named 'watcher'");
}

TEST_CASE("a save does not depend on the order in which values were declared", "[saves]") {
    const auto save_with = [](std::string_view first, std::string_view second) {
        BlackboardLayout layout;
        layout.add<std::uint64_t>(first, first.size());
        layout.add<std::uint64_t>(second, second.size());
        Stage stage;
        stage.spawn(watcher(layout));
        return stage.sim.save().value();
    };
    CHECK(save_with("health", "ammo") == save_with("ammo", "health"));
}

TEST_CASE("state carries over by name to a patched archetype, which says what was lost",
          "[saves]") {
    BlackboardLayout old_layout;
    const auto old_health = old_layout.add("health", 1.0F);
    old_layout.add("ammo", 5.0F);
    old_layout.add("gone", true);
    const SpeciesDescription species = learner();
    Stage stage;
    const Agent agent = stage.spawn(watcher(old_layout).motives(species.motives).learning());
    const EntityId earlier = stage.add({3, 0, 0}, {"thief"});
    stage.tick();
    stage.sim.world().move(earlier, {-3, 0, 0});
    const EntityId later = stage.add({4, 0, 0}, {"thief"});
    stage.run(1);
    agent.set(old_health, 0.25F);
    try_out(*agent.mind(), "eat", {"bread"}, -0.25F, 0.5F);
    agent.mind()->reflect();
    agent.mind()->set_level("hunger", 0.75F);

    BlackboardLayout layout;
    const auto ammo = layout.add<std::int32_t>("ammo", 9);
    const auto health = layout.add("health", 1.0F);
    const std::array patched{
        *watcher(layout)
             .memory({.tracks = 1})
             .hearing({.radius = 5})
             .movement({.speed = 2})
             .motives({{.name = "thirst", .level = 0.1F}, {.name = "hunger", .weight = 3}})
             .learning()
             .behavior(errand({0, 2, 0}))
             .build()};
    const bool is_reload = GENERATE(false, true);
    const LoadReport report = (is_reload ? stage.sim.reload(patched[0])
                                         : stage.sim.load(stage.sim.save().value(), {patched}))
                                  .value();
    std::vector<std::string> expected_losses{"blackboard/ammo", "blackboard/gone", "decider",
                                             "mind (cut)", "tracks (cut)"};
    std::erase(expected_losses, is_reload ? "decider" : "");
    CHECK(parts_lost(report) == expected_losses);
    CHECK(report.agents == std::vector{agent});

    CHECK(agent.get(health) == 0.25F);
    CHECK(agent.get(ammo) == 9);
    REQUIRE(agent.tracks().size() == 1);
    CHECK(agent.tracks()[0].id == later);
    CHECK(agent.mind()->level("hunger") == 0.75F);
    CHECK(agent.mind()->weight("hunger") == 3);
    CHECK(agent.mind()->level("thirst") == 0.1F);
    CHECK(expected(*agent.mind(), "eat", {"bread"}, "hunger").change == -0.25F);
    CHECK(expected(*agent.mind(), "eat", {"bread"}, "thirst").basis == Basis::nothing);
    if (is_reload) {
        agent.stop().value(); // It has kept its place, which is after its errand.
    }
    REQUIRE(agent.update(stage.dt));
    CHECK(stage.run_until("done", 3));
}

TEST_CASE("a reload exits the old leaf once, and a load calls nothing", "[saves]") {
    std::string log;
    Stage stage;
    const auto kind = ArchetypeBuilder("sentry").behavior(make_task("watch", Logged{}));
    const Agent agent = stage.spawn(kind, {}, &log);
    const Agent other = stage.spawn(watcher());
    agent.set_tracing(true);
    stage.run(1);
    const auto host_of = [&](const Entity& /*body*/) -> void* { return &log; };
    REQUIRE(stage.sim.load(stage.sim.save().value(), {.host_of = host_of}));
    stage.tick();
    CHECK(log == "enter ");

    const std::uint64_t others_state = other.state_hash();
    REQUIRE(stage.sim.reload(
        *ArchetypeBuilder("sentry").behavior(bt::sequence(emit("new"), bt::wait(9))).build()));
    CHECK(other.state_hash() == others_state);
    stage.tick();
    CHECK(log == "enter exit ");
    CHECK(stage.count("new") == 1);
    CHECK(has(to_string(agent.explain()), "success"));
}

TEST_CASE("a reload in mid-search may take away the agent's movement", "[saves]") {
    Stage stage({.budgets = {.paths = 1}});
    stage.sim.world().set_grid(grid_from({"..@..", "..@..", "....."}));
    stage.spawn(walker(errand({4.5F, 0.5F, 0})).avoidance().learned_map().sight({.range = 9}),
                {.position = {0.5F, 0.5F, 0}});
    stage.run(2 * stage.dt);
    const bool walks = GENERATE(false, true);
    REQUIRE(stage.sim.reload(
        *(walks ? walker(errand({4.5F, 0.5F, 0})) : ArchetypeBuilder("walker")).build()));
    CHECK(stage.run_until("done", 9) == walks);
}

TEST_CASE("what was asked for may no longer fit after a load", "[saves]") {
    const ArchetypeBuilder gossip =
        ArchetypeBuilder("gossip").sight({.range = 9}).talk({.range = 9});
    Stage stage;
    stage.spawn(watcher().talk({.range = 9}), {.position = {1, 0, 0}});
    const Agent speaker = stage.spawn(ArchetypeBuilder(gossip).behavior(talk_to()));
    stage.tick();
    for (int i = 0; i < 3; ++i) {
        stage.sim.world().leave_scent({});
    }

    Stage cramped({.world = {.max_scents = 1}});
    const std::array kinds{*watcher().talk({.range = 9}).build(),
                           *ArchetypeBuilder("gossip").build()};
    REQUIRE(cramped.sim.load(stage.sim.save().value(), {kinds}));
    cramped.tick();
    CHECK(cramped.sim.find(speaker.id()).tracks().empty());
}

TEST_CASE("a save holds a spawn that is waiting, and takes the host's new ids", "[saves]") {
    const Archetype child = *watcher().build();
    const auto breed = [child](AgentContext& self) { self.request_spawn(child, {.host_id = 3}); };
    Stage stage;
    const Agent parent = stage.spawn(
        ArchetypeBuilder("parent").sight({.range = 5}).behavior(bt::sequence(breed, bt::wait(9))),
        {.host_id = 1});
    stage.sim.world().add({.position = {2, 0, 0}, .host_id = 2}).value();
    stage.tick();
    const SaveData save = stage.sim.save().value();
    CHECK_ERROR(stage.sim.load(save), "needs the archetype 'watcher'");

    REQUIRE(
        stage.sim.load(save, {std::span(&child, 1), [](std::uint64_t id) { return id + 100; }}));
    CHECK(parent.tracks()[0].entity.host_id == 102);
    stage.tick();
    REQUIRE(stage.sim.agents().size() == 2);
    CHECK(stage.sim.world().find(parent.id())->host_id == 101);
    CHECK(stage.sim.world().find(stage.sim.agents()[1].id())->host_id == 103);
}

TEST_CASE("one agent streams into another world, and knows things by the host's ids", "[saves]") {
    BlackboardLayout layout;
    const auto rival = layout.add<EntityId>("rival");
    const std::array kinds{*watcher(layout).movement({.speed = 1}).learned_map().build()};
    const Grid grid = grid_from({"....@", "....."});
    Stage here;
    here.sim.world().set_grid(grid);
    const Agent agent = *here.sim.spawn(kinds[0], {.position = {0.5F, 0.5F, 0}, .host_id = 1});
    agent.set(rival, *here.sim.world().add(
                         {.position = {2.5F, 0.5F, 0}, .tags = {"thief"}, .host_id = 2}));
    here.sim.world().add({.position = {3.5F, 0.5F, 0}, .tags = {"cat"}}).value();
    here.run(1);
    const SaveData save = here.sim.save_agent(agent).value();

    Stage there;
    there.sim.world().set_grid(*Grid::build(1, 1));
    there.sim.world().set_grid(grid);
    for (int i = 0; i < 4; ++i) {
        there.add({-9, 0, 0}, {"stranger"}); // These take the ids that it knew.
    }
    const EntityId thief = *there.sim.world().add({.position = {-9, 0, 0}, .host_id = 12});
    const LoadReport report =
        there.sim.load_agent(save, {kinds, [](std::uint64_t id) { return id + 10; }}).value();
    CHECK(report.losses.empty());
    const Agent moved = report.agents.at(0);
    CHECK(there.sim.world().find(moved.id())->host_id == 11);
    CHECK(moved.get(rival) == thief);
    there.sim.publish(0);
    CHECK_FALSE(moved.known_map()->is_walkable({4, 0}));
    there.tick();
    REQUIRE(moved.tracks().size() == 2);
    for (const Track& track : moved.tracks()) {
        CHECK((track.entity.tags.contains("thief") ? track.id == thief
                                                   : !there.sim.world().contains(track.id)));
    }
    CHECK(moved.now() == Approx(1 + there.dt));
}

TEST_CASE("after a reload, tasks spawn the new archetype and queued events still come", "[saves]") {
    const Archetype old_child = *watcher().build();
    const auto breed = [old_child](AgentContext& self) { self.request_spawn(old_child, {}); };
    const auto nest = ArchetypeBuilder("nest").behavior(bt::sequence(happened("spring"), breed));
    Stage stage;
    const Agent parent = stage.spawn(nest);
    stage.sim.world().remove(stage.sim.spawn(old_child, {})->id());
    REQUIRE(parent.send({"spring"}));
    const Archetype new_child = *watcher().build();
    REQUIRE(stage.sim.reload(new_child));
    REQUIRE(stage.sim.reload(*nest.build()));
    stage.run(1);
    REQUIRE(stage.sim.agents().size() == 2);
    CHECK(*stage.sim.agents()[1].archetype() == new_child);
    CHECK(stage.sim.save());
}

TEST_CASE("a restore and a load decide which archetype of a name tasks spawn", "[saves]") {
    const Archetype captured = *watcher().build();
    const Archetype reloaded = *watcher().build();
    const Archetype given = *watcher().build();
    const auto breed = [captured](AgentContext& self) { self.request_spawn(captured, {}); };
    Stage stage;
    stage.spawn(ArchetypeBuilder("nest").behavior(bt::sequence(breed, bt::wait(99))));
    const auto next_child = [&] {
        stage.run(2 * stage.dt);
        REQUIRE(stage.sim.agents().size() == 2);
        return *stage.sim.agents()[1].archetype();
    };
    const SaveData save = stage.sim.save().value();
    const Snapshot before = stage.sim.snapshot();
    REQUIRE(stage.sim.reload(reloaded));
    const Snapshot after = stage.sim.snapshot();

    REQUIRE(stage.sim.restore(before));
    CHECK(next_child() == captured);
    REQUIRE(stage.sim.restore(after));
    CHECK(next_child() == reloaded);
    REQUIRE(stage.sim.load(save));
    CHECK(next_child() == reloaded);
    REQUIRE(stage.sim.load(save, {std::span(&given, 1)}));
    CHECK(next_child() == given);
}

TEST_CASE("larger capacities lose nothing, and an agent with no sight sees nothing", "[saves]") {
    Stage stage;
    const auto kind = watcher().awareness().coordination();
    const Agent agent = stage.spawn(kind);
    stage.add({1, 0, 0}, {"thief"});
    stage.run(5);
    const std::array roomier{
        *ArchetypeBuilder(kind).memory({.tracks = 32}).coordination({.messages = 20}).build()};
    CHECK(stage.sim.load(stage.sim.save().value(), {roomier}).value().losses.empty());
    REQUIRE(agent.tracks().size() == 1);
    REQUIRE(agent.tracks()[0].visible);
    REQUIRE(stage.sim.reload(*ArchetypeBuilder("watcher").memory({}).build()));
    CHECK_FALSE(agent.tracks()[0].visible);
}

TEST_CASE("an agent that streams into a younger world takes its news, and its grid", "[saves]") {
    const std::array kinds{*walker(bt::wait(99)).memory({}).learned_map().build()};
    Stage here;
    here.sim.world().set_grid(*Grid::build(4, 4));
    const Agent agent = *here.sim.spawn(kinds[0], {});
    here.run(5);
    agent.tell(*here.sim.world().add({.position = {50, 0, 0}, .host_id = 2}));

    Stage there;
    there.sim.world().set_grid(*Grid::build(4, 4, {.origin = {100, 0, 0}}));
    const EntityId thief = *there.sim.world().add({.position = {90, 0, 0}, .host_id = 2});
    const LoadReport report =
        there.sim.load_agent(here.sim.save_agent(agent).value(), {kinds}).value();
    CHECK(parts_lost(report) == std::vector<std::string>{"learned map"});
    there.run(1);
    const Agent moved = report.agents.at(0);
    moved.tell(thief);
    REQUIRE(moved.tracks().size() == 1);
    CHECK(moved.tracks()[0].entity.position.x == 90);
    CHECK(moved.known_map()->settings().origin.x == 100);
}

TEST_CASE("a save that cannot be written leaves the earlier one whole", "[io]") {
    const auto folder = std::filesystem::current_path() / "saves";
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    const std::string path = (folder / "slot.sav").string();
    const SaveData first = Simulation({.seed = 1}).save().value();
    REQUIRE(write_save(Simulation().save().value(), path));
    REQUIRE(write_save(first, path));
    CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 1);

    std::filesystem::create_directory(path + ".part");
    CHECK_ERROR(write_save(Simulation().save().value(), path), "cannot be written");
    CHECK(read_save(path).value() == first);
    std::filesystem::remove_all(folder);
}
