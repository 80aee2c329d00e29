// The blocks that are about actions, position queries and squads.

#include "game.hpp"

namespace manual::tactics {

namespace bt = wits::bt;
namespace where = wits::where;
using namespace wits::tasks;

struct Animator {
    void play(std::uint32_t id, wits::Tag name);
    void blend_out(std::uint32_t id);
    void cut(std::uint32_t id);
    bool has_ended(std::uint32_t id) const;
};

struct Climber {
    wits::TaskStatus climb_up();
    bool climb_down();
};

#include "actions/3.inc"

void actions(const wits::Agent& agent, Animator& animator) {
#include "actions/1.inc"
#include "actions/2.inc"
    const wits::Task<Climber> climb = wits::make_task("climb", Climb{});
}

struct Level {
    std::vector<glm::vec3> vents;
    glm::vec3 exit;
};

void queries(const Level& level, glm::vec3 lever) {
#include "queries/2.inc"
#include "queries/3.inc"
}

void squads(wits::Key<float> aim) {
#include "squads/1.inc"
#include "squads/2.inc"
}

} // namespace manual::tactics
