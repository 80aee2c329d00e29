#pragma once

#include <wits/core/detail/glm_settings.hpp>
#include <wits/core/result.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <string>
#include <vector>

// Wavefront OBJ files, for the programs and the tests. Link wits_obj_file.

namespace program {

/// One `l` statement.
struct ObjLine {
    std::string object; ///< The name of the object or group that it is in.
    std::vector<glm::vec3> points;
};

/// The geometry of an OBJ file, in the file's own coordinates. By custom those have Y up.
struct ObjMesh {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> triangles; ///< Three indices each. Larger faces are divided.
    std::vector<ObjLine> lines;
};

/// `path` is UTF-8. It reads no other file, so materials count for nothing. An error names the
/// file, the line and the cause.
wits::Result<ObjMesh> load_obj(const std::string& path);

} // namespace program
