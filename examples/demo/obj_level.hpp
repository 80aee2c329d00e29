#pragma once

#include "scenes/mesh_level.hpp"

#include <memory>
#include <string>

namespace demo {

/// How an OBJ file is baked. The lengths are in the file's unit.
struct ObjSettings {
    float radius = 0.3F;
    float height = 1.8F;
    float climb = 0.5F;
    bool is_clockwise = false;

    friend bool operator==(const ObjSettings&, const ObjSettings&) = default;
};

/// Reads the file and bakes its navmesh. In a build without Recast, it is an error that says so.
wits::Result<std::unique_ptr<scenes::MeshLevel>> load_obj_level(const std::string& path,
                                                                const ObjSettings& settings);

} // namespace demo
