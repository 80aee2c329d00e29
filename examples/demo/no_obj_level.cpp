#include "demo/obj_level.hpp"

wits::Result<std::unique_ptr<scenes::MeshLevel>>
demo::load_obj_level(const std::string& path, const ObjSettings& /*settings*/) {
    return wits::Error(wits::ErrorCode::not_found,
                       path + ": this build cannot bake a navmesh; install Recast and "
                              "tinyobjloader, and build with WITS_BUILD_RECAST=ON");
}
