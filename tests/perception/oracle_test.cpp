// Crowded, noisy 3D scenes against an oracle that has no capacities and shares no code with the
// senses. It works in doubles, and gives no verdict on what lies within a hair of a limit.

#include "support/soldiers.hpp"

#include <glm/geometric.hpp>

#include <map>

using namespace wits;
using namespace testing;

namespace {

constexpr double melee_sight = 30;
constexpr double melee_hearing = 20;
constexpr double melee_reaction = 0.25;
constexpr double melee_head = 0.93 * 1.8;

struct Block {
    glm::dvec3 low;
    glm::dvec3 high;

    /// `margin` grows the block, or shrinks it if it is negative.
    bool is_hit(glm::dvec3 from, glm::dvec3 to, double margin) const {
        double enters = 0;
        double leaves = 1;
        for (int axis = 0; axis < 3; ++axis) {
            const double run = to[axis] - from[axis];
            const double a = (low[axis] - margin - from[axis]) / run;
            const double b = (high[axis] + margin - from[axis]) / run;
            enters = std::max(enters, std::min(a, b));
            leaves = std::min(leaves, std::max(a, b));
        }
        return enters < leaves;
    }
};

/// What the decider found for one question.
struct Answer {
    EntityId nearest;
    bool has_heard = false;
};

/// The first is asked about only by a lambda, and the last is a side.
constexpr std::array melee_questions{"medkit", "enemy", "flag", "@hostile"};

class Melee {
public:
    Melee(std::uint64_t seed, const Memory& memory)
        : random_(seed), stage_({.seed = seed, .host = {.is_blocked = [this](const Ray& ray) {
                                                   return is_hidden(ray.from, ray.to, 0);
                                               }}}) {
        declare_war(stage_.sim.world());
        for (int i = 0; i < 12; ++i) {
            const glm::dvec3 corner = anywhere(8);
            blocks_.push_back({corner, corner + glm::dvec3(random_.uniform(0.3F, 3), 2, 1.2)});
        }
        const auto ask = [this](AgentContext& self) {
            for (std::size_t i = 0; i < answers_.size(); ++i) {
                const Track* track = self.nearest_visible(melee_questions[i]);
                answers_[i] = {track != nullptr ? track->id : EntityId{},
                               self.latest_sound(melee_questions[i]) != nullptr};
            }
        };
        const AgentTask declared = bt::selector(tasks::sees("enemy"), tasks::heard("flag"));
        guard_ = stage_.spawn(ArchetypeBuilder()
                                  .sight({.range = melee_sight, .field_of_view = degrees(200)})
                                  .hearing({.radius = melee_hearing, .muffling = 0.5F})
                                  .reaction_time(melee_reaction)
                                  .memory(memory)
                                  .behavior(bt::sequence(action("ask", ask), declared)),
                              person({0, 0, 3}, blue_team));
        stage_.tick();
        for (std::uint32_t left = 900 + random_.below(300); left > 0; --left) {
            add_thing();
        }
    }

    void play_tick() {
        World& world = stage_.sim.world();
        if (random_.chance(0.05F)) {
            world.set_facing(guard_.id(), from_heading(random_.uniform(0, 7), UpAxis::z)).value();
        }
        for (int i = 0; i < 10; ++i) { // That is 200 a second.
            world
                .move(things_[random_.below(static_cast<std::uint32_t>(things_.size()))],
                      anywhere(8))
                .value();
            make_noise();
        }
        stage_.tick();
        for (const EntityId id : things_) {
            note_view_of(id);
        }
    }

    /// Returns how many things are surely noticed.
    std::size_t check_all_are_tracked() const {
        std::size_t count = 0;
        for (const EntityId id : things_) {
            if (is_surely_noticed(id)) {
                REQUIRE(has_in_sight(guard_, id));
                ++count;
            } else if (!may_be_in_view_.at(id)) {
                REQUIRE_FALSE(has_in_sight(guard_, id));
            }
        }
        return count;
    }

    /// Returns how many of the questions had an answer.
    int check_questions() const {
        int answered = 0;
        for (std::size_t i = 0; i < answers_.size(); ++i) {
            CAPTURE(melee_questions[i], stage_.sim.now());
            const bool is_due = std::any_of(things_.begin(), things_.end(), [&](EntityId id) {
                return is_answer_to(i, *stage_.sim.world().find(id)) && is_surely_noticed(id);
            });
            const EntityId found = answers_[i].nearest;
            REQUIRE((!is_due || found));
            REQUIRE((!found || may_be_in_view_.at(found)));
            const bool is_audible =
                first_clear_sound_[i] && is_past_reaction(*first_clear_sound_[i]);
            REQUIRE((!is_audible || answers_[i].has_heard));
            REQUIRE((!answers_[i].has_heard || may_have_heard_[i]));
            answered += (is_due ? 1 : 0) + (is_audible ? 1 : 0);
        }
        return answered;
    }

    Overflows overflows() const { return guard_.overflows(); }

private:
    glm::vec3 anywhere(float height) {
        const float x = random_.uniform(-22, 22);
        const float y = random_.uniform(-22, 22);
        return {x, y, random_.uniform(0, height)};
    }

    /// What matters is rare.
    Entity any_kind() {
        const std::uint32_t kind = random_.below(300);
        Entity thing{.tags = {kind < 3 ? melee_questions[kind] : "crate"}};
        thing.team = kind == 3 ? red_team : kind % 2 * blue_team;
        return thing;
    }

    static bool is_answer_to(std::size_t question, const Entity& thing) {
        return question == 3 ? thing.team == red_team
                             : thing.tags.contains(melee_questions[question]);
    }

    void add_thing() {
        Entity thing = any_kind();
        thing.position = anywhere(8);
        thing.height = random_.chance(0.5F) ? random_.uniform(0.3F, 2) : 0;
        things_.push_back(stage_.sim.world().add(thing).value());
    }

    bool is_hidden(glm::dvec3 from, glm::dvec3 to, double margin) const {
        return std::any_of(blocks_.begin(), blocks_.end(),
                           [&](const Block& block) { return block.is_hit(from, to, margin); });
    }

    static glm::dvec3 head() { return {0, 0, 3 + melee_head}; }

    /// With a `margin` above zero it errs toward no, and below zero toward yes.
    bool is_in_view(const Entity& thing, double margin) const {
        const auto point_at = [&](double share) {
            return glm::dvec3(thing.position) +
                   glm::dvec3(0, 0, share * static_cast<double>(thing.height));
        };
        const bool may_be_close = margin < 0 && glm::distance(point_at(0.5), head()) < 4;
        const auto shows = [&](double share) {
            const glm::dvec3 way = glm::normalize(point_at(share) - head());
            const double angle = std::acos(glm::dot(way, glm::dvec3(guard_.body()->facing)));
            return (may_be_close || angle < static_cast<double>(degrees(100)) - margin) &&
                   !is_hidden(head(), point_at(share), margin);
        };
        return glm::distance(point_at(0.5), head()) < melee_sight - margin &&
               (shows(0.2) || shows(0.5) || shows(0.9));
    }

    void note_view_of(EntityId id) {
        const Entity& thing = *stage_.sim.world().find(id);
        may_be_in_view_[id] = is_in_view(thing, -1e-3);
        if (is_in_view(thing, 1e-3)) {
            in_view_since_.try_emplace(id, stage_.sim.now());
        } else {
            in_view_since_.erase(id);
        }
    }

    bool is_past_reaction(double since) const {
        return stage_.sim.now() - since > melee_reaction + 0.06;
    }

    bool is_surely_noticed(EntityId id) const {
        return in_view_since_.contains(id) && is_past_reaction(in_view_since_.at(id));
    }

    /// The sounds that matter are fainter than the others.
    void make_noise() {
        const Entity kind = any_kind();
        const bool matters = kind.team == red_team || !kind.tags.contains("crate");
        const Sound sound{.position = anywhere(8),
                          .tags = kind.tags,
                          .loudness = matters ? 1.0F : 5,
                          .team = kind.team};
        stage_.sim.world().emit_sound(sound).value();
        const double distance = glm::distance(glm::dvec3(sound.position), head());
        for (std::size_t i = 0; i < answers_.size(); ++i) {
            if (is_answer_to(i, kind) && distance < melee_hearing + 1e-3) {
                may_have_heard_[i] = true;
                if (distance < melee_hearing - 1e-3 && !is_hidden(head(), sound.position, 0.5)) {
                    first_clear_sound_[i] = first_clear_sound_[i].value_or(stage_.sim.now());
                }
            }
        }
    }

    Random random_;
    std::vector<Block> blocks_;
    std::array<Answer, melee_questions.size()> answers_{};
    Stage stage_;
    Agent guard_;
    std::vector<EntityId> things_;
    std::map<EntityId, double> in_view_since_;
    std::map<EntityId, bool> may_be_in_view_;
    std::array<std::optional<double>, melee_questions.size()> first_clear_sound_{};
    std::array<bool, melee_questions.size()> may_have_heard_{};
};

} // namespace

TEST_CASE("by default an agent sees all that an oracle does, and hears what it asks about",
          "[perception]") {
    std::size_t most_in_view = 0;
    int answered = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Melee melee(seed, {});
        for (int tick = 0; tick < 60; ++tick) {
            melee.play_tick();
            answered += melee.check_questions();
            most_in_view =
                std::max(most_in_view, tick % 10 == 9 ? melee.check_all_are_tracked() : 0);
        }
        CHECK(melee.overflows().sounds > 0);
    }
    CHECK(most_in_view >= 500);
    CHECK(answered > 4 * 60 * 3);
}

TEST_CASE("a small memory still answers each question as the oracle does", "[perception]") {
    int answered = 0;
    for (std::uint64_t seed = 10; seed < 16; ++seed) {
        CAPTURE(seed);
        Melee melee(seed, {.tracks = 32, .sounds = 12});
        for (int tick = 0; tick < 60; ++tick) {
            melee.play_tick();
            answered += melee.check_questions();
        }
        CHECK(melee.overflows().tracks > 400);
    }
    CHECK(answered > 6 * 60 * 4);
}
