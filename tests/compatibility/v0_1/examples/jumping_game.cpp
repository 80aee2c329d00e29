// A* plays a jumping game. It searches the game's own rules, a few states a tick, and then presses
// the keys that it found.

#include <wits/decide/search_tasks.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace example_jumping_game {

namespace {

/// The height of the ground in each column. A blank is a pit.
constexpr std::string_view level = "11111  111222   2211 1 1133  31111";
constexpr int last_column = static_cast<int>(level.size()) - 1;

int ground(int x) {
    const char height = level[static_cast<std::size_t>(x)];
    return height == ' ' ? -9 : height - '0';
}

struct Hero {
    int x = 0;
    int y = 1;
    int rise = 0;

    friend bool operator==(const Hero&, const Hero&) = default;
    void fields(wits::Archive& archive) { archive(x, y, rise); }
};

/// One frame, in which the hero runs a column. Empty if it hits a wall or falls into a pit.
std::optional<Hero> play(Hero hero, bool jump) {
    const bool stands = hero.y == ground(hero.x) && hero.rise <= 0;
    if (stands) {
        hero.rise = jump ? 2 : 0;
    }
    const bool hits_wall = std::max(hero.y, hero.y + hero.rise) < ground(++hero.x);
    hero.y = std::max(hero.y + hero.rise--, ground(hero.x));
    return hits_wall || hero.y < 0 ? std::nullopt : std::optional(hero);
}

struct Rules {
    using Node = Hero;
    using Cost = int;

    static bool is_goal(Hero hero) { return hero.x == last_column; }
    static Cost estimate(Hero hero) { return last_column - hero.x; }
    static void neighbors(Hero hero, auto visit) {
        for (const bool jump : {false, true}) {
            if (const std::optional<Hero> next = play(hero, jump)) {
                visit(*next, jump ? 2 : 1); // So that it jumps no more than it must.
            }
        }
    }
};

struct Game {
    Hero hero;
    int jumps = 0;
};

struct Player {
    static Rules graph(const Game& /*game*/) { return {}; }
    static Hero start(const Game& game) { return game.hero; }

    static wits::TaskStatus carry_out(Game& game, wits::Step& /*step*/, Hero from, Hero to) {
        const bool jump = play(from, false) != to;
        game.jumps += jump ? 1 : 0;
        game.hero = play(game.hero, jump).value_or(Hero{});
        return game.hero == to ? wits::TaskStatus::success : wits::TaskStatus::failure;
    }
};

} // namespace

void run() {
    const auto player =
        wits::Decider<Game>::build(wits::a_star_task("play", Player{}, {.budget = 16}));
    Game game;
    wits::Runner<Game> runner(*player, game);

    std::array<std::string, 8> picture;
    picture.fill(std::string(level.size(), ' '));
    const auto draw = [&](int x, int y, char letter) {
        picture[picture.size() - 1 - static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] =
            letter;
    };
    wits::TaskStatus status = wits::TaskStatus::running;
    while (status == wits::TaskStatus::running) {
        status = runner.update(1.0F / 60);
        draw(game.hero.x, game.hero.y, 'o');
    }
    for (int x = 0; x <= last_column; ++x) {
        for (int y = 0; y < ground(x); ++y) {
            draw(x, y, '#');
        }
    }
    for (const std::string& row : picture) {
        std::printf("%s\n", row.c_str());
    }
    std::printf("%s, with %d jumps\n", to_string(status), game.jumps);
}

} // namespace example_jumping_game
