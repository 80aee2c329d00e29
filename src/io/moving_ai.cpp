#include <wits/io/moving_ai.hpp>

#include "io/file.hpp"
#include "io/text.hpp"
#include "io/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <locale>
#include <sstream>

namespace wits {
namespace {

using detail::equals_ignoring_case;
using detail::in_quotes;
using detail::LineReader;
using detail::take_word;

/// A number too large for an int comes back as the largest one, for the range check to refuse.
std::optional<int> parse_whole_number(std::string_view word) {
    int value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (word.empty() || end != word.data() + word.size()) {
        return std::nullopt;
    }
    return error == std::errc() ? value : std::numeric_limits<int>::max();
}

std::optional<double> parse_length(std::string_view word) {
    if (equals_ignoring_case(word, "inf")) {
        return std::numeric_limits<double>::infinity();
    }
    std::string text(word);
    std::replace(text.begin(), text.end(), ',', '.');
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    double value = 0;
    return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

std::optional<Terrain> terrain_of(char letter) {
    switch (letter) {
    case '.':
    case 'G':
    case 'S': return Terrain{};
    case '@':
    case 'O':
    case 'T': return Terrain::wall();
    case 'W': return Terrain{.walkable = false};
    default: return std::nullopt;
    }
}

Result<void> read_side(const LineReader& lines, const char* name, std::string_view value,
                       int& side) {
    const std::optional<int> number = parse_whole_number(value);
    if (side != 0) {
        return lines.error(fmt::format("the {} is given twice", name));
    }
    if (!number) {
        return lines.error(
            fmt::format("the {} must be a whole number, not {}", name, in_quotes(value)));
    }
    if (*number < 1 || *number > Grid::max_side) {
        return lines.error(fmt::format("the {} must be from 1 to the limit of {}, not {}", name,
                                       Grid::max_side, in_quotes(value)),
                           ErrorCode::over_limit);
    }
    side = *number;
    return {};
}

/// Reads up to the line "map", and gives the width and the height.
Result<Cell> read_header(LineReader& lines) {
    Cell size;
    while (const std::optional<std::string_view> line = lines.next()) {
        std::string_view value = *line;
        const std::string_view key = take_word(value);
        Result<void> read;
        if (equals_ignoring_case(key, "width")) {
            read = read_side(lines, "width", value, size.x);
        } else if (equals_ignoring_case(key, "height")) {
            read = read_side(lines, "height", value, size.y);
        } else if (equals_ignoring_case(key, "type")) {
            if (!equals_ignoring_case(value, "octile")) {
                read = lines.error("the type must be 'octile', not " + in_quotes(value));
            }
        } else if (!equals_ignoring_case(*line, "map")) {
            read = lines.error("expected 'type octile', 'height N', 'width N' or 'map', not " +
                               in_quotes(*line));
        } else if (size.x == 0 || size.y == 0) {
            read = lines.error(
                fmt::format("the {} must come before 'map'", size.x == 0 ? "width" : "height"));
        } else {
            return size;
        }
        if (!read) {
            return read.error();
        }
    }
    return lines.error("the file ends before the line 'map'; it is empty or cut short");
}

Result<void> validate_row(const LineReader& lines, std::string_view row, int width) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (!terrain_of(row[column])) {
            std::string_view rest = row.substr(column);
            std::string letter;
            detail::append_utf8(letter, detail::take_character(rest));
            return lines.error(
                fmt::format("unknown letter {} in column {}; a map has only . G S @ O T W",
                            in_quotes(letter), column + 1));
        }
    }
    if (row.size() != static_cast<std::size_t>(width)) {
        return lines.error(
            fmt::format("the row has {} cells, but the width is {}", row.size(), width));
    }
    return {};
}

Result<std::vector<std::string_view>> read_rows(LineReader& lines, Cell size) {
    std::vector<std::string_view> rows;
    const auto height = static_cast<std::size_t>(size.y);
    while (const std::optional<std::string_view> row = lines.next()) {
        if (rows.size() == height) {
            return lines.error(fmt::format("there are more rows than the height of {}", height));
        }
        if (auto valid = validate_row(lines, *row, size.x); !valid) {
            return valid.error();
        }
        rows.push_back(*row);
    }
    if (rows.size() < height) {
        return lines.error(
            fmt::format("the file ends after {} of {} rows; it is cut short", rows.size(), height));
    }
    return rows;
}

Result<Scenario> read_scenario(const LineReader& lines, std::string_view line, const Grid& grid) {
    std::vector<std::string_view> words;
    while (!line.empty()) {
        words.push_back(take_word(line));
    }
    if (words.size() < 9) {
        return lines.error(
            fmt::format("the row has {} of its 9 fields: bucket, map, width, height, "
                        "start x, start y, goal x, goal y, length",
                        words.size()));
    }
    // Counted from the end, since the map's path may have spaces in it.
    const std::span<const std::string_view> tail = std::span(words).last(7);
    constexpr std::array names{"width", "height", "start x", "start y", "goal x", "goal y"};
    std::array<int, names.size()> numbers{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<int> number = parse_whole_number(tail[i]);
        if (!number) {
            return lines.error(
                fmt::format("the {} must be a whole number, not {}", names[i], in_quotes(tail[i])));
        }
        numbers[i] = *number;
    }
    const std::optional<double> length = parse_length(tail.back());
    if (!length) {
        return lines.error("the length must be a number, not " + in_quotes(tail.back()));
    }
    if (*length < 0) {
        return lines.error("the length cannot be negative, as " + in_quotes(tail.back()) + " is");
    }
    if (numbers[0] != grid.width() || numbers[1] != grid.height()) {
        return lines.error(fmt::format("the row is for a map of {} x {}, but this map is {} x {}",
                                       numbers[0], numbers[1], grid.width(), grid.height()));
    }
    const Scenario scenario{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, *length};
    for (const Cell cell : {scenario.from, scenario.to}) {
        if (!grid.contains(cell)) {
            return lines.error(fmt::format("({}, {}) is outside the map of {} x {}", cell.x, cell.y,
                                           grid.width(), grid.height()));
        }
    }
    return scenario;
}

Result<void> read_version(LineReader& lines) {
    const std::string_view line = lines.next().value_or("");
    if (line.empty()) {
        return lines.error("the file is empty");
    }
    std::string_view value = line;
    if (!equals_ignoring_case(take_word(value), "version") || parse_length(value) != 1.0) {
        return lines.error("a .scen file starts with 'version 1', not " + in_quotes(line));
    }
    return {};
}

} // namespace

Result<Grid> parse_map(std::string_view contents, std::string_view name) {
    std::string storage;
    const Result<std::string_view> text = detail::decode_text(contents, name, storage);
    if (!text) {
        return text.error();
    }
    LineReader lines(*text, name);
    const Result<Cell> size = read_header(lines);
    if (!size) {
        return size.error();
    }
    const auto rows = read_rows(lines, *size);
    if (!rows) {
        return rows.error();
    }
    Grid grid = Grid::build(size->x, size->y).value();
    Cell cell;
    for (const std::string_view row : *rows) {
        cell.x = 0;
        for (const char letter : row) {
            if (letter != '.') {
                grid.set(cell, terrain_of(letter).value_or(Terrain{}));
            }
            ++cell.x;
        }
        ++cell.y;
    }
    return grid;
}

Result<Grid> load_map(const std::string& path) {
    const auto contents = detail::read_file(path);
    return contents ? parse_map(*contents, path) : contents.error();
}

Result<std::vector<Scenario>> parse_scenarios(std::string_view contents, const Grid& grid,
                                              std::string_view name) {
    std::string storage;
    const Result<std::string_view> text = detail::decode_text(contents, name, storage);
    if (!text) {
        return text.error();
    }
    LineReader lines(*text, name);
    if (auto version = read_version(lines); !version) {
        return version.error();
    }
    std::vector<Scenario> scenarios;
    while (const std::optional<std::string_view> line = lines.next()) {
        const Result<Scenario> scenario = read_scenario(lines, *line, grid);
        if (!scenario) {
            return scenario.error();
        }
        scenarios.push_back(*scenario);
    }
    return scenarios;
}

Result<std::vector<Scenario>> load_scenarios(const std::string& path, const Grid& grid) {
    const auto contents = detail::read_file(path);
    return contents ? parse_scenarios(*contents, grid, path) : contents.error();
}

} // namespace wits
