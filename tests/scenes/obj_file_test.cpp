#include "obj_file.hpp"
#include "support/testing.hpp"

#include <filesystem>
#include <fstream>
#include <random>

namespace {

wits::Result<program::ObjMesh> load_obj_text(const std::string& text) {
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       ("wits" + std::to_string(std::random_device()()) + ".obj");
    std::ofstream(path, std::ios::binary) << text;
    wits::Result<program::ObjMesh> mesh = program::load_obj(path.string());
    std::filesystem::remove(path);
    return mesh;
}

} // namespace

TEST_CASE("an OBJ file is read as editors write it", "[scenes]") {
    const program::ObjMesh mesh =
        load_obj_text("\xEF\xBB\xBF# A comment\r\nmtllib missing.mtl\r\ng\r\n"
                      "v 0 0 0 1 0 0\r\nv\t.5 -1.5e1 +2\r\nv 3 0 0 # Another\r\nv 3 0 -2\r\n"
                      "vn 0 1 0\r\nusemtl stone\r\nf 1/1/1 2//1 \\\r\n -2\r\nf 1 2 3 4\r\n"
                      "o long rope\r\nl 1 4 3")
            .value();
    REQUIRE(mesh.vertices.size() == 4);
    CHECK(mesh.vertices[1] == glm::vec3(0.5F, -15, 2));
    REQUIRE(mesh.triangles.size() == 9);
    CHECK((mesh.triangles[0] == 0 && mesh.triangles[1] == 1 && mesh.triangles[2] == 2));
    REQUIRE(mesh.lines.size() == 1);
    CHECK(mesh.lines[0].object == "long rope");
    CHECK(mesh.lines[0].points == std::vector<glm::vec3>{{0, 0, 0}, {3, 0, -2}, {3, 0, 0}});
}

TEST_CASE("a bad OBJ file is refused with its line and its cause", "[scenes]") {
    const std::string corners = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";
    CHECK_ERROR(load_obj_text(""), ".obj: has no faces");
    CHECK_ERROR(load_obj_text(corners), ".obj: has no faces");
    CHECK_ERROR(load_obj_text("v 0 1,5 0"), ".obj:1: '1,5' is not a number");
    CHECK_ERROR(load_obj_text("\nv 0 nan 0"), ".obj:2: 'nan' is not a number");
    CHECK_ERROR(load_obj_text("v 0 1e30 0"), "'1e30' is not a number");
    CHECK_ERROR(load_obj_text("v 0 1"), "a vertex needs three numbers");
    CHECK_ERROR(load_obj_text(corners + "f 1 2"), ".obj:4: a face needs at least three");
    CHECK_ERROR(load_obj_text(corners + "f 0 1 2"), "they count from 1");
    CHECK_ERROR(load_obj_text(corners + "f 1 2 -4"), "there is no vertex -4");
    CHECK_ERROR(load_obj_text(corners + "f 1 2 \\"), "ends in the middle of a statement");
    CHECK_ERROR(load_obj_text("<!doctype html>"), "is not a statement of an OBJ file");
}
