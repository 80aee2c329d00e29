// Goals that compare two facts, and goals that take more repeats than a search has room for.

#include "support/testing.hpp"

#include <wits/decide/goap.hpp>

#include <map>
#include <set>

using namespace wits;
using namespace testing;

namespace {

struct Depot {
    int wood = 0;
    int stone = 0;
    int quota = 0;
    int trips = 0;
    bool has_house = false;
};

/// Two steps, of which the second takes five ticks.
std::vector<goap::Action<Depot>> hauling_of(const std::string& what, int Depot::* stock) {
    const auto drop = [stock](Depot& self) {
        ++(self.*stock);
        ++self.trips;
    };
    return {goap::action("fetch " + what, [](Depot& /*self*/) {})
                .needs(goap::is_not("has wood"), goap::is_not("has stone"))
                .gives(goap::set("has " + what)),
            goap::action("drop " + what, bt::sequence(bt::wait(0.5F), drop))
                .needs(goap::is("has " + what))
                .gives(goap::clear("has " + what), goap::add(what, 1))};
}

template <class... Parts>
Decider<Depot> depot_planner(const Parts&... parts) {
    return Decider<Depot>::build(
               goap::planner(goap::fact("wood", &Depot::wood), goap::fact("stone", &Depot::stone),
                             goap::fact("quota", &Depot::quota),
                             goap::fact("house", &Depot::has_house), goap::kept_fact("has wood"),
                             goap::kept_fact("has stone"), hauling_of("wood", &Depot::wood),
                             hauling_of("stone", &Depot::stone), parts...))
        .value();
}

TaskStatus run_to_end(Runner<Depot>& runner, int most_ticks) {
    TaskStatus status = TaskStatus::running;
    for (int tick = 0; tick < most_ticks && status == TaskStatus::running; ++tick) {
        status = runner.update(0.1F);
    }
    return status;
}

/// The cheapest plan by a uniform-cost search over the description, within a box of values.
std::optional<int> cheapest_by_brute_force(const goap::DomainDescription& domain,
                                           const std::vector<std::int32_t>& start) {
    using FactValues = std::vector<std::int32_t>;
    const auto index = [](const std::string& name) {
        return static_cast<std::size_t>(name[0] - 'a');
    };
    const auto all_hold = [&](const std::vector<goap::Condition>& conditions,
                              const FactValues& values) {
        return std::all_of(conditions.begin(), conditions.end(), [&](const goap::Condition& each) {
            const int left = values[index(each.fact)];
            const int right = each.value + (each.other.empty() ? 0 : values[index(each.other)]);
            const std::array results{left == right, left != right, left >= right, left <= right};
            return results.at(static_cast<std::size_t>(each.kind) - 2);
        });
    };
    std::set<std::pair<int, FactValues>> open{{0, start}};
    std::set<FactValues> closed;
    while (!open.empty() && open.begin()->first <= 12) {
        const auto [cost, values] = open.extract(open.begin()).value();
        if (all_hold(domain.goals[0].conditions, values)) {
            return cost;
        }
        for (std::size_t i = 0; i < domain.actions.size() && !closed.contains(values); ++i) {
            FactValues next = values;
            for (const goap::Effect& effect : domain.actions[i].effects) {
                std::int32_t& value = next[index(effect.fact)];
                value = effect.value + (effect.kind == goap::Effect::Kind::add ? value : 0);
            }
            if (all_hold(domain.actions[i].needs, values)) {
                open.emplace(cost + static_cast<int>(domain.actions[i].cost), next);
            }
        }
        closed.insert(values);
    }
    return std::nullopt;
}

goap::DomainDescription any_comparing_domain(Random& random) {
    const auto small = [&] { return static_cast<std::int32_t>(random.below(7)) - 3; };
    const auto name = [](std::uint32_t index) {
        return std::string(1, static_cast<char>('a' + index % 3));
    };
    const auto any_condition = [&] {
        const std::uint32_t fact = random.below(3);
        goap::Condition made{name(fact), static_cast<goap::Condition::Kind>(2 + random.below(4)),
                             small()};
        made.other = random.chance(0.7F) ? name(fact + 1 + random.below(2)) : "";
        return made;
    };
    goap::DomainDescription domain;
    for (std::uint32_t i = 0; i < 3; ++i) {
        domain.facts.push_back({name(i), goap::FactType::integer});
    }
    for (int i = 0; i < 4; ++i) {
        goap::DomainDescription::Action action{std::to_string(i), 1.0 + random.below(3)};
        action.needs.resize(random.below(2), any_condition());
        for (std::uint32_t fact = random.below(3), end = fact + 1 + random.below(2); fact < end;
             ++fact) {
            const std::int32_t value = small();
            action.effects.push_back(random.chance(0.8F) ? goap::add(name(fact), value)
                                                         : goap::assign(name(fact), value));
        }
        domain.actions.push_back(action);
    }
    domain.goals.push_back({"goal", {any_condition(), any_condition()}});
    return domain;
}

} // namespace

TEST_CASE("plans that compare two facts are as cheap as brute force finds", "[decide]") {
    int solved = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        Random random(seed);
        const goap::DomainDescription described = any_comparing_domain(random);
        const std::vector<std::int32_t> start{0, static_cast<std::int32_t>(random.below(5)), -2};
        goap::Search search(goap::Domain::build(described).value(), {.max_nodes = 3000});
        search.start({.facts = start});
        const bool is_found = search.advance() == SearchStatus::found;
        const std::optional<int> cheapest = cheapest_by_brute_force(described, start);
        CAPTURE(seed);
        REQUIRE((is_found && search.cost() <= 12) == cheapest.has_value());
        CHECK((!cheapest || search.cost() == *cheapest));
        solved += cheapest.value_or(0) > 0 ? 1 : 0;
    }
    CHECK(solved > 100);
}

TEST_CASE("a goal follows a quota that changes", "[decide]") {
    Depot depot{.quota = 5};
    Runner<Depot> runner(
        depot_planner(goap::goal("stock", goap::at_least("wood", goap::value_of("quota", 1)))),
        depot);
    CHECK(run_to_end(runner, 1000) == TaskStatus::success);
    CHECK(depot.wood == 6);
    depot.quota = 40;
    run_to_end(runner, 30);
    depot.quota = 12;
    CHECK(run_to_end(runner, 1000) == TaskStatus::success);
    CHECK(depot.wood == 13);

    const auto build = [](const goap::Condition& condition) {
        return goap::Domain::build(
            {{{"n", goap::FactType::integer}, {"quota", goap::FactType::integer}, {"on"}},
             {},
             {{"g", {condition}}}});
    };
    CHECK_ERROR(build(goap::at_least("n", goap::value_of("qouta"))), "did you mean 'quota'?");
    CHECK_ERROR(build(goap::at_least("n", goap::value_of("on"))), "is true or false");
    CHECK_ERROR(build(goap::at_least("n", goap::value_of("n"))), "compared with itself");
    goap::Search search(build(goap::at_least("n", goap::value_of("quota", -2))).value());
    search.start({.facts = std::array{0, 9, 0}});
    search.advance();
    CHECK(search.unmet() == std::vector<std::string>{"n >= quota - 2"});
}

TEST_CASE("a goal of hundreds of repeats is reached, with no trip wasted", "[decide]") {
    const int count = GENERATE(250, 300, 1200);
    const auto build_house =
        goap::action("build", [](Depot& self) { self.has_house = true; }).gives(goap::set("house"));
    const auto has_house = goap::goal("house", goap::is("house"));
    const auto [decider, trips] = GENERATE_REF(table<Decider<Depot>, int>({
        {depot_planner(goap::goal("wood", goap::at_least("wood", goap::value_of("quota")))), count},
        {depot_planner(
             goap::goal("both", goap::at_least("wood", count), goap::equals("stone", count / 2))),
         count + count / 2},
        {depot_planner(build_house.needs(goap::at_least("wood", count)), has_house), count},
        {depot_planner(build_house.needs(goap::at_least("wood", 2 * count)),
                       goap::action("mason", [](Depot& self) { self.has_house = true; })
                           .needs(goap::at_least("stone", count))
                           .gives(goap::set("house")),
                       has_house),
         count},
    }));
    Depot depot{.quota = count};
    Runner<Depot> runner(decider, depot);
    CHECK(run_to_end(runner, 20 * trips) == TaskStatus::success);
    CHECK(depot.trips == trips);
}

TEST_CASE("a long haul goes on while others take from the stock, and from a copy", "[decide]") {
    const Decider<Depot> decider =
        depot_planner(goap::goal("wood", goap::at_least("wood", goap::value_of("quota"))));
    Depot depot{.wood = 1000, .quota = 1000 + GENERATE(200, 5000)};
    Depot twin;
    Runner<Depot> runner(decider, depot);
    Runner<Depot> copy(decider, twin);
    for (int tick = 0; tick < 600; ++tick) {
        depot.wood -= tick % 4 == 0 ? 1 : 0;
        twin = depot;
        copy.stop();
        copy_state(runner, copy);
        REQUIRE(copy.update(0.1F) == runner.update(0.1F));
        REQUIRE(hash_state(copy) == hash_state(runner));
    }
    CHECK(depot.trips > 70);
    CHECK(has(to_string(runner.explain()), "partial plan of cost"));
}

TEST_CASE("a long goal that something else rules out makes no trips", "[decide]") {
    Depot depot;
    Runner<Depot> runner(
        depot_planner(goap::goal("both", goap::at_least("wood", 900), goap::is("house"))), depot);
    CHECK(run_to_end(runner, 100) == TaskStatus::failure);
    CHECK(depot.trips == 0);
}
