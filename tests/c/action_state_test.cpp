// The target and the own state of a C action.

#include "support/c_game.hpp"

using namespace testing;

namespace {

std::vector<WitsParameter> c_numbers(std::initializer_list<const char*> names) {
    std::vector<WitsParameter> all;
    all.reserve(names.size());
    for (const char* name : names) {
        all.push_back({name, 0, c_number(100)});
    }
    return all;
}

} // namespace

TEST_CASE("a C action and a C condition are told what was chosen", "[c]") {
    std::uint64_t acted_on = 0;
    WitsEntity far_cat{};
    CScript pet{[&](const WitsCall& call) {
        acted_on = call.target.bits;
        return WITS_RUNNING;
    }};
    CScript is_favorite{[&](const WitsCall& call) { return call.target.bits == far_cat.bits; }};
    CGame game;
    WitsTask condition = is_favorite.as("is_favorite");
    WitsTask action = pet.as("pet");
    condition.needs_target = action.needs_target = 1;
    REQUIRE_OK(wits_add_condition(game.sim, &condition, sizeof condition));
    REQUIRE_OK(wits_add_action(game.sim, &action, sizeof action));
    CHECK_STATUS(game.try_load(R"("behavior": "pet")"), WITS_INVALID_VALUE, "needs a target");

    game.add(c_body({2, 0, 0}, "cat"));
    far_cat = game.add(c_body({5, 0, 0}, "cat"));
    game.spawn(R"("sight": {"range": 9}, "behavior": {"choose": [{"name": "pet", "do": "pet",
        "for_each": {"each_in_sight": "cat"}, "consider": ["is_favorite"]}]})");
    game.run(2);
    CHECK(acted_on == far_cat.bits);
}

TEST_CASE("an action's state is each agent's own, and starts afresh with each run", "[c]") {
    std::vector<double> counts;
    CScript count{[&](const WitsCall& call) {
        counts.push_back(++call.state[0].number);
        return call.state[0].number < 103 ? WITS_RUNNING : WITS_SUCCESS;
    }};
    CGame game;
    count.add_action(game, "count", {}, c_numbers({"ticks"}));
    game.spawn(R"("behavior": "count")");
    game.run(2);
    game.spawn();
    game.run(2);
    CHECK(counts == std::vector<double>{101, 102, 103, 101, 101, 102});
}

TEST_CASE("a save gives an action its state by name, after a patch has changed that", "[c]") {
    std::vector<double> seen;
    CScript count{[&](const WitsCall& call) {
        seen.clear();
        for (std::size_t i = 0; i < call.state_count; ++i) {
            seen.push_back(call.state[i].number);
            call.state[i].number += static_cast<double>(i + 1);
        }
        return WITS_RUNNING;
    }};
    const auto after_patch = [&](std::initializer_list<const char*> before,
                                 std::initializer_list<const char*> after) {
        CGame old_game;
        CGame new_game;
        count.add_action(old_game, "count", {}, c_numbers(before));
        count.add_action(new_game, "count", {}, c_numbers(after));
        old_game.spawn(R"("behavior": "count")");
        old_game.run(3);
        REQUIRE_OK(new_game.try_load(R"("behavior": "count")"));
        new_game.load(old_game.save());
        new_game.run(1);
        return seen;
    };
    using Values = std::vector<double>;
    CHECK(after_patch({"a", "b"}, {"a", "b"}) == Values{103, 106});
    CHECK(after_patch({"a", "b"}, {"b", "c", "d", "e", "a"}) == Values{106, 100, 100, 100, 103});
    CHECK(after_patch({"a", "b", "c", "d", "e"}, {"e", "b"}) == Values{115, 106});
    CHECK(after_patch({}, {"a"}) == Values{100});
    CHECK(after_patch({"a"}, {}).empty());
}

TEST_CASE("an action that spoils its state fails, and the simulation can still be saved", "[c]") {
    const bool changes_type = GENERATE(false, true);
    CScript spoil{[&](const WitsCall& call) {
        call.state[0] = c_number(changes_type ? 1 : static_cast<double>(not_a_number));
        call.state[0].type = changes_type ? WITS_TYPE_TAG : WITS_TYPE_NUMBER;
        return WITS_RUNNING;
    }};
    CGame game;
    spoil.add_action(game, "spoil", {}, c_numbers({"a"}));
    game.spawn(R"("behavior": "spoil")");
    game.run(1);
    game.load(game.save());
    CHECK(spoil.exits == std::vector<std::int32_t>{WITS_FAILURE});
}

TEST_CASE("an exit reaches its agent, however that comes to stop", "[c]") {
    const std::string file = R"("motives": {"fear": {"level": 0.5}}, "behavior": "hold")";
    std::vector<float> levels;
    WitsTask task = c_task(
        "hold", [](void*, const WitsCall*) -> std::int32_t { return WITS_RUNNING; }, &levels);
    task.exit = [](void* user, const WitsCall* call, std::int32_t /*reason*/) {
        WitsMotive fear{};
        wits_get_motive(call->simulation, call->agent, "fear", &fear, sizeof fear);
        static_cast<std::vector<float>*>(user)->push_back(fear.level);
    };
    CScript evict{[](const WitsCall& call) {
        wits_request_removal(call.simulation, {call.host_id});
        return WITS_RUNNING;
    }};
    {
        CGame game;
        REQUIRE_OK(wits_add_action(game.sim, &task, sizeof task));
        evict.add_action(game, "evict");
        const WitsEntity removed = game.spawn(file);
        const WitsEntity evicted = game.spawn();
        const WitsEntity stopped = game.spawn();
        game.run(1);
        REQUIRE_OK(wits_remove(game.sim, removed));
        REQUIRE_OK(wits_stop(game.sim, stopped));
        REQUIRE_OK(game.try_load(R"("behavior": "evict")", "b.json"));
        game.spawn(c_body({}, nullptr, evicted.bits));
        game.run(2);
        REQUIRE_OK(game.try_load(file));
        game.run(1);
    }
    CHECK(levels == std::vector<float>(5, 0.5F));
}
