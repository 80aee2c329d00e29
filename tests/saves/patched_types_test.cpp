// A game changes its own saved types in a patch, and loads a save from before it.

#include "support/market.hpp"
#include "support/stage.hpp"

#include <wits/io/save_file.hpp>

#include <functional>

using namespace wits;
using namespace testing;

namespace {

// NOLINTBEGIN(performance-enum-size): they have the size of a Tag, to be mistaken for one.
namespace release {

enum class Posture : std::uint32_t { calm, hostile };
enum class Weapon : std::uint32_t { none, sword };

struct Stats {
    std::int32_t ammo = 0;
    float health = 0;
    std::int32_t luck = 0;
    std::int32_t speed = 0;

    void fields(Archive& archive) {
        archive.field("ammo", ammo);
        archive.field("health", health);
        archive.field("luck", luck);
        archive.field("speed", speed);
    }
};

} // namespace release

namespace patch {

enum class Posture : std::uint32_t { calm, hostile, afraid };
enum class Mood : std::uint32_t { calm, hostile };
constexpr const char* stored_name(Mood /*any*/) { return "Posture"; }

/// It reorders two fields, adds `armor`, drops `luck`, and changes the type of `speed`.
struct Stats {
    std::int32_t armor = 7;
    float health = 0;
    std::int32_t ammo = 0;
    float speed = 1.5F;

    friend bool operator==(const Stats&, const Stats&) = default;
    void fields(Archive& archive) {
        archive.field("armor", armor);
        archive.field("health", health);
        archive.field("ammo", ammo);
        archive.field("speed", speed);
    }
};

} // namespace patch
// NOLINTEND(performance-enum-size)

constexpr release::Stats saved_stats{30, 100, 3, 4};
constexpr patch::Stats patched_stats{7, 100, 30, 1.5F};

/// A task and a sense, which each put Stats into their State or else report the one they have.
template <class Stats>
struct KeepsStats {
    using State = Stats;
    std::function<void(Stats&)> use;

    TaskStatus tick(AgentContext& /*self*/, Step& /*step*/, State& state) const {
        use(state);
        return TaskStatus::running;
    }
    void sense(Sensing& /*sensing*/, State& state) const { use(state); }
};

template <class Stats>
Archetype keeper_of(const BlackboardLayout& layout, const std::function<void(Stats&)>& use) {
    return *ArchetypeBuilder("keeper")
                .blackboard(layout)
                .sense(make_sense("probe", KeepsStats<Stats>{use}))
                .behavior(make_task("keep", KeepsStats<Stats>{use}))
                .build();
}

std::vector<std::string> fields_lost(const LoadReport& report) {
    std::vector<std::string> names;
    names.reserve(report.losses.size());
    for (const LostState& loss : report.losses) {
        names.push_back(loss.part + (loss.is_reset ? " (reset)" : ":" + loss.field));
    }
    std::sort(names.begin(), names.end());
    return names;
}

/// The host's state, with whatever `fields` function a test gives it.
struct Listed {
    std::function<void(Archive&)> list;
    void fields(Archive& archive) const { list(archive); }
};

SaveData save_of(const std::function<void(Archive&)>& list) {
    Listed host{list};
    return Simulation().save(host).value();
}

Result<LoadReport> load_into(const SaveData& save, const std::function<void(Archive&)>& list) {
    Listed host{list};
    return Simulation().load(save, {}, host);
}

template <class First, class Second>
struct Pair {
    First first;
    Second second;

    friend bool operator==(const Pair&, const Pair&) = default;
    void fields(Archive& archive) { archive(first, second); }
};

/// One type of blackboard value, with the type erased.
struct ValueType {
    BlackboardLayout layout;
    std::function<void(const Agent&)> change;
    std::function<bool(const Agent&)> is_changed;
    std::function<bool(const Agent&)> is_initial;
};

template <class T>
ValueType value_type(T changed) {
    ValueType type;
    const Key<T> key = type.layout.add<T>("value");
    type.change = [=](const Agent& agent) { agent.set(key, changed).value(); };
    type.is_changed = [=](const Agent& agent) { return agent.get(key) == changed; };
    type.is_initial = [=](const Agent& agent) { return agent.get(key) == T{}; };
    return type;
}

} // namespace

TEST_CASE("named fields can be added, removed and reordered wherever a game keeps state",
          "[saves]") {
    BlackboardLayout old_layout;
    old_layout.add("stats", saved_stats);
    Stage old;
    const auto fill = [](release::Stats& stats) { stats = saved_stats; };
    old.sim.spawn(keeper_of<release::Stats>(old_layout, fill), {}).value();
    old.tick();
    const SaveData save = old.sim.save(saved_stats).value();

    BlackboardLayout layout;
    const auto key = layout.add<patch::Stats>("stats");
    std::vector<patch::Stats> states;
    const std::array kinds{
        keeper_of<patch::Stats>(layout, [&](patch::Stats& stats) { states.push_back(stats); })};
    Stage stage;
    patch::Stats host{.armor = 99, .speed = 99}; // From the game that the load replaces.
    const LoadReport report = stage.sim.load(save, {kinds}, host).value();
    stage.tick();

    CHECK(host == patched_stats);
    CHECK(report.agents[0].get(key) == patched_stats);
    CHECK(states == std::vector{patched_stats, patched_stats});
    CHECK(fields_lost(report) ==
          std::vector<std::string>{"blackboard/stats:luck", "blackboard/stats:speed",
                                   "decider:luck", "decider:speed", "host:luck", "host:speed",
                                   "sense/probe:luck", "sense/probe:speed"});

    const LoadReport reloaded = old.sim.reload(kinds[0]).value();
    CHECK(reloaded.agents[0].get(key) == patched_stats);
}

TEST_CASE("any choice and order of named fields loads into any other", "[saves]") {
    struct Values {
        std::int32_t a = 0;
        std::int32_t b = 0;
        std::string c{};
        std::vector<Pair<Tag, float>> d{};
        std::optional<glm::vec3> e{};
        std::vector<release::Posture> f{};

        bool list(Archive& archive, std::uint32_t field) {
            switch (field) {
            case 0: return archive.field("a", a);
            case 1: return archive.field("b", b);
            case 2: return archive.field("c", c);
            case 3: return archive.field("d", d);
            case 4: return archive.field("e", e);
            default: return archive.field("f", f);
            }
        }
        bool operator==(const Values&) const = default;
    };
    Random random(3);
    const auto some_fields = [&] {
        std::vector<std::uint32_t> fields;
        for (std::uint32_t field = 0; field < 6; ++field) {
            if (random.chance(0.7F)) {
                const std::uint32_t place =
                    random.below(static_cast<std::uint32_t>(fields.size() + 1));
                fields.insert(fields.begin() + place, field);
            }
        }
        return fields;
    };
    for (int round = 0; round < 200; ++round) {
        Values saved{
            1, 2, "three", {{"x", 4}, {"y", 5}}, glm::vec3(6), {release::Posture::hostile}};
        const std::vector<std::uint32_t> before = some_fields();
        const std::vector<std::uint32_t> after = some_fields();
        const SaveData save = save_of([&](Archive& archive) {
            for (const std::uint32_t field : before) {
                saved.list(archive, field);
            }
        });
        Values loaded;
        const LoadReport report = load_into(save, [&](Archive& archive) {
                                      for (const std::uint32_t field : after) {
                                          loaded.list(archive, field);
                                      }
                                  }).value();

        const auto is_kept = [&](std::uint32_t field) {
            return std::count(before.begin(), before.end(), field) > 0 &&
                   std::count(after.begin(), after.end(), field) > 0;
        };
        const Values none;
        const auto source = [&](std::uint32_t field) { return is_kept(field) ? saved : none; };
        REQUIRE(loaded == Values{source(0).a, source(1).b, source(2).c, source(3).d, source(4).e,
                                 source(5).f});
        const auto kept = std::count_if(before.begin(), before.end(), is_kept);
        REQUIRE(report.losses.size() == before.size() - static_cast<std::size_t>(kept));
    }
}

TEST_CASE("a value is never read as another type", "[saves]") {
    const std::vector<ValueType> types{
        value_type(true),
        value_type<std::uint8_t>(1),
        value_type<std::int32_t>(-1),
        value_type<std::uint32_t>(1),
        value_type<std::uint64_t>(1),
        value_type(1.0F),
        value_type(1.0),
        value_type(release::Posture::hostile),
        value_type(release::Weapon::sword),
        value_type(Tag("calm")),
        value_type(EntityId{1, 1}),
        value_type(Target(1)),
        value_type(Cell{1, 1}),
        value_type(glm::vec2(1)),
        value_type(glm::ivec2(1)),
        value_type(std::array{1.0F, 1.0F}),
        value_type(std::array{1, 1}),
        value_type(std::array<std::int16_t, 4>{1}),
        value_type(std::array{release::Posture::hostile, release::Posture::calm}),
        value_type(std::array{release::Weapon::sword, release::Weapon::none}),
        value_type(std::optional<std::uint8_t>(1)),
        value_type(Pair<bool, std::uint8_t>{true, 1}),
        value_type(Pair<std::int32_t, float>{30, 100}),
        value_type(Pair<float, std::int32_t>{100, 30}),
        value_type(Pair<float, float>{1, 1}),
        value_type(Pair<std::uint32_t, std::uint32_t>{1, 1}),
        value_type(Pair<Tag, std::uint32_t>{"calm", 1}),
    };
    for (std::size_t from = 0; from < types.size(); ++from) {
        Stage old;
        types[from].change(old.spawn(ArchetypeBuilder().blackboard(types[from].layout)));
        const SaveData save = old.sim.save().value();
        for (std::size_t to = 0; to < types.size(); ++to) {
            CAPTURE(from, to);
            const std::array kinds{*ArchetypeBuilder().blackboard(types[to].layout).build()};
            Simulation sim({.world = {.max_sounds = 1}});
            const LoadReport report = sim.load(save, {kinds}).value();
            REQUIRE((from == to ? types[to].is_changed : types[to].is_initial)(report.agents[0]));
            REQUIRE(fields_lost(report) ==
                    (from == to ? std::vector<std::string>{}
                                : std::vector<std::string>{"blackboard/value (reset)"}));
        }
    }
}

TEST_CASE("a task whose positional State has changed type starts again", "[saves]") {
    Stage stage;
    const auto fill = [](std::int32_t& shots) { shots = -1; };
    stage.sim.spawn(keeper_of<std::int32_t>({}, fill), {}).value();
    stage.tick();
    std::vector<float> charges;
    const std::array kinds{keeper_of<float>({}, [&](float& charge) { charges.push_back(charge); })};
    const LoadReport report = stage.sim.load(stage.sim.save().value(), {kinds}).value();
    stage.tick();
    CHECK(fields_lost(report) ==
          std::vector<std::string>{"decider (reset)", "sense/probe (reset)"});
    CHECK(charges == std::vector<float>{0, 0});
}

TEST_CASE("a running task can gain a State", "[saves]") {
    struct Stateless {
        static TaskStatus tick(AgentContext& /*self*/, Step& /*step*/) {
            return TaskStatus::running;
        }
    };
    const auto after_bell = [](const AgentTask& task) {
        return *ArchetypeBuilder().behavior(bt::sequence(tasks::emit("bell"), task)).build();
    };
    Stage stage;
    stage.sim.spawn(after_bell(make_task("work", Stateless{})), {}).value();
    stage.tick();
    patch::Stats seen{.armor = 0};
    const std::array kinds{after_bell(
        make_task("work", KeepsStats<patch::Stats>{[&](patch::Stats& stats) { seen = stats; }}))};
    CHECK(stage.sim.load(stage.sim.save().value(), {kinds}).value().losses.empty());
    stage.tick();
    CHECK(seen == patch::Stats{});
    CHECK(stage.count("bell") == 1);
}

TEST_CASE("an enum may move, grow, and be renamed with stored_name", "[saves]") {
    auto saved = release::Posture::hostile;
    const SaveData save = save_of([&](Archive& archive) { archive(saved); });
    auto grown = patch::Posture::calm;
    auto renamed = patch::Mood::calm;
    auto other = release::Weapon::none;
    CHECK(load_into(save, [&](Archive& archive) { archive(grown); }));
    CHECK(load_into(save, [&](Archive& archive) { archive(renamed); }));
    CHECK_ERROR(load_into(save, [&](Archive& archive) { archive(other); }), "stored_name");
    CHECK(grown == patch::Posture::hostile);
    CHECK(renamed == patch::Mood::hostile);
    CHECK(other == release::Weapon::none);
}

TEST_CASE("a game can rename a field, or convert it to another type", "[saves]") {
    const SaveData save = Simulation().save(saved_stats).value();
    std::int32_t bullets = 0;
    float speed = 0;
    const LoadReport report = load_into(save, [&](Archive& archive) {
                                  if (!archive.field("bullets", bullets)) {
                                      archive.field("ammo", bullets);
                                  }
                                  if (std::int32_t whole = 0; !archive.field("speed", speed) &&
                                                              archive.field("speed", whole)) {
                                      speed = static_cast<float>(whole);
                                  }
                              }).value();
    CHECK(bullets == 30);
    CHECK(speed == 4);
    CHECK(fields_lost(report) == std::vector<std::string>{"host:health", "host:luck"});
}

TEST_CASE("a named field that stops fitting half way is left whole, and the rest loads",
          "[saves]") {
    std::vector<Pair<std::int32_t, std::int32_t>> old_items{{1, 2}, {3, 4}};
    std::int32_t gold = 5;
    const SaveData save = save_of([&](Archive& archive) {
        archive.field("items", old_items);
        archive.field("gold", gold);
    });
    std::vector<Pair<std::int32_t, float>> items{{8, 9}};
    gold = 0;
    const LoadReport report = load_into(save, [&](Archive& archive) {
                                  archive.field("items", items);
                                  archive.field("gold", gold);
                              }).value();
    CHECK(items == std::vector<Pair<std::int32_t, float>>{{8, 9}});
    CHECK(gold == 5);
    CHECK(fields_lost(report) == std::vector<std::string>{"host:items"});
}

TEST_CASE("a new field in the items of the host's list has its default in each", "[saves]") {
    std::vector<release::Stats> old_squad(3, saved_stats);
    std::vector<patch::Stats> squad(2, {.armor = 99});
    REQUIRE(load_into(save_of([&](Archive& archive) { archive(old_squad); }),
                      [&](Archive& archive) { archive(squad); }));
    CHECK(squad == std::vector(3, patched_stats));
}

TEST_CASE("positional state of the host's that has changed is an error that says how", "[saves]") {
    std::int32_t gold = 500;
    float health = 1;
    const SaveData save = save_of([&](Archive& archive) { archive(gold, health); });
    gold = 3;
    std::int32_t gems = 0;
    CHECK_ERROR(load_into(save, [&](Archive& archive) { archive(health, gold); }),
                "the save has an int32_t where `fields` lists a float");
    CHECK_ERROR(load_into(save, [&](Archive& archive) { archive(gold, health, gems); }),
                "Archive::field");
    CHECK_ERROR(load_into(save, [&](Archive& archive) { archive(gold); }), "does not match");
    CHECK(gold == 3);
}

TEST_CASE("a positional type can take on named fields, also for the saves of release 0.1",
          "[saves]") {
    market::Market game(nullptr);
    SaveData save =
        read_save(WITS_SOURCE_DIR "/tests/data/version1_saves/grid/tick_34.sav").value();
    REQUIRE(game.sim.load(save, {game.kinds}, game.ledger));
    if (GENERATE(false, true)) {
        save = game.sim.save(game.ledger).value();
    }
    market::Ledger ledger;
    ledger.title.clear();
    std::int32_t taxes = 12;
    const auto load = [&](const std::function<void(Archive&)>& list) {
        Listed host{list};
        return fields_lost(game.sim.load(save, {game.kinds}, host).value());
    };

    SECTION("after the positional ones") {
        CHECK(load([&](Archive& archive) {
                  ledger.fields(archive);
                  archive.field("taxes", taxes);
              }).empty());
    }
    SECTION("before them") {
        CHECK(load([&](Archive& archive) {
                  archive.field("taxes", taxes);
                  ledger.fields(archive);
              }).empty());
    }
    SECTION("in their place, which is never matched by a guess") {
        Listed host{[&](Archive& archive) {
            archive.field("bread", ledger.bread);
            archive.field("thief", ledger.thief);
            archive.field("arrivals", ledger.arrivals);
            archive.field("title", ledger.title);
        }};
        CHECK_ERROR(game.sim.load(save, {game.kinds}, host), "Archive::lacks_names");
        CHECK(!ledger.bread);
        return;
    }
    SECTION("in any order, with the old list for old saves") {
        CHECK(load([&](Archive& archive) {
                  if (archive.lacks_names()) {
                      ledger.fields(archive);
                      return;
                  }
                  archive.field("taxes", taxes);
                  archive.field("ledger", ledger);
              }).empty());
    }
    CHECK(hash_state(ledger) == hash_state(game.ledger));
    CHECK(taxes == 12);
}

TEST_CASE("a new field of a nested struct gets the value that a new game gives it", "[saves]") {
    struct Game {
        patch::Stats boss{.armor = 50};
        std::array<patch::Stats, 1> guards{{{.armor = 20}}};
        std::optional<patch::Stats> pet{};

        void fields(Archive& archive) {
            archive.field("boss", boss);
            archive.field("guards", guards);
            archive.field("pet", pet);
        }
    };
    release::Stats boss = saved_stats;
    std::array guards{saved_stats};
    std::optional pet = saved_stats;
    const SaveData save = save_of([&](Archive& archive) {
        archive.field("boss", boss);
        archive.field("guards", guards);
        archive.field("pet", pet);
    });
    Game game{{.armor = 1}, {{{.armor = 1}}}, patch::Stats{.armor = 1}};
    const LoadReport report = Simulation().load(save, {}, game).value();
    CHECK(game.boss == patch::Stats{50, 100, 30});
    CHECK(game.guards[0] == patch::Stats{20, 100, 30});
    CHECK(game.pet == patched_stats);
    CHECK(fields_lost(report).front() == "host:boss.luck");
}

TEST_CASE("a host id can be a named field, and is mapped only if it was saved", "[saves]") {
    std::uint64_t door = 5;
    std::uint64_t key = 6;
    const SaveData save = save_of([&](Archive& archive) { archive.host_id("door", door); });
    Listed host{[&](Archive& archive) {
        archive.host_id("key", key);
        archive.host_id("door", door);
    }};
    REQUIRE(
        Simulation().load(save, {.map_host_id = [](std::uint64_t id) { return id + 100; }}, host));
    CHECK(door == 105);
    CHECK(key == 6);
}

TEST_CASE("a repeated name, and a value that the game rejects, are errors that say so", "[saves]") {
    release::Stats stats;
    Listed twice{[&](Archive& archive) {
        stats.fields(archive); // As a base class would.
        archive.field("luck", stats.speed);
    }};
    CHECK_ERROR(Simulation().save(twice), "a type in 'host' lists two fields named 'luck'");
    CHECK_ERROR(load_into(Simulation().save(stats).value(),
                          [&](Archive& archive) {
                              stats.fields(archive);
                              archive.reject();
                          }),
                "rejects");
}
