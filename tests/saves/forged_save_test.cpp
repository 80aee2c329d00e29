// Saves with a right checksum and wrong contents. `./run fuzz saves` tries many more.

#include "support/forgery.hpp"
#include "support/market.hpp"
#include "support/testing.hpp"

#include <wits/io/save_file.hpp>

using namespace wits;
using namespace testing;

TEST_CASE("an honest save always loads whole, and a forged one is refused or runs", "[saves]") {
    const std::vector<Archetype> kinds = Town::archetypes();
    Random random(1);
    for (std::size_t i = 0; i <= Town::trades; ++i) {
        const bool has_ferry = i == Town::trades;
        Town town(has_ferry);
        Town copy(has_ferry);
        town.settle(kinds[has_ferry ? 2 : i]);
        for (int round = 0; round < 16; ++round) {
            CAPTURE(i, round);
            town.tick();
            town.tick();
            const SaveData save = town.sim.save().value();
            REQUIRE(copy.sim.load(save, {kinds}).value().losses.empty());

            Forgery forgery = *Forgery::of(
                round % 8 == 7 ? town.sim.save_agent(town.sim.agents()[0]).value() : save);
            for (int change = 0; change < 3; ++change) {
                change_numbers(pick_leaf(forgery, random)->bytes,
                               [&](Raw& numbers) { plant_number(numbers, random); });
            }
            REQUIRE(copy.withstand(forgery.sealed(), kinds) == nullptr);
        }
    }
}

TEST_CASE("a forged section is an error, and a forged part of an agent is reset", "[saves]") {
    struct Row {
        const char* section;
        std::size_t at;
        std::uint32_t value;
        bool is_part;
    };
    constexpr std::uint32_t nan_bits = 0x7FC00000;
    const std::vector<Archetype> kinds = Town::archetypes();
    Town town;
    town.settle(kinds[0]);
    for (int tick = 0; tick < 7; ++tick) {
        town.tick();
    }
    const SaveData save = town.sim.save().value();
    for (const Row& row : {
             Row{"world", 32, 0, false},          // A living entity's slot is free.
             Row{"world", 40, 5, false},          // An id is in another's slot.
             Row{"world", 48, nan_bits, false},   // A position.
             Row{"world", 72, 0x40000000, false}, // A facing of length 2.
             Row{"self", 5, 0xBFF00000, true},    // A clock before zero.
             Row{"walk", 24, 9, true},            // The size of the body, in cells.
             Row{"learned map", 30, 1, true},     // The border of the grid is walkable.
             Row{"blackboard/health", 0, nan_bits, true},
         }) {
        CAPTURE(row.section, row.at);
        Forgery forgery = *Forgery::of(save);
        for (Forgery::Section* leaf : forgery.leaves()) {
            if (leaf->name == row.section) {
                change_numbers(leaf->bytes,
                               [&](Raw& numbers) { overwrite(numbers, row.at, row.value); });
            }
        }
        const Result<LoadReport> report = town.sim.load(forgery.sealed());
        if (row.is_part) {
            REQUIRE(report.value().losses.size() == 2);
            CHECK(report->losses[0].part == row.section);
            CHECK(report->losses[0].is_reset);
        } else {
            CHECK_ERROR(report, row.section);
        }
    }
}

TEST_CASE("a save with forged types, or a forged one of version 1, is refused or runs", "[saves]") {
    const std::vector<Archetype> kinds = market::archetypes(true);
    const SaveData stored =
        read_save(WITS_SOURCE_DIR "/tests/data/version1_saves/grid/agent_20.sav").value();
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        Town town;
        town.sim.world().set_grid(Town::grid_for(kinds[0]));
        const Agent agent = town.sim.load_agent(stored, {kinds}).value().agents.at(0);
        Forgery forgery = *Forgery::of(town.sim.save_agent(agent).value());
        plant_number(pick_leaf(forgery, random)->bytes, random);
        REQUIRE(town.withstand(forgery.sealed(), kinds) == nullptr);

        SaveData old = stored;
        old[random.below(static_cast<std::uint32_t>(old.size()))] = std::byte(random.below(256));
        reseal(old);
        REQUIRE(town.withstand(old, kinds) == nullptr);
    }
}

TEST_CASE("a save with a part from a newer wits is refused, and changes nothing", "[saves]") {
    const std::vector<Archetype> kinds = Town::archetypes();
    Town town;
    town.settle(kinds[0]);
    town.tick();
    const std::uint64_t before = town.sim.state_hash();
    const bool is_agent = GENERATE(false, true);
    const SaveData save =
        (is_agent ? town.sim.save_agent(town.sim.agents()[0]) : town.sim.save()).value();
    for (std::size_t i = 0; i < Forgery::of(save)->leaves().size(); ++i) {
        Forgery forgery = *Forgery::of(save);
        Forgery::Section& leaf = *forgery.leaves()[i];
        ++leaf.version;
        CHECK_ERROR(is_agent ? town.sim.load_agent(forgery.sealed())
                             : town.sim.load(forgery.sealed()),
                    "from a newer wits: its '" + leaf.name + "' has version");
    }
    CHECK(town.sim.state_hash() == before);
}
