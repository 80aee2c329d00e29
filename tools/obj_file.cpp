#include "obj_file.hpp"

#include "io/file.hpp"
#include "io/text.hpp"
#include "io/unicode.hpp"

#include <wits/core/math.hpp>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <charconv>
#include <locale>
#include <sstream>
#include <utility>

namespace program {
namespace {

using wits::detail::in_quotes;
using wits::detail::take_word;

/// Checks the statements that hold geometry, and keeps them for tinyobjloader. That would read a
/// word that is no number as 0, "1,5" as 1, and leave out a face with a wrong index.
class StatementChecker {
public:
    StatementChecker() { number_.imbue(std::locale::classic()); }

    /// Returns the fault, or nothing.
    std::string add(std::string_view statement) {
        const std::string_view keyword = take_word(statement);
        if (keyword == "v") {
            return add_vertex(statement);
        }
        if (keyword == "f" || keyword == "l") {
            return add_element(keyword, statement);
        }
        if (keyword == "o" || keyword == "g") {
            kept_ += fmt::format("o {}\n", statement.empty() ? "unnamed" : statement);
        } else if (!keyword.empty() && (keyword.front() < 'a' || keyword.front() > 'z')) {
            return in_quotes(keyword) + " is not a statement of an OBJ file, such as v or f";
        }
        return {};
    }

    const std::string& kept() const { return kept_; }

private:
    std::string add_vertex(std::string_view rest) {
        kept_ += 'v';
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(rest);
            if (word.empty()) {
                return "a vertex needs three numbers";
            }
            float value = 0;
            number_.clear();
            number_.str(std::string(word));
            if (!(number_ >> value) || !number_.eof() || !wits::math::is_valid(value)) {
                return in_quotes(word) + " is not a number such as -1.5, from -1e12 to 1e12";
            }
            kept_ += fmt::format(" {}", word);
        }
        kept_ += '\n';
        ++vertex_count_;
        return {};
    }

    /// An index counts from 1, or backward from -1. Those of textures and normals follow a slash.
    std::string add_element(std::string_view keyword, std::string_view rest) {
        kept_ += keyword;
        int corners = 0;
        for (; !rest.empty(); ++corners) {
            const std::string_view word = take_word(rest);
            const std::string_view digits = word.substr(0, word.find('/'));
            int index = 0;
            const auto [end, error] =
                std::from_chars(digits.data(), digits.data() + digits.size(), index);
            if (error != std::errc() || end != digits.data() + digits.size() || index == 0) {
                return in_quotes(word) + " is not the number of a vertex; they count from 1";
            }
            if (index > vertex_count_ || index < -vertex_count_) {
                return fmt::format("there is no vertex {}, as only {} come before this line", index,
                                   vertex_count_);
            }
            kept_ += fmt::format(" {}", index);
        }
        kept_ += '\n';
        if (keyword == "f") {
            return corners < 3 ? "a face needs at least three vertices" : "";
        }
        return corners < 2 ? "a line needs at least two vertices" : "";
    }

    std::string kept_;
    int vertex_count_ = 0;
    std::istringstream number_;
};

wits::Result<std::string> checked_geometry(std::string_view text, const std::string& path) {
    StatementChecker checker;
    wits::detail::LineReader lines(text, path);
    std::string statement;
    while (const std::optional<std::string_view> line = lines.next()) {
        statement += line->substr(0, line->find('#'));
        // A backslash continues a statement, but a name or a Windows path may end in one too.
        const bool is_geometry =
            statement.starts_with("v") || statement.starts_with("f") || statement.starts_with("l");
        if (is_geometry && statement.ends_with('\\')) {
            statement.back() = ' ';
        } else if (const std::string fault = checker.add(std::exchange(statement, {}));
                   !fault.empty()) {
            return lines.error(fault);
        }
    }
    if (!statement.empty()) {
        return lines.error("the file ends in the middle of a statement");
    }
    return checker.kept();
}

ObjMesh mesh_of(const tinyobj::ObjReader& reader) {
    ObjMesh mesh;
    const std::vector<tinyobj::real_t>& numbers = reader.GetAttrib().vertices;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        mesh.vertices.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    }
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& corner : shape.mesh.indices) {
            mesh.triangles.push_back(static_cast<std::uint32_t>(corner.vertex_index));
        }
        auto next = shape.lines.indices.begin();
        for (const int count : shape.lines.num_line_vertices) {
            ObjLine& line = mesh.lines.emplace_back(ObjLine{shape.name, {}});
            for (const auto end = next + count; next != end; ++next) {
                line.points.push_back(mesh.vertices[static_cast<std::size_t>(next->vertex_index)]);
            }
        }
    }
    return mesh;
}

} // namespace

wits::Result<ObjMesh> load_obj(const std::string& path) {
    const wits::Result<std::string> bytes = wits::detail::read_file(path);
    std::string storage;
    const wits::Result<std::string_view> text =
        bytes ? wits::detail::decode_text(*bytes, path, storage) : bytes.error();
    const wits::Result<std::string> geometry = text ? checked_geometry(*text, path) : text.error();
    if (!geometry) {
        return geometry.error();
    }
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(*geometry, "")) {
        return wits::Error(wits::ErrorCode::bad_data, path + ": " + reader.Error());
    }
    ObjMesh mesh = mesh_of(reader);
    if (mesh.triangles.empty()) {
        return wits::Error(wits::ErrorCode::bad_data,
                           path + ": has no faces; export the level as a mesh of polygons");
    }
    return mesh;
}

} // namespace program
