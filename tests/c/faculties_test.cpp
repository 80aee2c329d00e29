// Each faculty has a way in from C: a file turns it on, and C calls alone feed it and see it work.

#include "agent/faculties/faculty_list.hpp"
#include "io/archetype/vocabulary.hpp"
#include "support/c_game.hpp"

#include <map>

using namespace testing;

namespace {

/// An agent of team 1 at (2.5, 2.5) on an open grid, and a cat five steps ahead of it.
struct CScene : CGame {
    explicit CScene(const std::string& members) {
        const WitsGrid grid{20, 9, 1, {}, nullptr, nullptr, 0};
        REQUIRE_OK(wits_set_grid(sim, &grid, sizeof grid));
        REQUIRE_OK(try_load(members));
        agent = spawn_at({2.5F, 2.5F, 0});
        cat = add(c_body({7.5F, 2.5F, 0}, "cat"));
    }

    WitsEntity spawn_at(WitsVec3 position) const {
        WitsBody body = c_body(position);
        body.team = 1;
        body.radius = 0.3F;
        return spawn(body);
    }

    void put_cat_at(WitsVec3 position, WitsVec3 velocity = {}) const {
        const WitsPose pose{cat, position, velocity, {}, 0};
        REQUIRE_OK(wits_set_poses(sim, &pose, sizeof pose, 1));
    }

    void make_cat_feared() const {
        const WitsFeeling fear{WITS_EMOTION_NEGATIVE, wits_tag("cat"), WITS_HOLDER_ANY, {}, 0};
        REQUIRE_OK(wits_set_feeling(sim, agent, &fear, sizeof fear));
    }

    WitsTrack track_of_cat(WitsEntity observer) const {
        WitsTrack track{};
        REQUIRE_OK(wits_get_track(sim, observer, cat, &track, sizeof track));
        return track;
    }

    /// The one item of one of the agent's lists, after some ticks.
    template <class Item, class Read>
    Item only(Read function, int ticks = 3) const {
        run(ticks);
        const std::vector<Item> items = read<Item>(function, agent);
        REQUIRE(items.size() == 1);
        return items[0];
    }

    WitsAgentState state_after(int ticks) const {
        run(ticks);
        WitsAgentState state{};
        REQUIRE_OK(wits_get_agent_state(sim, agent, &state, sizeof state));
        return state;
    }

    /// How far it strays from its straight way in three seconds.
    float detour() const {
        float most = 0;
        for (int tick = 0; tick < 30; ++tick) {
            run(1);
            most = std::max(most, std::abs(body_of(agent).position.y - 2.5F));
        }
        return most;
    }

    WitsEntity agent{};
    WitsEntity cat{};
};

const std::string c_sees = R"("sight": {"range": 9}, )";
const std::string c_walks = R"("movement": {"speed": 3}, "behavior": {"move_to": [15.5, 2.5]})";

/// What one agent knows of the cat reaches another that is blind to it.
bool passes_on_news(const std::string& members) {
    const CScene scene(c_sees + members);
    const WitsEntity other = scene.spawn_at({4.5F, 2.5F, 0});
    scene.put_cat_at({19, 8, 0});
    REQUIRE_OK(wits_tell(scene.sim, scene.agent, scene.cat, nullptr, 0));
    scene.run(20);
    return scene.track_of_cat(other).source == WITS_SOURCE_HEARSAY;
}

const std::map<std::string_view, bool (*)()> sensing_faculties{
    {"noise",
     [] {
         const CScene scene(c_sees + R"("noise": {"position": {"base": 0.5}})");
         return scene.only<WitsTrack>(wits_read_tracks).position.x != 7.5F;
     }},
    {"feelings",
     [] {
         const CScene scene(c_sees + R"("feelings": [])");
         scene.make_cat_feared();
         return scene.only<WitsTrack>(wits_read_tracks).emotion == WITS_EMOTION_NEGATIVE;
     }},
    {"forgetting",
     [] {
         const CScene scene(c_sees + R"("feelings": [], "forgetting": {})");
         scene.make_cat_feared();
         scene.run(3);
         scene.put_cat_at({19, 8, 0});
         return scene.only<WitsTrack>(wits_read_tracks, 300).is_visible == 0; // 20 s is usual.
     }},
    {"awareness",
     [] {
         const auto focus = CScene(c_sees + R"("awareness": {})").only<WitsFocus>(wits_read_foci);
         return focus.awareness > 0 && focus.awareness < 1;
     }},
    {"prediction",
     [] {
         const CScene scene(c_sees + R"("prediction": {"spread": 2})");
         scene.put_cat_at({7.5F, 2.5F, 0}, {0, 1, 0});
         scene.run(3);
         WitsVec3 point{};
         float deviation = 0;
         REQUIRE_OK(wits_predict(scene.sim, scene.agent, scene.cat, 3, &point, &deviation));
         return point.y >= 5.5F && deviation >= 6;
     }},
    {"sight",
     [] {
         const CScene scene(R"("sight": {"range": 9, "dark_range": 0.1})");
         REQUIRE_OK(wits_set_ambience(scene.sim, 0, 0));
         scene.run(3);
         const WitsZone lamp{{7, 2, 0}, {8, 3, 0}, 1, 0};
         const bool saw_in_the_dark = scene.sees_anything(scene.agent);
         REQUIRE_OK(wits_set_zones(scene.sim, &lamp, sizeof lamp, 1));
         return !saw_in_the_dark && scene.only<WitsTrack>(wits_read_tracks).is_visible != 0;
     }},
    {"senses",
     [] {
         const CScene scene(R"("senses": [{"smell": {"radius": 5}}], "movement": {"speed": 3},
                               "behavior": {"follow_clues": "smell"})");
         const WitsScent scent{{2.5F, 6.5F, 0}, {}, 0, 0};
         REQUIRE_OK(wits_leave_scent(scene.sim, &scent, sizeof scent));
         return scene.detour() > 3;
     }},
    {"tracks",
     [] {
         const CScene scene(R"("memory": {})");
         REQUIRE_OK(wits_tell(scene.sim, scene.agent, scene.cat, nullptr, 0));
         return scene.only<WitsTrack>(wits_read_tracks).source == WITS_SOURCE_TOLD;
     }},
    {"hearing",
     [] {
         const CScene scene(R"("hearing": {"radius": 9})");
         const WitsSound shot{{}, {5, 5, 0}, 1, {}, 0, 2, 0};
         REQUIRE_OK(wits_set_attitude(scene.sim, 1, 2, WITS_ATTITUDE_HOSTILE, 0));
         REQUIRE_OK(wits_emit_sound(scene.sim, &shot, sizeof shot));
         return scene.only<WitsHeard>(wits_read_sounds).attitude == WITS_ATTITUDE_HOSTILE;
     }},
    {"stimuli",
     [] {
         const CScene scene(R"("stimuli": {})");
         REQUIRE_OK(wits_damage(scene.sim, scene.agent, 7, scene.cat));
         const auto hit = scene.only<WitsFelt>(wits_read_stimuli);
         return hit.strength == 7 && hit.direction.x == 1 && hit.source.bits == 0;
     }},
    {"belief",
     [] {
         const CScene scene(c_sees + R"("belief": {"speed": 2})");
         scene.run(3);
         scene.put_cat_at({19, 8, 0});
         return scene.state_after(5).belief_subject.bits == scene.cat.bits &&
                !scene.read<WitsChance>(wits_read_belief, scene.agent).empty();
     }},
    {"probes",
     [] {
         const CScene scene(c_sees + R"("probes": {"radius": 8, "remembers": ["cat"]})");
         const auto known = scene.only<WitsObject>(wits_read_objects, 30);
         REQUIRE_OK(wits_remove(scene.sim, known.entity));
         return scene.only<WitsChange>(wits_read_changes, 30).kind == WITS_CHANGE_KIND_REMOVED;
     }},
    {"gaze",
     [] {
         const CScene scene(c_sees + R"("behavior": {"watch": "cat"})");
         scene.put_cat_at({7.5F, 2.5F, 2});
         scene.run(10);
         return scene.read<WitsIntent>(wits_read_intents)[0].gaze.z > 0.2F;
     }},
};

const std::map<std::string_view, bool (*)()> acting_faculties{
    {"talk",
     [] { return passes_on_news(R"("talk": {"range": 5}, "behavior": {"talk_to": "@ally"})"); }},
    {"radio", [] { return passes_on_news(R"("radio": {}, "behavior": {"radio_report": "cat"})"); }},
    {"mind",
     [] {
         const CScene scene(c_sees + R"("motives": {"boredom": {"level": 0.8}}, "learning": {},
             "behavior": {"mind": {"behaviors": [{"name": "pet", "do": {"wait": 1}}]}})");
         scene.run(5);
         REQUIRE_OK(wits_change_motive(scene.sim, scene.agent, "boredom", -0.3F, 0));
         REQUIRE_OK(wits_add_tag_name(scene.sim, "cat"));
         scene.run(10);
         const std::vector<WitsLesson> lessons =
             scene.read<WitsLesson>(wits_read_lessons, scene.agent);
         return !lessons.empty() && has(lessons[0].text, "cat: boredom -0.3");
     }},
    {"learned_map",
     [] {
         const CScene scene(c_sees + R"("learned_map": {}, )" + c_walks);
         REQUIRE_OK(wits_set_cell(scene.sim, 14, 2, WITS_BLOCKS_WALKING));
         const bool knows_no_better = scene.only<WitsVec3>(wits_read_path).x == 15.5F;
         return knows_no_better && scene.detour() > 0.3F;
     }},
    {"caution",
     [] {
         const CScene scene(c_sees + R"("feelings": [], "caution": {"radius": 3}, )" + c_walks);
         scene.make_cat_feared();
         return scene.detour() > 1;
     }},
    {"avoidance",
     [] {
         const CScene scene(R"("avoidance": {}, )" + c_walks);
         WitsBody body = scene.body_of(scene.cat);
         body.is_solid = 1;
         body.radius = 0.5F;
         REQUIRE_OK(wits_set_body(scene.sim, scene.cat, &body, sizeof body));
         return scene.detour() > 0.7F;
     }},
    {"movement",
     [] {
         const CScene scene(c_walks);
         const std::array<WitsVec3, 2> ends{{{9.5F, 0, 0}, {9.5F, 9, 0}}};
         const WitsShape gate{0.1F, 2, ends.data(), 2};
         const WitsAccess locked{1, 0, {}, {}};
         WitsFeature door{};
         REQUIRE_OK(wits_add_door(scene.sim, &gate, sizeof gate, &door));
         REQUIRE_OK(wits_set_access(scene.sim, door, &locked, sizeof locked));
         return scene.state_after(5).walk_failure == WITS_WALK_FAILURE_NO_WAY;
     }},
    {"coordination",
     [] {
         const CScene scene(c_sees + R"("coordination": {}, "movement": {"speed": 3},
             "behavior": {"choose": [{"name": "use", "for_each": "each_station", "do": "use_station"}]})");
         const std::string file = R"({"version": 1, "stations":
             [{"tags": ["cat"], "offers": [{"behavior": "pet", "seconds": 9}]}]})";
         REQUIRE_OK(wits_load_stations(scene.sim, "s.json", file.data(), file.size()));
         scene.run(30);
         const WitsTicket ticket = scene.read<WitsTicket>(wits_read_claims, scene.agent).at(0);
         return ticket.claim.thing.bits == scene.cat.bits &&
                ticket.status == WITS_CLAIM_STATUS_HELD;
     }},
    {"squad",
     [] {
         const CScene scene(R"("squad": {})");
         const WitsEntity other = scene.spawn_at({1, 1, 0});
         REQUIRE_OK(wits_lead_squad(scene.sim, other));
         return scene.state_after(2).leader.bits == other.bits;
     }},
    {"tactics",
     [] {
         const CScene scene(R"("tactics": {}, "movement": {"speed": 3},
             "behavior": {"move_to_best": {"from": [{"marked": {"tag": "nest", "radius": 20}}]}})");
         const WitsSpot nest{{9.5F, 7.5F, 0}, {}, {wits_tag("nest")}};
         REQUIRE_OK(wits_set_spots(scene.sim, &nest, sizeof nest, 1));
         return scene.state_after(3).chosen_spot.y == 7.5F;
     }},
    {"actions",
     [] {
         const CScene scene(
             R"("actions": {}, "behavior": {"sequence": [{"perform": "bow"}, {"emit": "bowed"}]})");
         scene.run(1);
         const WitsRequest bow = scene.read<WitsRequest>(wits_read_requests).at(0);
         REQUIRE_OK(wits_finish_request(scene.sim, bow.agent, bow.id, 1));
         scene.run(1);
         return scene.read<WitsEvent>(wits_read_events).at(0).kind == wits_tag("bowed");
     }},
};

} // namespace

TEST_CASE("each faculty has a way in from C", "[c]") {
    for (const wits::detail::FacultyListing& faculty : wits::detail::faculty_list) {
        const auto& table =
            sensing_faculties.contains(faculty.name) ? sensing_faculties : acting_faculties;
        INFO("The faculty '" << faculty.name << "' needs C functions, and a case above.");
        REQUIRE(table.contains(faculty.name));
        CHECK(table.at(faculty.name)());
    }
}

TEST_CASE("C can add each kind of word that C++ can", "[c]") {
    // A task comes from wits_add_action, and no game can add a curve.
    CHECK(wits::detail::category_names.size() == WITS_USE_TEST + 1 + 2);
}
