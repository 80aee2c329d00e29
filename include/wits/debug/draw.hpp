#pragma once

#include <wits/agent/agent.hpp>
#include <wits/core/debug_draw.hpp>
#include <wits/debug/describe.hpp>
#include <wits/debug/floors.hpp>
#include <wits/world/world.hpp>

namespace wits {

struct CoverSpot;
struct QueryReport;

/// The colors of debug drawing, which stay distinct under the common kinds of color blindness.
namespace palette {

inline constexpr Color floor{244, 241, 234};
inline constexpr Color wall{72, 78, 92};
inline constexpr Color shadow{219, 215, 206};
inline constexpr Color obstacle{176, 206, 226}; ///< Not walkable, but it can be seen across.
inline constexpr Color cover{170, 196, 160};    ///< Walkable, but opaque.
inline constexpr Color navmesh{236, 229, 208};  ///< Where it is level.
inline constexpr Color slope{205, 188, 146};    ///< A navmesh where it is steep.
inline constexpr Color ink{33, 37, 45};
inline constexpr Color blue{0, 114, 178};
inline constexpr Color sky{86, 180, 233};
inline constexpr Color green{0, 158, 115};
inline constexpr Color orange{230, 159, 0};
inline constexpr Color red{213, 94, 0};
inline constexpr Color purple{204, 121, 167};

} // namespace palette

/// Gray for neutral, green for positive and red for negative.
Color color_of(Emotion emotion);

/// The grid's cells, merged into few rectangles.
void draw_grid(const Grid& grid, DebugDraw& draw);

/// The grid or the navmesh, the darkness of the zones, the walls, and the areas, obstacles, doors
/// and links. It draws every floor, from the lowest up.
void draw_level(const World& world, DebugDraw& draw);

/// The same, with the canvas's floor drawn over the others.
void draw_level(const World& world, FloorCanvas& canvas);

/// Which parts draw_agent() shows.
struct Overlays {
    bool sight = true; ///< The cone along its gaze, clipped by what blocks it. This casts rays.
    /// The radius, and the sounds that are not yet investigated. One that came round a corner has a
    /// line on to a circle, within which the agent guesses its source to be.
    bool hearing = true;
    /// A line to what it sees, which is green for an ally, and a mark where it lost something. What
    /// is hostile has a red ring, and what it was told of a blue one.
    bool tracks = true;
    bool path = true;
    bool awareness = true;   ///< "?" if it is suspicious, and "!" if it is alert.
    bool predictions = true; ///< Where it expects what moves to be in a second, with the deviation.
    bool belief = true;
    /// Outlines by mood, links to objects by emotion, and a symbol for each change: + added, -
    /// removed, > moved, * emotion, ~ sound. While a change is unexplained, "?" or "!" follows.
    bool probes = true;
    bool field = false;    ///< The shared flow field that leads to its goal.
    bool steering = false; ///< The velocity that it wanted, and the one that it took.
    bool position = true;  ///< A dot. draw_body() shows more.
    bool stimuli = true;   ///< An arrow toward each hit or touch that is not yet answered.
    bool overflows = true; ///< The settings to raise, if it has dropped anything.
    /// A ring at its chosen spot. While it is traced, each candidate of its query too: from red for
    /// a low score to green for the best, or gray if it was ruled out.
    bool positions = true;
};

/// One of the Overlays, for a menu that is its legend too.
struct OverlayKind {
    const char* name;
    bool Overlays::* flag;
    Color color;
    const char* meaning;
};

/// All but `position`, from the lowest layer to the highest.
std::span<const OverlayKind> overlay_kinds();

/// What an agent senses, remembers and plans. It draws nothing for an agent that is not alive.
void draw_agent(const World& world, const Agent& agent, DebugDraw& draw,
                Color color = palette::blue, const Overlays& overlays = {});

/// The candidates of a query, colored as Overlays::positions does.
void draw_query(const QueryReport& report, DebugDraw& draw);

/// A bar across each spot's facing, which is blue for low cover and black for high, and a dot at
/// each place to lean out from. `size` is the width of a bar.
void draw_cover(std::span<const CoverSpot> spots, UpAxis up, DebugDraw& draw, float size);

/// A disc of its radius, with a nose.
void draw_body(const Entity& body, UpAxis up, DebugDraw& draw, Color color);

/// The things that it remembers, where it believes them to be, with no look at the world.
void draw_beliefs(const Agent& agent, DebugDraw& draw, const EntityNames& names = {});

/// For each memory that is out of date: where it believes the thing to be, and a line to where it
/// is.
void draw_misbeliefs(const World& world, const Agent& agent, DebugDraw& draw,
                     const EntityNames& names = {});

} // namespace wits
