#pragma once

// Calls any function of the C API with arguments that follow from the types of its parameters.

#include "support/c_game.hpp"

#include <bit>
#include <cstring>
#include <functional>
#include <set>
#include <tuple>

namespace testing {

/// What a call is made of. As they are, the values suit nearly every function.
struct CArguments {
    WitsSimulation sim{};
    WitsArchetype kind{};
    WitsEntity agent{}; ///< For the parameter of this name.
    WitsEntity thing{}; ///< For any other entity.
    WitsFeature feature{};
    WitsSnapshot snapshot{};
    const char* name = "hunger";     ///< For the first text.
    std::string_view bytes{};        ///< For bytes, and for a file's contents.
    int null_index = -1;             ///< The parameter that gets a null pointer.
    wits::Random* spoiler = nullptr; ///< With it, numbers are replaced by senseless ones.
};

/// Makes the arguments of one call, from left to right.
class CArgumentMaker {
public:
    CArgumentMaker(const CArguments& given, bool takes_agent)
        : given_(given), has_given_agent_(!takes_agent) {}

    template <class T>
    T next() {
        const int index = index_++;
        if constexpr (std::is_pointer_v<T>) {
            T pointer = point_to<std::remove_pointer_t<T>>();
            return index == given_.null_index ? nullptr : pointer;
        } else {
            return value<T>();
        }
    }

private:
    static std::int32_t succeed(void* /*user*/, const WitsCall* /*call*/) { return WITS_SUCCESS; }
    static double measure(void* /*user*/, const WitsCall* /*call*/) { return 1; }

    template <class T>
    T value() {
        if constexpr (std::is_same_v<T, WitsEntity>) {
            return spoiled(std::exchange(has_given_agent_, true) ? given_.thing : given_.agent);
        } else if constexpr (std::is_class_v<T>) {
            return std::get<T>(
                std::tuple(given_.sim, given_.kind, given_.feature, given_.snapshot));
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            return std::exchange(next_size_, 1); // A size, and then a count or a capacity.
        } else {
            return spoiled(T{1});
        }
    }

    template <class T>
    T* point_to() {
        if constexpr (std::is_same_v<T, const char> || std::is_same_v<T, const void>) {
            const bool is_name = std::is_same_v<T, const char> && !std::exchange(has_named_, true);
            next_size_ = given_.bytes.size();
            return is_name ? given_.name : given_.bytes.data();
        } else {
            using Plain = std::remove_const_t<T>;
            constexpr bool is_given = std::is_const_v<T>;
            next_size_ = is_given && std::is_same_v<Plain, WitsVec3> ? 1 : sizeof(T);
            const auto made = std::make_shared<Plain>();
            kept_.push_back(made);
            if constexpr (is_given) {
                fill(*made);
            }
            return made.get();
        }
    }

    /// Overwrites some of its words, if the call is to be spoiled. It must hold no pointer.
    template <class T>
    T spoiled(T given) {
        static const std::array words{std::bit_cast<std::uint32_t>(not_a_number),
                                      std::bit_cast<std::uint32_t>(infinity),
                                      std::bit_cast<std::uint32_t>(-2.5F),
                                      std::bit_cast<std::uint32_t>(3e38F),
                                      std::bit_cast<std::uint32_t>(9e11F),
                                      std::bit_cast<std::uint32_t>(4.5F),
                                      0U,
                                      1U,
                                      2U,
                                      7U,
                                      0x7FFF'FFFFU,
                                      0xFFFF'FFFFU};
        constexpr std::uint32_t count = sizeof(T) / 4;
        if constexpr (count > 0) {
            while (given_.spoiler != nullptr && given_.spoiler->chance(count > 2 ? 0.6F : 0.25F)) {
                const std::uint32_t word = words[given_.spoiler->below(words.size())];
                const std::size_t place = given_.spoiler->below(count);
                std::memcpy(reinterpret_cast<char*>(&given) + 4 * place, &word, 4);
            }
        }
        return given;
    }

    // A struct with pointers has only its numbers spoiled.
    void fill(WitsTask& task) {
        task = c_task("act", succeed);
        task.stop_limit = spoiled(0.0F);
    }
    void fill(WitsFunction& function) {
        function = {"measure", nullptr, measure, spoiled(0), 0, spoiled(0.0F), nullptr, 0};
    }
    void fill(WitsGrid& grid) {
        grid = {12, 12, spoiled(1.0F), spoiled(WitsVec3{}), nullptr, nullptr, 0};
    }
    void fill(WitsShape& shape) {
        corners_ = spoiled(corners_);
        shape = {spoiled(0.5F), spoiled(1.0F), corners_.data(), 1};
    }
    void fill(WitsNavMesh& mesh) {
        corners_ = spoiled(corners_);
        mesh = c_triangle(corners_);
        mesh.radius = spoiled(mesh.radius);
        mesh.climb = spoiled(mesh.climb);
    }
    void fill(WitsRecorderSettings& settings) { settings = {spoiled(0.0F), spoiled(0U), nullptr}; }
    void fill(WitsLoadOptions& options) { options.keeps_level = spoiled(0U) != 0 ? 1 : 0; }

    template <class T>
    void fill(T& given) {
        if constexpr (std::is_same_v<T, WitsSound>) {
            given.loudness = 1;
        } else if constexpr (std::is_same_v<T, WitsPose>) {
            given.entity = given_.agent;
        } else if constexpr (std::is_same_v<T, WitsEvent>) {
            given.agent = given_.agent;
            given.kind = wits_tag("hello");
        } else if constexpr (std::is_same_v<T, WitsClaim>) {
            given.thing = given_.thing;
        } else if constexpr (std::is_same_v<T, WitsAttempt>) {
            given.behavior = wits_tag("eat");
        } else if constexpr (std::is_same_v<T, WitsStimulus>) {
            given.kind = wits_tag("cold");
        } else if constexpr (std::is_same_v<T, WitsFeeling>) {
            given.tag = wits_tag("cat");
        } else if constexpr (std::is_same_v<T, WitsLink>) {
            given = {{1, 1, 0}, {3, 2, 0}, 1, 0, 0};
        } else if constexpr (std::is_same_v<T, WitsVec3>) {
            given = {3, 3, 0};
        }
        given = spoiled(given);
    }

    CArguments given_;
    int index_ = 0;
    bool has_given_agent_;
    bool has_named_ = false;
    std::size_t next_size_ = 1;
    std::array<WitsVec3, 3> corners_{{{-9, -9, 0}, {40, -9, 0}, {-9, 40, 0}}};
    std::vector<std::shared_ptr<void>> kept_;
};

/// One function of the C API that takes a simulation.
struct CFunction {
    std::string name;
    std::string parameters; ///< As its header declares them.
    std::function<WitsStatus(const CArguments&)> call;

    /// The place and the name of each parameter that is a pointer.
    std::vector<std::pair<int, std::string>> pointers() const {
        std::vector<std::pair<int, std::string>> found;
        for (std::size_t star = 0; (star = parameters.find("* ", star + 1)) != std::string::npos;) {
            const std::string_view before = std::string_view(parameters).substr(0, star);
            found.emplace_back(std::count(before.begin(), before.end(), ','),
                               parameters.substr(star + 2, parameters.find(',', star) - star - 2));
        }
        return found;
    }
};

template <class... Parameters>
CFunction c_function(WitsStatus (*function)(Parameters...), const char* name, const char* text) {
    return {name, text, [=](const CArguments& given) {
                CArgumentMaker maker(given, has(text, "WitsEntity agent"));
                return std::apply(function, std::tuple<Parameters...>{maker.next<Parameters>()...});
            }};
}

inline const std::vector<CFunction>& c_functions() {
    static const std::vector<CFunction> all{
#include "c_functions.inc"
    };
    return all;
}

/// A simulation with one of everything, whose agent has every faculty and every kind of callback.
class CPlayground {
public:
    /// It prepares what the function of this name needs, if that is more than the usual.
    explicit CPlayground(std::string function = "")
        : function_(std::move(function)), game(settings_for(function_, this)) {
        lay_out_level();
        add_callbacks();
        // Some faculties cannot work with the host's pathfinder.
        REQUIRE_OK(game.try_load(function_ == "wits_set_path_revision" ? R"("squad": {})"
                                                                       : every_faculty));
        WitsBody body = c_body({2, 2, 0});
        body.team = 1;
        agent = game.spawn(body);
        thing = game.spawn(c_body({5, 2, 0}, "cat"));
        REQUIRE_OK(wits_start_recording(game.sim, nullptr, 0));
        game.run(2);
        REQUIRE_OK(wits_take_snapshot(game.sim, &snapshot));
        prepare_bytes();
    }

    CArguments arguments() const {
        CArguments made{game.sim, game.kind, agent, thing, door, snapshot};
        made.bytes = bytes_;
        made.name = function_ == "wits_set_route" ? "round" : made.name;
        made.feature = function_ == "wits_set_cost" ? link_ : made.feature;
        return made;
    }

    /// Calls `visit` from each kind of callback, and last from outside.
    void everywhere(std::function<void(CArguments)> visit) {
        visit_ = std::move(visit);
        visited_.clear();
        for (int tick = 0; tick < 2; ++tick) {
            wits_update(game.sim, 0.3F);
            wits_move_bodies(game.sim);
        }
        WitsVec3 point{};
        float deviation = 0;
        wits_predict(game.sim, agent, thing, 1, &point, &deviation);
        std::exchange(visit_, {})(arguments());
    }

private:
    static constexpr const char* every_faculty = R"(
        "sight": {"range": 20}, "hearing": {"radius": 9}, "stimuli": {}, "radio": {},
        "awareness": {"rise_time": 0.01}, "talk": {"range": 9}, "forgetting": {}, "feelings": [],
        "senses": ["sense"], "prediction": {"predictor": "predictor"}, "belief": {"speed": 1},
        "probes": {"radius": 5, "remembers": ["cat"]}, "movement": {"speed": 1}, "avoidance": {},
        "caution": {"radius": 2}, "coordination": {}, "actions": {}, "squad": {}, "tactics": {},
        "motives": {"hunger": {}}, "learning": {},
        "blackboard": {"hunger": 1, "round": "route", "spot": "vec3"},
        "behavior": {"parallel": ["action", {"perform": "wave"},
            {"repeat": {"force_success": {"find_position":
                {"into": "spot", "from": ["generator"], "consider": ["test"]}}}},
            {"repeat": {"choose": [{"name": "pick", "for_each": "targets", "consider": ["input"],
                                    "do": {"wait": 0}}]}}]})";

    static WitsSettings settings_for(const std::string& function, CPlayground* self) {
        WitsSettings settings{};
        settings.user = self;
        settings.parallel_for = [](void* user, WitsSimulation /*sim*/, std::size_t /*count*/) {
            static_cast<CPlayground*>(user)->visit_from(-2);
        };
        if (function == "wits_set_path_revision") {
            settings.find_path = [](void*, const WitsPathQuery*, WitsVec3*, WitsPathAnswer*) {};
        }
        return settings;
    }

    /// Each kind of callback is visited once, for the first agent or for none.
    void visit_from(int kind, WitsEntity caller = {}) {
        if (visit_ && (caller.bits == 0 || caller.bits == agent.bits) &&
            visited_.insert(kind).second) {
            visit_(arguments());
        }
    }

    void lay_out_level() {
        const std::array<WitsVec3, 3> corners{{{-9, -9, 0}, {40, -9, 0}, {-9, 40, 0}}};
        const WitsNavMesh mesh = c_triangle(corners);
        const WitsGrid grid{12, 12, 1, {}, nullptr, nullptr, 0};
        REQUIRE_OK(wits_set_grid(game.sim, &grid, sizeof grid));
        if (has(function_, "navmesh") || function_ == "wits_find_floor") {
            REQUIRE_OK(wits_set_navmesh(game.sim, &mesh, sizeof mesh));
        }
        const WitsVec3 post{9, 9, 0};
        const WitsShape shape{0.5F, 2, &post, 1};
        const WitsLink jump{{1, 8, 0}, {4, 8, 0}, 1, 0, 0};
        wits_add_door(game.sim, &shape, sizeof shape, &door);
        wits_add_link(game.sim, &jump, &link_);
    }

    void add_callbacks() {
        const WitsTask action = c_task(
            "action",
            [](void* user, const WitsCall* call) -> std::int32_t {
                static_cast<CPlayground*>(user)->visit_from(-1, call->agent);
                return WITS_RUNNING;
            },
            this);
        REQUIRE_OK(wits_add_action(game.sim, &action, sizeof action));
        const auto evaluate = [](void* user, const WitsCall* call) -> double {
            auto* self = static_cast<CPlayground*>(user);
            wits_offer_target(call->simulation, self->thing, 0);
            wits_offer_point(call->simulation, &call->position);
            self->visit_from(static_cast<int>(call->parameters[0].number), call->agent);
            return 1;
        };
        WitsUse use = 0;
        for (const char* name : {"input", "targets", "sense", "predictor", "generator", "test"}) {
            const WitsParameter kind{"kind", 0, c_number(use)};
            const WitsFunction function{name, this, evaluate, use++, 0, 0, &kind, 1};
            REQUIRE_OK(wits_add_function(game.sim, &function, sizeof function));
        }
    }

    void prepare_bytes() {
        const void* bytes = R"({"version": 1, "stations": []})";
        std::size_t length = 30;
        if (function_ == "wits_load_archetype") {
            bytes = R"({"version": 1})";
            length = 14;
        } else if (function_ == "wits_load_navmesh") {
            REQUIRE_OK(wits_store_navmesh(game.sim, &bytes, &length));
        } else if (function_ == "wits_load_agent") {
            REQUIRE_OK(wits_save_agent(game.sim, agent, &bytes, &length));
        } else if (function_ != "wits_load_stations") {
            REQUIRE_OK(wits_save(game.sim, &bytes, &length));
        }
        bytes_.assign(static_cast<const char*>(bytes), length);
    }

    // The game's callbacks use these, so they come before it and outlive it.
    std::string function_;
    std::string bytes_;
    WitsFeature link_{};
    std::function<void(CArguments)> visit_;
    std::set<int> visited_;

public:
    WitsEntity agent{};
    WitsEntity thing{};
    WitsFeature door{};
    WitsSnapshot snapshot{};
    CGame game;
};

} // namespace testing
