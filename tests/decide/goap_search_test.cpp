#include "support/testing.hpp"

#include <wits/decide/goap/search.hpp>

#include <array>
#include <set>

using namespace wits;
using namespace testing;

namespace {

using Description = goap::DomainDescription;
using Values = std::array<std::int32_t, 9>;

std::size_t index_of(const std::string& fact) { return static_cast<std::size_t>(fact[0] - 'a'); }

// An independent reading of conditions and effects.

bool satisfied(const std::vector<goap::Condition>& conditions, const Values& values) {
    using Kind = goap::Condition::Kind;
    return std::all_of(conditions.begin(), conditions.end(), [&](const goap::Condition& each) {
        const std::int32_t value = values[index_of(each.fact)];
        switch (each.kind) {
        case Kind::is: return value != 0;
        case Kind::is_not: return value == 0;
        case Kind::equals: return value == each.value;
        case Kind::differs: return value != each.value;
        case Kind::at_least: return value >= each.value;
        default: return value <= each.value;
        }
    });
}

Values after(const Description::Action& action, Values values) {
    using Kind = goap::Effect::Kind;
    for (const auto& [fact, kind, value] : action.effects) {
        std::int32_t& held = values[index_of(fact)];
        held = (kind == Kind::add ? held : 0) + (kind == Kind::set ? 1 : value);
    }
    return values;
}

std::optional<double> dijkstra_cost(const Description& problem, const Values& start, double limit) {
    std::set<std::pair<double, Values>> open{{0, start}};
    std::set<Values> closed;
    while (!open.empty() && open.begin()->first <= limit) {
        const auto [cost, values] = open.extract(open.begin()).value();
        if (satisfied(problem.goals[0].conditions, values)) {
            return cost;
        }
        if (!closed.insert(values).second) {
            continue;
        }
        for (const Description::Action& action : problem.actions) {
            if (satisfied(action.needs, values)) {
                open.emplace(cost + action.cost, after(action, values));
            }
        }
    }
    return std::nullopt;
}

/// The facts "a" to "g" are booleans, and "h" and "i" are integers.
class RandomProblem {
public:
    explicit RandomProblem(std::uint64_t seed) : random_(seed) {
        for (const char* name : {"a", "b", "c", "d", "e", "f", "g", "h", "i"}) {
            const bool is_integer = name[0] >= 'h';
            described.facts.push_back(
                {name, is_integer ? goap::FactType::integer : goap::FactType::boolean});
            start[index_of(name)] = is_integer ? small() : 0;
        }
        for (int i = 0; i < 16; ++i) {
            described.actions.push_back(action(std::to_string(i)));
        }
        described.goals.push_back({"goal", {condition(), condition(), condition(), condition()}});
    }

    Description described;
    Values start{};

private:
    std::int32_t small() { return static_cast<std::int32_t>(random_.below(6)) - 2; }

    goap::Condition condition() {
        const std::string& fact = described.facts[random_.below(9)].name;
        if (fact < "h") {
            return random_.chance(0.8F) ? goap::is(fact) : goap::is_not(fact);
        }
        return {fact, static_cast<goap::Condition::Kind>(2 + random_.below(4)), small()};
    }

    /// A free action never adds, or there could be endlessly many states at one cost.
    Description::Action action(const std::string& name) {
        Description::Action made{name, random_.chance(0.15F) ? 0 : 1 + random_.below(20) / 10.0};
        for (std::uint32_t count = random_.below(3); count > 0; --count) {
            made.needs.push_back(condition());
        }
        for (const auto& [fact, type] : described.facts) {
            if (!random_.chance(0.18F)) {
                continue;
            }
            if (type == goap::FactType::boolean) {
                made.effects.push_back(random_.chance(0.7F) ? goap::set(fact) : goap::clear(fact));
            } else {
                const bool adds = made.cost > 0 && random_.chance(0.7F);
                made.effects.push_back((adds ? goap::add : goap::assign)(fact, small()));
            }
        }
        return made;
    }

    Random random_;
};

goap::Search solved(const Description& problem, float weight = 1) {
    goap::Search search(*goap::Domain::build(problem));
    search.start({.facts = std::vector<std::int32_t>(problem.facts.size()), .weight = weight});
    search.advance();
    return search;
}

void require_replay(const RandomProblem& problem, const goap::Search& search) {
    Values values = problem.start;
    double cost = 0;
    for (const std::uint32_t step : search.plan()) {
        const Description::Action& action = problem.described.actions[step];
        REQUIRE(satisfied(action.needs, values));
        values = after(action, values);
        cost += action.cost;
    }
    REQUIRE(satisfied(problem.described.goals[0].conditions, values));
    REQUIRE(cost == search.cost());
}

} // namespace

TEST_CASE("a plan costs what Dijkstra finds, and replays to the goal", "[decide]") {
    constexpr double limit = 8; // Dijkstra would not end where numbers grow without bound.
    int long_plans = 0;
    int proofs = 0;
    for (std::uint64_t seed = 0; seed < 250; ++seed) {
        CAPTURE(seed);
        const RandomProblem problem(seed);
        const std::optional<double> optimum =
            dijkstra_cost(problem.described, problem.start, limit);
        goap::Search search(*goap::Domain::build(problem.described), {.max_nodes = 1000});
        for (const float weight : {1.0F, 2.0F}) {
            search.start({.facts = problem.start, .weight = weight});
            if (search.advance() != SearchStatus::found) {
                REQUIRE(!optimum);
                proofs += search.unmet().empty() ? 0 : 1;
                continue;
            }
            require_replay(problem, search);
            REQUIRE(search.cost() >= optimum.value_or(limit) - 1e-9);
            REQUIRE(search.cost() <= weight * optimum.value_or(infinity) + 1e-9);
            long_plans += search.plan().size() >= 4 ? 1 : 0;
        }
    }
    CHECK(long_plans > 40);
    CHECK(proofs > 40);
}

TEST_CASE("a plan search resumes from a snapshot after any state", "[decide]") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        const RandomProblem problem(seed);
        const goap::Domain domain = *goap::Domain::build(problem.described);
        goap::Search whole(domain, {.max_nodes = 100});
        std::array halves{goap::Search(domain, {.max_nodes = 100}),
                          goap::Search(domain, {.max_nodes = 100})};
        whole.start({.facts = problem.start});
        whole.advance();
        halves[0].start({.facts = problem.start});
        std::size_t turn = 0;
        for (; halves[turn % 2].advance(1) == SearchStatus::searching; ++turn) {
            REQUIRE(halves[turn % 2].expansions() == turn + 1);
            copy_state(halves[turn % 2], halves[(turn + 1) % 2]);
        }
        REQUIRE(hash_state(halves[turn % 2]) == hash_state(whole));
    }
}

TEST_CASE("a kit that meets four conditions beats meeting each", "[decide]") {
    Description problem{.facts = {{"kit"}}, .goals = {{"all"}}};
    Description::Action use_kit{"use kit", 1, {goap::is("kit")}};
    for (const char* name : {"a", "b", "c", "d"}) {
        problem.facts.push_back({name});
        problem.actions.push_back({name, 1, {}, {goap::set(name)}});
        problem.goals[0].conditions.push_back(goap::is(name));
        use_kit.effects.push_back(goap::set(name));
    }
    problem.actions.push_back(use_kit);
    problem.actions.push_back({"fetch kit", 1, {}, {goap::set("kit")}});
    const goap::Search search = solved(problem);
    CHECK(search.cost() == 2);
    CHECK(std::vector(search.plan().begin(), search.plan().end()) == std::vector{5U, 4U});
}

TEST_CASE("endless wood does not hide that nothing gives gold", "[decide]") {
    using goap::add, goap::at_least;
    Description problem{
        .facts = {{"wood", goap::FactType::integer}, {"gold", goap::FactType::integer}, {"crown"}},
        .actions = {{"chop", 1, {}, {add("wood", 1)}},
                    {"forge", 1, {at_least("wood", 3), at_least("gold", 5)}, {goap::set("crown")}}},
        .goals = {{"rule", {goap::is("crown"), at_least("wood", 1)}}}};
    const goap::Search search = solved(problem);
    CHECK(search.status() == SearchStatus::unreachable);
    CHECK(search.expansions() == 1);
    CHECK(search.unmet() == std::vector<std::string>{"crown", "gold >= 5"});

    SECTION("nor that two conditions exclude each other") {
        problem.actions[1].needs.pop_back();
        problem.goals[0].conditions[1] = goap::at_most("wood", 2);
        CHECK(solved(problem).unmet() == std::vector<std::string>{"crown"});
    }
}

TEST_CASE("300 facts and 300 actions are planned with few states", "[decide]") {
    Description problem{.goals = {{"all"}}};
    for (int i = 0; i < 300; ++i) {
        const std::string name = std::to_string(i);
        problem.facts.push_back({name});
        problem.actions.push_back({name, 0.1 * (1 + i % 7), {}, {goap::set(name)}});
        if (i % 10 != 0) {
            problem.actions.back().needs.push_back(goap::is(std::to_string(i - 1)));
        }
        if (i % 10 == 9) {
            problem.goals[0].conditions.push_back(goap::is(name));
        }
    }
    const goap::Search search = solved(problem);
    CHECK(search.plan().size() == 300);
    CHECK(search.expansions() < 10);
}

TEST_CASE("a weight shortens the search", "[decide]") {
    // Each errand is at a place of its own, so the estimate misses most of the walking.
    Description problem{.facts = {{"place", goap::FactType::integer}}, .goals = {{"all"}}};
    for (int i = 1; i <= 6; ++i) {
        const std::string name = std::to_string(i);
        problem.facts.push_back({name});
        problem.actions.push_back({"go" + name, 1, {}, {goap::assign("place", i)}});
        problem.actions.push_back({name, 1, {goap::equals("place", i)}, {goap::set(name)}});
        problem.goals[0].conditions.push_back(goap::is(name));
    }
    CHECK(solved(problem).cost() == 12);
    CHECK(solved(problem, 3).cost() <= 36);
    CHECK(solved(problem, 3).expansions() < solved(problem).expansions() / 2);
}

TEST_CASE("a query can reprice or bar actions, and a bad number is refused", "[decide]") {
    const Description problem{
        .facts = {{"there"}},
        .actions = {{"walk", 5, {}, {goap::set("there")}}, {"ride", 1, {}, {goap::set("there")}}},
        .goals = {{"go", {goap::is("there")}}}};
    goap::Search search(*goap::Domain::build(problem));
    const auto status_with = [&](std::vector<double> costs, std::int32_t there = 0) {
        search.start({.facts = {&there, 1}, .costs = costs});
        return search.advance();
    };
    CHECK(status_with({5, infinity}) == SearchStatus::found);
    CHECK(search.cost() == 5);
    CHECK(status_with({infinity, infinity}) == SearchStatus::unreachable);
    CHECK(status_with({5, -1}) == SearchStatus::invalid_cost);
    CHECK(status_with({not_a_number, 1}) == SearchStatus::invalid_cost);
    CHECK(status_with({}, 2) == SearchStatus::found);
    CHECK(search.plan().empty());
}

TEST_CASE("a mistaken domain is refused by name", "[decide]") {
    const auto with = [](const Description::Action& action) {
        return goap::Domain::build(
            {.facts = {{"has_key"}, {"coins", goap::FactType::integer}}, .actions = {action}});
    };
    CHECK_ERROR(with({"open", 1, {goap::is("has_kye")}}),
                "action 'open': there is no fact 'has_kye'; did you mean 'has_key'?");
    CHECK_ERROR(with({"open", -1}), "action 'open': the cost");
    CHECK_ERROR(with({"open", not_a_number}), "action 'open': the cost");
    CHECK_ERROR(with({"open", 1, {goap::is("coins")}}), "'coins' is an integer");
    CHECK_ERROR(with({"open", 1, {}, {goap::add("has_key", 1)}}), "'has_key' is true or false");
    CHECK_ERROR(with({"open", 1, {}, {goap::set("has_key"), goap::clear("has_key")}}),
                "two effects");
    CHECK_ERROR(with({""}), "every action needs a name");
    CHECK_ERROR(goap::Domain::build({.facts = {{"a"}, {"a"}}}), "'a' is declared twice");
    CHECK_ERROR(goap::Domain::build({.goals = {{"win", {goap::is("a")}}}}),
                "goal 'win': there is no");
}

TEST_CASE("counting up to several amounts takes few states", "[decide]") {
    Description problem{.facts = {{"hut"}},
                        .actions = {{"build", 1, {}, {goap::set("hut")}}},
                        .goals = {{"settle", {goap::is("hut")}}}};
    for (const char* name : {"wood", "stone", "iron"}) {
        problem.facts.push_back({name, goap::FactType::integer});
        problem.actions.push_back({name, 1, {}, {goap::add(name, 1)}});
        problem.actions[0].needs.push_back(goap::at_least(name, 30));
    }
    CHECK(solved(problem).cost() == 91);
    CHECK(solved(problem).expansions() < 100);
}

TEST_CASE("conditions that undo each other are named together", "[decide]") {
    const Description problem{.facts = {{"a"}, {"b"}},
                              .actions = {{"x", 1, {}, {goap::set("a"), goap::clear("b")}},
                                          {"y", 1, {}, {goap::set("b"), goap::clear("a")}}},
                              .goals = {{"both", {goap::is("a"), goap::is("b")}}}};
    CHECK(solved(problem).unmet() == std::vector<std::string>{"a", "b"});
}
