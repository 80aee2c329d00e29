// The blocks that are about deciders and searches.

#include "game.hpp"

namespace manual::deciders {

using namespace game;

void tree(float dt) {
#include "behavior-trees/1.inc"
}

struct Gun {
    float range = 0;

    void play(const char* sound);
    void stop_playing();
};

#include "behavior-trees/2.inc"

void composite(const wits::Task<Gun>& stab, const wits::Task<Gun>& shoot) {
#include "behavior-trees/3.inc"
}

struct Wizard {
    float health = 1;
    float distance = 0;
};

void inputs() {
#include "deciders/1.inc"
}

void written_tree(const wits::AgentTask& is_armed, const wits::AgentTask& attack,
                  const wits::AgentTask& flee, const Points& route) {
    using namespace wits::tasks;
#include "deciders/2.inc"
}

void learned_tree(const wits::Task<Soldier>& attack, const wits::Task<Soldier>& run_away) {
    namespace decision = wits::decision;
#include "deciders/3.inc"
}

#include "search/1.inc"

void searches() {
#include "search/2.inc"
#include "search/3.inc"
}

struct Game {};
struct Table {};
using Rules = Stairs;
using Hero = Stairs::Node;

struct Chess {
    using State = int;
    using Move = int;

    wits::Turn turn(State state) const;
    void moves(State state, const std::function<void(Move)>& visit) const;
    State play(State state, Move move) const;
    double evaluate(State state) const;
};

#include "deciders/4.inc"

struct Shopper {
    int coins = 0;
    bool has_bread = false;
    float distance = 0;
};

void planning(const wits::Task<Shopper>& work, const wits::Task<Shopper>& walk,
              const wits::Task<Shopper>& buy) {
#include "goap/1.inc"
#include "goap/3.inc"
}

void lone_mind() {
#include "mind/4.inc"
}

void machines(const Points& route, const wits::fsm::State<void>& dead,
              const wits::AgentTask& is_dead) {
#include "state-machines/1.inc"
#include "state-machines/2.inc"
}

struct Archer {
    struct Foe {
        float threat = 0;
    };
    std::vector<Foe> foes;

    void shoot(std::size_t foe);
};

void choices(const wits::Task<Wizard>& strike, const wits::Task<Wizard>& drink) {
#include "utility/1.inc"
#include "utility/2.inc"
#include "utility/3.inc"
}

} // namespace manual::deciders
