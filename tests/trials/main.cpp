// Walking trials: generated levels and situations, judged by a search of their own.
//
//     wits-trials FIRST COUNT    runs that many, and prints each that fails
//     wits-trials NUMBER         prints the level and every step of one

#include "trials/trial.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <span>

namespace {

/// A trial's number says what it is. Each level is used for five situations, and each of those is
/// played on a grid and on a navmesh, with move_bodies() and with physics.
struct TrialNumber {
    std::uint64_t value;

    std::uint64_t level() const { return value / 20; }
    std::uint64_t situation() const { return level() * 5 + value % 5; }
    bool has_physics() const { return value / 5 % 2 == 1; }
    bool is_grid() const { return value / 10 % 2 == 0; }
};

void print_site(const trials::Site& site) {
    for (int y = site.depth - 1; y >= 0; --y) {
        std::string row = fmt::format("{:2} ", y);
        for (int storey = 0; storey < site.storeys; ++storey) {
            for (int x = 0; x < site.width; ++x) {
                row += std::array{'.', ' ', '#', '/',
                                  '='}[static_cast<std::size_t>(site.tile(storey, x, y).kind)];
            }
            row += "  ";
        }
        fmt::print("{}\n", row);
    }
    for (const trials::Barrier& each : site.barriers) {
        fmt::print("barrier of kind {}: ({:.2f} {:.2f}) to ({:.2f} {:.2f}), radius {:.2f}, from "
                   "{:.1f} up\n",
                   static_cast<int>(each.kind), each.from.x, each.from.y, each.to.x, each.to.y,
                   each.radius, each.low);
    }
}

} // namespace

int main(int count, char** given) {
    const std::span arguments(given, static_cast<std::size_t>(count));
    if (count < 2 || count > 3) {
        fmt::print(stderr, "usage: wits-trials FIRST [COUNT]\n");
        return 2;
    }
    const bool is_traced = count == 2;
    const std::uint64_t first = std::strtoull(arguments[1], nullptr, 10);
    const std::uint64_t total = is_traced ? 1 : std::strtoull(arguments[2], nullptr, 10);
    std::unique_ptr<trials::Stage> stage;
    trials::Tally tally;
    long failures = 0;
    for (TrialNumber number{first}; number.value < first + total; ++number.value) {
        if (!stage || number.value % 10 == 0) {
            stage = std::make_unique<trials::Stage>(number.level(), number.is_grid());
        }
        if (is_traced) {
            print_site(stage->site);
        }
        const std::string fault =
            run_trial(*stage, number.situation(), number.has_physics(), is_traced, tally);
        if (!fault.empty()) {
            ++failures;
            fmt::print("trial {} ({}, {}): {}\n", number.value,
                       number.is_grid() ? "grid" : "navmesh",
                       number.has_physics() ? "physics" : "move_bodies", fault);
        }
    }
    fmt::print(
        "{} trials, {} failed. {} walks arrived, {} rightly found no way, {} fell unpushed.\n",
        total, failures, tally.arrivals, tally.refusals, tally.falls);
    return failures == 0 && tally.arrivals + tally.refusals > 0 ? 0 : 1;
}
