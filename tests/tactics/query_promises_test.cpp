// Agents' queries are honest, bounded, resumable, the same on any thread, and explained.

#include "support/battlefield.hpp"
#include "support/drawn.hpp"
#include "support/forgery.hpp"
#include "support/threads.hpp"

#include <wits/debug/draw.hpp>
#include <wits/decide/explanation.hpp>

using namespace wits;
using namespace testing;

namespace {

/// Eight agents, who take cover from one enemy or flank it.
struct Melee : Battlefield {
    Melee(Ground ground, std::size_t budget, Random random = Random(3))
        : Battlefield(ground, yard_of_blocks(random)) {
        sim.set_budgets({.queries = budget}).value();
        const std::array kinds{
            tactician(tasks::take_cover()).build().value(),
            tactician(tasks::flank("@hostile", {.range = 12}), "flanker").build().value()};
        for (std::size_t i = 0; i < 8; ++i) {
            enlist(kinds.at(i % 2), {0.5F, 9.5F + static_cast<float>(i), 0});
        }
        enemy = add_enemy({17.5F, 17.5F, 0}, {-1, 0, 0});
    }

    EntityId enemy{};
};

} // namespace

TEST_CASE("where an unseen enemy really is changes no choice", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Melee one(ground, 16'384);
    Melee other(ground, 16'384);
    one.sim.world().move(one.enemy, {29.5F, 29.5F, 0}).value();
    other.sim.world().move(other.enemy, {29.5F, 0.5F, 0}).value();
    one.run(4);
    other.run(4);
    for (std::size_t i = 0; i < 8; ++i) {
        CHECK(one.sim.agents()[i].chosen_spot().value() == other.sim.agents()[i].chosen_spot());
    }
}

TEST_CASE("queries keep to their budget, and everybody gets an answer", "[tactics]") {
    constexpr std::size_t budget = 400;
    Melee melee(GENERATE(from_range(both_grounds)), budget);
    for (std::uint64_t tick = 1; tick <= 700; ++tick) {
        melee.tick();
        // Each agent may finish the piece of work that it has begun.
        REQUIRE(melee.sim.counters().query_work <= tick * budget + 4000);
    }
    CHECK(melee.sim.counters().waits_for_queries > 20);
    for (const Agent& agent : melee.sim.agents()) {
        CHECK(melee.is_on_spot(agent));
    }
}

TEST_CASE("a query goes on after a restore or a load, in any order and while traced", "[tactics]") {
    const Ground ground = GENERATE(from_range(both_grounds));
    Melee original(ground, 600);
    Melee copy(ground, 600);
    Random random(1);
    for (int tick = 0; tick < 60; ++tick) {
        CAPTURE(ground, tick);
        if (tick % 5 == 0) {
            REQUIRE(copy.sim.load(original.sim.save().value()).value().losses.empty());
        } else {
            REQUIRE(copy.sim.restore(original.sim.snapshot()));
        }
        copy.sim.agents()[static_cast<std::size_t>(tick % 8)].set_tracing(true).value();
        original.tick();
        update_shuffled(copy.sim, copy.dt, random);
        move_bodies(copy.sim);
        REQUIRE(copy.sim.state_hash() == original.sim.state_hash());
        copy.tick(); // So that it has other state to lose.
    }
    CHECK(original.sim.counters().waits_for_queries > 20);
    CHECK(original.sim.counters().queries > 2);
}

TEST_CASE("an explanation says why the spot won, and the overlay shows every candidate",
          "[tactics]") {
    Melee melee(Ground::grid, 16'384);
    const Agent agent = melee.sim.agents()[0];
    agent.set_tracing(true).value();
    melee.run(1);
    const Explanation explanation = agent.explain();
    const ExplainedQuery& query = explanation.queries.at(0);
    CHECK(query.winner.value().position == agent.chosen_spot());
    CHECK(query.winner->score >= query.runner_up.value().score);
    float product = 1;
    for (const ExplainedConsideration& test : query.winner->tests) {
        product *= test.score;
    }
    CHECK(product == Approx(query.winner->score));
    CHECK(has(to_string(explanation), "Query take_cover"));
    CHECK(has(to_string(explanation), "cover "));

    Drawn with;
    Drawn without;
    draw_agent(melee.sim.world(), agent, with);
    draw_agent(melee.sim.world(), agent, without, palette::blue, {.positions = false});
    CHECK(with.dots.size() - without.dots.size() == query.candidates);
    CHECK(std::any_of(with.dots.begin(), with.dots.end(), [&](const Drawn::Shape& dot) {
        return dot.points[0] == agent.chosen_spot() && dot.color.green == palette::green.green;
    }));
}

TEST_CASE("a game's task asks for lines of sight and path lengths, under the budget", "[tactics]") {
    const std::size_t budget = GENERATE(8U, 16'384U);
    Battlefield field(GENERATE(from_range(both_grounds)), three_rooms());
    field.sim.set_budgets({.queries = budget}).value();
    const glm::vec3 start(3.5F, 5.5F, 0);
    std::vector<float> answers;
    int waits = 0;
    const auto asks = [&](auto question) {
        return action("ask", [&, question](AgentContext& self) {
            const auto answer = question(self);
            waits += answer ? 0 : 1;
            answers.insert(answers.end(), answer ? 1 : 0, static_cast<float>(answer.value_or(0)));
            return answer ? TaskStatus::success : TaskStatus::running;
        });
    };
    const auto sight = [&](glm::vec3 to) {
        return asks([=](AgentContext& self) { return self.line_of_sight(start, to); });
    };
    const auto walk = [&](glm::vec3 to, float most) {
        return asks([=](AgentContext& self) { return self.path_length(to, most); });
    };
    field.enlist(tactician(bt::sequence(sight({12.5F, 5.5F, 0}), sight({18.5F, 5.5F, 0}),
                                        walk({12.5F, 5.5F, 0}, 0), walk({18.5F, 5.5F, 0}, 0),
                                        walk({18.5F, 5.5F, 0}, 16), bt::wait(1000))),
                 start);
    field.run(30);
    REQUIRE(answers.size() == 5);
    CHECK(answers[0] == 1);
    CHECK(answers[1] == 0);
    CHECK(answers[2] == Approx(9));
    CHECK(answers[3] == Approx(18.5).margin(1));
    CHECK(answers[4] == infinity);
    CHECK((waits > 5) == (budget == 8));
}

TEST_CASE("a forged save of a squad in a fight is refused or runs", "[tactics]") {
    const AgentTask shoot = tasks::perform("shoot", {.commit = 0.2F, .stop_time = 0.2F});
    const std::vector<Archetype> kinds{
        tactician(bt::reactive_selector(
                      bt::reactive_sequence(tasks::has_role("flanker"), tasks::flank()),
                      bt::reactive_sequence(tasks::is_leader(), tasks::take_cover(),
                                            bt::timeout(0.2F, tasks::lean_out("@hostile", shoot))),
                      bt::timeout(0.3F, tasks::follow_leader(Formation::line(1)))))
            .sight({.range = 4})
            .belief({.about = "@hostile", .speed = 2, .side = 7})
            .actions()
            .squad({.roles = {{"flanker"}}})
            .build()
            .value()};
    const Ground ground = GENERATE(from_range(both_grounds));
    Battlefield original(ground, three_rooms());
    Battlefield copy(ground, three_rooms());
    original.sim.set_budgets({.queries = 200}).value();
    for (const float y : {1.5F, 2.5F, 3.5F, 4.5F}) {
        original.enlist(kinds[0], {5.5F, y, 0});
    }
    original.add_enemy({11.5F, 5.5F, 0});
    Random random(1);
    int loads = 0;
    for (int round = 0; round < 150; ++round) {
        if (round % 3 == 0) {
            original.tick();
        }
        Forgery forgery = *Forgery::of(original.sim.save().value());
        for (int change = 0; change < 3; ++change) {
            change_numbers(pick_leaf(forgery, random)->bytes,
                           [&](Raw& numbers) { plant_number(numbers, random); });
        }
        if (copy.sim.load(forgery.sealed(), {kinds})) {
            ++loads;
            copy.run(0.2F);
            REQUIRE(copy.sim.restore(copy.sim.snapshot()));
        }
    }
    CHECK(loads > 50);
}
