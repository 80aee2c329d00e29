#include "bake_command.hpp"

#include "program.hpp"

#ifdef WITS_HAS_RECAST

#include "io/file.hpp"
#include "obj_file.hpp"

#include <wits/adapters/recast.hpp>

namespace tool {
namespace {

wits::Result<wits::NavMesh> bake_obj(const BakeArguments& arguments) {
    const wits::Result<program::ObjMesh> level = program::load_obj(arguments.level);
    if (!level) {
        return level.error();
    }
    wits::Result<wits::NavMesh> mesh =
        wits::NavMesh::bake({level->vertices, level->triangles},
                            {.radius = arguments.radius,
                             .height = arguments.height,
                             .climb = arguments.climb,
                             .slope = wits::degrees(arguments.slope),
                             .is_clockwise = arguments.is_clockwise},
                            {.up = arguments.up == "y" ? wits::UpAxis::y : wits::UpAxis::z});
    return mesh ? std::move(mesh) : mesh.error().within(arguments.level);
}

} // namespace

int run_bake(const BakeArguments& arguments) {
    const std::string output =
        arguments.output.empty() ? arguments.level + ".navmesh" : arguments.output;
    if (wits::detail::is_same_file(arguments.level, output)) {
        return program::fail("wits", output + ": the navmesh would overwrite the level");
    }
    const wits::Result<wits::NavMesh> mesh = bake_obj(arguments);
    if (!mesh) {
        return program::fail("wits", mesh.error().message());
    }
    for (const std::string& warning : mesh->bake_log()) {
        fmt::print(stderr, "wits: Recast warns: {}\n", warning);
    }
    const std::vector<std::byte> stored = mesh->store();
    const wits::Result<void> written = wits::detail::replace_file(
        output, {reinterpret_cast<const char*>(stored.data()), stored.size()});
    if (!written) {
        return program::fail("wits", written.error().message());
    }
    fmt::print("{}: {} bytes, with {} up\n", output, stored.size(), arguments.up);
    return 0;
}

} // namespace tool

#else

int tool::run_bake(const BakeArguments& /*arguments*/) {
    return program::fail("wits", "this build cannot bake; build it with WITS_BUILD_RECAST on");
}

#endif
