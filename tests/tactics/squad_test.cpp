// A squad's members, leader, shared values and roles.

#include "support/battlefield.hpp"
#include "support/threads.hpp"

#include <algorithm>
#include <numeric>

using namespace wits;
using namespace testing;

namespace {

Agent join(Stage& stage, const Squad& squad, const BlackboardLayout& layout = {},
           std::uint32_t team = blue_team) {
    return stage.spawn(ArchetypeBuilder("member").blackboard(layout).squad(squad), {.team = team});
}

} // namespace

TEST_CASE("a squad is one team and one name, and replaces its leader", "[tactics]") {
    Stage stage;
    const Agent first = join(stage, {});
    const Agent sergeant = join(stage, {.rank = 1});
    const Agent third = join(stage, {});
    const Agent enemy = join(stage, {}, {}, red_team);
    const Agent scout = join(stage, {.name = "bravo"});
    stage.tick();
    CHECK(first.squad().members.size() == 3);
    CHECK(first.squad().leader == sergeant.id());
    CHECK(enemy.squad().leader == enemy.id());
    CHECK(scout.squad().members.size() == 1);

    stage.sim.remove(sergeant).value();
    stage.events.clear();
    stage.tick();
    CHECK(third.squad().leader == first.id());
    CHECK(stage.count(events::promoted) == 1);

    third.lead_squad().value();
    scout.join_squad({}).value();
    stage.tick();
    CHECK(scout.squad().leader == third.id());

    third.leave_squad().value();
    stage.tick();
    CHECK(third.squad().members.empty());
    CHECK(scout.squad().leader == first.id());

    stage.sim.world().set_team(first.id(), red_team).value();
    stage.tick();
    CHECK(scout.squad().leader == scout.id());
    CHECK(first.squad().leader == enemy.id());
    CHECK_ERROR(stage.spawn(ArchetypeBuilder("loner")).join_squad("bravo"), ".squad()");
}

TEST_CASE("a shared value reaches the others at the publish, whatever the order", "[tactics]") {
    BlackboardLayout layout;
    const Key<int> order = layout.add("order", 0);
    const Key<int> wish = layout.add("wish", 0);
    const Key<int> read = layout.add("read", 0);
    const auto step = action("step", [=](AgentContext& self) {
        self.set(read, self.get(order));
        if (self.get(wish) != 0) {
            self.set(order, self.get(wish));
            self.set(wish, 0);
        }
    });
    const auto kind =
        ArchetypeBuilder("member").blackboard(layout).squad({.shares = {"order"}}).behavior(step);
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        Stage stage;
        Random random(seed);
        const std::array all{stage.spawn(kind), stage.spawn(kind), stage.spawn(kind)};
        all[2].lead_squad().value();
        const auto tick = [&] {
            update_shuffled(stage.sim, 0.1F, random);
            return std::array{all[0].get(read), all[1].get(read), all[2].get(read)};
        };
        tick();
        all[1].set(wish, 5).value();
        CHECK(tick() == std::array{0, 0, 0});
        CHECK(tick() == std::array{5, 5, 5});

        all[0].set(wish, 6).value();
        all[2].set(wish, 7).value();
        tick();
        CHECK(tick() == std::array{7, 7, 7});

        const Agent newcomer = stage.spawn(kind);
        tick();
        CHECK(newcomer.get(read) == 7);
    }
    CHECK_ERROR(ArchetypeBuilder("a").squad({.shares = {"odrer"}}).blackboard(layout).build(),
                "odrer");
}

TEST_CASE("roles go to the members that suit them best in sum", "[tactics]") {
    BlackboardLayout layout;
    const std::array keys{layout.add("aim", 0.0F), layout.add("brawn", 0.0F)};
    const Squad squad{.roles = {{"sniper", 1, inputs::value("aim", keys[0])},
                                {"breacher", 2, inputs::value("brawn", keys[1])}}};
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Stage stage;
        Random random(seed);
        std::vector<Agent> all;
        for (int i = 0; i < 5; ++i) {
            all.push_back(join(stage, squad, layout));
            all.back().set(keys[0], random.uniform(0.1F, 1)).value();
            all.back().set(keys[1], random.uniform(0.1F, 1)).value();
        }
        stage.run(0.2F);
        std::array<std::size_t, 5> order{0, 1, 2, 3, 4};
        float best = 0;
        do {
            best = std::max(best, all[order[0]].get(keys[0]) + all[order[1]].get(keys[1]) +
                                      all[order[2]].get(keys[1]));
        } while (std::next_permutation(order.begin(), order.end()));
        float sum = 0;
        for (const Agent& agent : all) {
            const Tag role = agent.squad().role;
            sum += role.empty() ? 0 : agent.get(keys.at(role == Tag("sniper") ? 0 : 1));
        }
        CHECK(sum == Approx(best));
    }
}

TEST_CASE("a role passes on when its holder is gone or unfit, and not for a trifle", "[tactics]") {
    BlackboardLayout layout;
    const Key<float> aim = layout.add("aim", 1.0F);
    const Squad squad{.roles = {{"sniper", 1, inputs::value("aim", aim)}}};
    Stage stage;
    const std::array all{join(stage, squad, layout), join(stage, squad, layout),
                         join(stage, squad, layout)};
    const auto is_sniper = [&](std::size_t index) {
        stage.run(1);
        return all.at(index).squad().role == Tag("sniper");
    };
    all[1].set(aim, 2.0F).value();
    CHECK(is_sniper(1));
    all[2].set(aim, 2.1F).value();
    CHECK(is_sniper(1));
    all[1].set(aim, 0.0F).value();
    CHECK(is_sniper(2));
    stage.sim.remove(all[2]).value();
    CHECK(is_sniper(0));
}

TEST_CASE("searchers of one squad share a belief, and go different ways", "[tactics]") {
    Grid grid = open_grid(31, 15);
    wall_in(grid, {0, 3}, {13, 14});
    wall_in(grid, {17, 3}, {30, 14});
    Battlefield field(GENERATE(from_range(both_grounds)), grid);
    const auto kind = ArchetypeBuilder("searcher")
                          .sight({.range = 5})
                          .belief({.about = "@hostile", .speed = 4})
                          .movement({.speed = 3})
                          .avoidance()
                          .squad()
                          .behavior(tasks::search_by_belief());
    const Agent told = field.enlist(kind, {15.5F, 12.5F, 0});
    const Agent other = field.enlist(kind, {15.5F, 13.5F, 0});
    const EntityId enemy = field.sim.world().add(person({-50, -50, 0}, red_team)).value();
    told.tell(enemy, person({15.5F, 1.5F, 0}, red_team)).value();
    float widest = 0;
    for (int tick = 0; tick < 200; ++tick) {
        field.tick();
        widest = std::max(widest, field.distance(told, field.position_of(other)));
        if (tick == 20) {
            REQUIRE(told.belief() != nullptr);
            CHECK(other.belief() == told.belief());
        }
    }
    CHECK(widest > 14);
}
