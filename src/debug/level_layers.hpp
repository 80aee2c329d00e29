#pragma once

// The layers of draw_level(). The recorder keeps them apart, as they change at different rates.

#include <wits/debug/floors.hpp>

#include "core/function_ref.hpp"

#include <span>

namespace wits::detail {

class PolygonMesh;

/// Gives the canvas for the next shape, which lies on this floor.
using CanvasOfFloor = FunctionRef<DebugDraw&(std::size_t)>;

/// The grid or the navmesh, the zones and the walls.
void draw_bare_level(const World& world, const Floors& floors, CanvasOfFloor canvas_of);

/// A polygon that spans several floors is divided between them.
void draw_mesh(const PolygonMesh& mesh, const Floors& floors, CanvasOfFloor canvas_of);

/// All features of one kind.
struct FeatureLayer {
    const char* name; ///< Of its channel in a recording.
    void (*draw)(const World& world, const Floors& floors, CanvasOfFloor canvas_of);
};

/// Areas, obstacles, doors and links, from the lowest layer to the highest.
std::span<const FeatureLayer> feature_layers();

} // namespace wits::detail
