#pragma once

#include "support/testing.hpp"

#include <wits/c/wits.h>

#include <functional>
#include <string>
#include <vector>

#define REQUIRE_OK(call)                  \
    do {                                  \
        const WitsStatus status = (call); \
        INFO(wits_last_error());          \
        REQUIRE(status == WITS_OK);       \
    } while (false)

#define CHECK_STATUS(call, expected, part)            \
    do {                                              \
        const WitsStatus status = (call);             \
        INFO(wits_last_error());                      \
        CHECK(status == (expected));                  \
        CHECK(testing::has(wits_last_error(), part)); \
    } while (false)

namespace testing {

/// Starts a struct of the C API as all zeros, as `= {0}` does in C.
inline WitsBody c_body(WitsVec3 position, const char* tag = nullptr, std::uint64_t host_id = 0) {
    WitsBody body{};
    body.position = position;
    body.tags[0] = wits_tag(tag);
    body.host_id = host_id;
    return body;
}

inline WitsTask c_task(const char* name, WitsTick tick, void* user = nullptr) {
    WitsTask task{};
    task.name = name;
    task.tick = tick;
    task.user = user;
    return task;
}

inline WitsValue c_number(double number) {
    WitsValue value{};
    value.number = number;
    return value;
}

/// A navmesh of one triangle. The corners must outlive it.
inline WitsNavMesh c_triangle(const std::array<WitsVec3, 3>& corners) {
    static constexpr std::array<std::uint32_t, 3> indices{0, 1, 2};
    WitsNavMesh mesh{};
    mesh.radius = mesh.climb = 0.3F;
    mesh.height = 2;
    mesh.vertices = corners.data();
    mesh.vertex_count = mesh.index_count = 3;
    mesh.indices = indices.data();
    return mesh;
}

/// A simulation that is reached through the C API alone.
class CGame {
public:
    explicit CGame(const WitsSettings& settings = {}) {
        REQUIRE_OK(wits_create(&settings, sizeof settings, &sim));
    }
    CGame(const CGame&) = delete;
    CGame& operator=(const CGame&) = delete;
    ~CGame() { wits_destroy(sim); }

    WitsStatus try_load(const std::string& members, const char* path = "a.json") {
        const std::string text = R"({"version": 1, )" + members + "}";
        return wits_load_archetype(sim, path, text.data(), text.size(), &kind);
    }

    WitsEntity spawn(const WitsBody& body = {}) const {
        WitsEntity made{};
        REQUIRE_OK(wits_spawn(sim, kind, &body, sizeof body, &made));
        return made;
    }

    WitsEntity spawn(const std::string& members, const WitsBody& body = {}) {
        REQUIRE_OK(try_load(members));
        return spawn(body);
    }

    WitsEntity add(const WitsBody& body) const {
        WitsEntity made{};
        REQUIRE_OK(wits_add_entity(sim, &body, sizeof body, &made));
        return made;
    }

    void run(int ticks) const {
        for (int tick = 0; tick < ticks; ++tick) {
            REQUIRE_OK(wits_update(sim, 0.1F));
            REQUIRE_OK(wits_move_bodies(sim));
        }
    }

    WitsBody body_of(WitsEntity entity) const {
        WitsBody body{};
        REQUIRE_OK(wits_get_body(sim, entity, &body, sizeof body));
        return body;
    }

    std::uint64_t hash() const {
        std::uint64_t value = 0;
        REQUIRE_OK(wits_get_state_hash(sim, &value));
        return value;
    }

    std::string save() const {
        const void* bytes = nullptr;
        std::size_t length = 0;
        REQUIRE_OK(wits_save(sim, &bytes, &length));
        return {static_cast<const char*>(bytes), length};
    }

    void load(const std::string& save) const {
        REQUIRE_OK(wits_load(sim, save.data(), save.size()));
    }

    /// Calls a wits_read_ function, first for the count and then for the items.
    template <class Item, class Read, class... Arguments>
    std::vector<Item> read(Read function, Arguments... arguments) const {
        std::size_t count = 0;
        REQUIRE_OK(function(sim, arguments..., nullptr, 0, 0, &count));
        std::vector<Item> items(count);
        REQUIRE_OK(function(sim, arguments..., items.data(), sizeof(Item), count, &count));
        REQUIRE(count == items.size());
        return items;
    }

    bool sees_anything(WitsEntity agent) const {
        const std::vector<WitsTrack> tracks = read<WitsTrack>(wits_read_tracks, agent);
        return !tracks.empty() && tracks[0].is_visible != 0;
    }

    WitsSimulation sim{};
    WitsArchetype kind{}; ///< The latest that was loaded.
};

/// Lets a lambda with captures be a task.
struct CScript {
    std::function<std::int32_t(const WitsCall&)> tick;
    std::vector<std::int32_t> exits{};

    WitsTask as(const char* name) {
        return c_task(
            name,
            [](void* user, const WitsCall* call) {
                return static_cast<CScript*>(user)->tick(*call);
            },
            this);
    }

    void add_action(const CGame& game, const char* name,
                    std::span<const WitsParameter> parameters = {},
                    std::span<const WitsParameter> state = {}) {
        WitsTask task = as(name);
        task.exit = [](void* user, const WitsCall* /*call*/, std::int32_t reason) {
            static_cast<CScript*>(user)->exits.push_back(reason);
        };
        task.parameters = parameters.data();
        task.parameter_count = parameters.size();
        task.state = state.data();
        task.state_count = state.size();
        REQUIRE_OK(wits_add_action(game.sim, &task, sizeof task));
    }

    void add_condition(const CGame& game, const char* name) {
        const WitsTask task = as(name);
        REQUIRE_OK(wits_add_condition(game.sim, &task, sizeof task));
    }
};

} // namespace testing
