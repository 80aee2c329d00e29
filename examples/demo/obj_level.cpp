#include "demo/obj_level.hpp"

#include "demo/largest_part.hpp"
#include "io/text.hpp"
#include "obj_file.hpp"

#include <wits/adapters/recast.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

namespace demo {
namespace {

using scenes::Marker;
using scenes::MeshLevel;

/// Scales the file's geometry, and gives it Z up. Its z becomes y, which points down in a picture,
/// so that pictures show the level from above and not mirrored. The swap reverses every winding.
void convert_to_scene(program::ObjMesh& mesh, float scale) {
    const auto convert = [scale](glm::vec3& point) {
        point = glm::vec3(point.x, point.z, point.y) * scale;
    };
    std::for_each(mesh.vertices.begin(), mesh.vertices.end(), convert);
    for (program::ObjLine& line : mesh.lines) {
        std::for_each(line.points.begin(), line.points.end(), convert);
    }
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
        std::swap(mesh.triangles[i + 1], mesh.triangles[i + 2]);
    }
}

/// One marker for each object whose name starts with "wits_". Editors write an outline as one line
/// for each edge, so it takes the distinct points of all the object's lines.
wits::Result<std::vector<Marker>> markers_in(const program::ObjMesh& mesh) {
    const std::map<std::string_view, Marker> kinds{
        {"wits_area", {"", Marker::Kind::area}},
        {"wits_door", {"", Marker::Kind::door}},
        {"wits_guard_door", {"", Marker::Kind::door, {}, {.only = {"guard"}}}},
        {"wits_link", {"", Marker::Kind::link}},
        {"wits_locked_door", {"", Marker::Kind::door, {}, {.is_locked = true}}},
        {"wits_obstacle", {"", Marker::Kind::obstacle}},
    };
    std::vector<Marker> markers;
    for (const program::ObjLine& line : mesh.lines) {
        if (!line.object.starts_with("wits_")) {
            continue;
        }
        const std::string name = "the object " + wits::detail::in_quotes(line.object);
        const auto kind = std::find_if(kinds.begin(), kinds.end(), [&](const auto& each) {
            return line.object.starts_with(each.first);
        });
        if (kind == kinds.end()) {
            return wits::Error(wits::ErrorCode::bad_data,
                               fmt::format("{} is no marker; their names start with {}", name,
                                           fmt::join(wits::detail::names_in(kinds), ", ")));
        }
        if (markers.empty() || markers.back().name != name) {
            markers.push_back(kind->second);
            markers.back().name = name;
        }
        std::vector<glm::vec3>& points = markers.back().points;
        for (const glm::vec3 point : line.points) {
            if (std::find(points.begin(), points.end(), point) == points.end()) {
                points.push_back(point);
            }
        }
    }
    return markers;
}

/// The bake's errors name its settings, which the user knows by other names.
wits::Error with_remedy(const wits::Error& error) {
    const std::string message = error.message();
    if (message.find("is_clockwise") == std::string::npos) {
        return error;
    }
    return {error.code(), message + ". Here Y must be up, --clockwise sets is_clockwise, and "
                                    "--radius and --height give the body's size"};
}

wits::Result<std::unique_ptr<MeshLevel>> bake_level(program::ObjMesh mesh,
                                                    const ObjSettings& settings) {
    const float scale = MeshLevel::body_height / settings.height;
    convert_to_scene(mesh, scale);
    wits::Result<std::vector<Marker>> markers = markers_in(mesh);
    if (!markers) {
        return markers.error();
    }
    const wits::BakeSettings body{.radius = settings.radius * scale,
                                  .height = MeshLevel::body_height,
                                  .climb = settings.climb * scale,
                                  .is_clockwise = settings.is_clockwise};
    wits::Result<wits::NavMesh> baked = wits::NavMesh::bake({mesh.vertices, mesh.triangles}, body);
    if (!baked) {
        return with_remedy(baked.error());
    }
    auto level = std::make_unique<MeshLevel>(MeshLevel{
        std::move(*baked), {mesh.vertices, mesh.triangles}, body.radius, std::move(*markers)});
    wits::World world({}, level->added_to({}));
    if (const wits::Result<void> added = level->add_markers(world); !added) {
        return added.error();
    }
    world.publish().value();
    level->spots = spots_on_largest_part(world);
    if (level->spots.empty()) {
        return wits::Error(wits::ErrorCode::bad_data, "obstacles and doors cover all of the floor");
    }
    return level;
}

} // namespace

wits::Result<std::unique_ptr<MeshLevel>> load_obj_level(const std::string& path,
                                                        const ObjSettings& settings) {
    wits::Result<program::ObjMesh> mesh = program::load_obj(path);
    if (!mesh) {
        return mesh.error();
    }
    wits::Result<std::unique_ptr<MeshLevel>> level = bake_level(std::move(*mesh), settings);
    if (!level) {
        return level.error().within(path);
    }
    return level;
}

} // namespace demo
