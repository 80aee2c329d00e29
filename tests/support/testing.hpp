#pragma once

#include "support/catch.hpp"

#include <wits/decide/behavior_tree.hpp>
#include <wits/nav/grid_search.hpp>
#include <wits/nav/smooth.hpp>
#include <wits/search/assignment.hpp>
#include <wits/search/graph_search.hpp>
#include <wits/search/ida_star.hpp>
#include <wits/search/minimax.hpp>
#include <wits/sense/detail/spread_learner.hpp>
#include <wits/sense/listen.hpp>
#include <wits/sense/look.hpp>
#include <wits/steer/path_follower.hpp>
#include <wits/steer/steering.hpp>
#include <wits/wits.hpp>

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace testing {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

/// Calls to the global operator new so far, on any thread.
std::uint64_t allocation_count();

/// From the letters of a Moving AI map.
wits::Grid grid_from(std::initializer_list<std::string_view> rows);

/// A grid in which each cell is a wall with this chance.
wits::Grid random_grid(int width, int height, float walls, wits::Random& random,
                       const wits::GridSettings& settings = {});
wits::Cell random_cell(const wits::Grid& grid, wits::Random& random);

inline bool has(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The error's message, or "no error".
template <class T>
std::string message_of(const wits::Result<T>& result) {
    return result ? "no error" : result.error().message();
}

/// Copies state as a snapshot does.
template <class T>
void copy_state(const T& from, T& to) {
    wits::Bytes bytes;
    wits::write_state(from, bytes);
    REQUIRE(wits::read_state(to, bytes));
}

} // namespace testing

#define CHECK_ERROR(result, part)                                \
    do {                                                         \
        const std::string message = testing::message_of(result); \
        CAPTURE(message);                                        \
        CHECK(testing::has(message, part));                      \
    } while (false)

template <>
struct Catch::StringMaker<glm::vec3> {
    static std::string convert(glm::vec3 v) {
        return "(" + std::to_string(v.x) + ", " + std::to_string(v.y) + ", " + std::to_string(v.z) +
               ")";
    }
};
