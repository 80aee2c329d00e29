// The saves that release 0.1 wrote, in tests/data/version1_saves.

#include "support/portrait.hpp"
#include "support/testing.hpp"

#ifdef WITS_HAS_RECAST
#include "support/market_navmesh.hpp"
#endif

#include <wits/io/save_file.hpp>

#include <fstream>
#include <iterator>

using namespace wits;
using namespace testing;

namespace {

std::string stored_path(const std::string& name) {
    return WITS_SOURCE_DIR "/tests/data/version1_saves/" + name;
}

std::string stored_text(const std::string& name) {
    std::ifstream file(stored_path(name));
    return {std::istreambuf_iterator<char>(file), {}};
}

void check_simulations(const std::string& level, Pathfinder* navmesh) {
    for (const std::uint64_t tick : market::Market::saved_ticks) {
        const std::string name = level + "/tick_" + std::to_string(tick);
        CAPTURE(name);
        market::Market game(navmesh);
        const SaveData save = read_save(stored_path(name + ".sav")).value();
        CHECK(game.sim.load(save, {game.kinds}, game.ledger).value().losses.empty());
        CHECK(market::portrait_of(game) == stored_text(name + ".txt"));

        // Saved again in the present format, it is the same game, and that game goes on.
        market::Market copy(navmesh);
        const SaveData renewed = game.sim.save(game.ledger).value();
        CHECK(copy.sim.load(renewed, {copy.kinds}, copy.ledger).value().losses.empty());
        CHECK(copy.sim.state_hash(copy.ledger) == game.sim.state_hash(game.ledger));
        for (int i = 0; i < 60; ++i) {
            copy.tick();
        }
        CHECK(copy.ledger.arrivals.size() > game.ledger.arrivals.size());
    }
}

/// Each agent in turn replaces itself in the simulation that it was saved from.
void check_agents(const std::string& level, Pathfinder* navmesh) {
    const SaveData whole = read_save(stored_path(level + "/tick_34.sav")).value();
    std::string memories;
    for (std::size_t i = 0; i < 12; ++i) {
        market::Market game(navmesh);
        REQUIRE(game.sim.load(whole, {game.kinds}, game.ledger));
        REQUIRE(game.sim.remove(game.sim.agents()[i]));
        const std::string name = level + "/agent_" + std::to_string(10 + i) + ".sav";
        const LoadReport report =
            game.sim.load_agent(read_save(stored_path(name)).value(), {game.kinds}).value();
        CHECK(report.losses.empty());
        memories += market::memories_of(game.sim, report.agents.at(0));
    }
    CHECK(memories == stored_text(level + "/agents.txt"));
}

} // namespace

TEST_CASE("the saves of release 0.1 on a grid open whole", "[saves]") {
    check_simulations("grid", nullptr);
    check_agents("grid", nullptr);
}

#ifdef WITS_HAS_RECAST
TEST_CASE("the saves of release 0.1 on a navmesh open whole", "[saves]") {
    NavMesh navmesh = market::bake_navmesh();
    check_simulations("navmesh", &navmesh);
    check_agents("navmesh", &navmesh);
}
#endif
