#pragma once

#include <wits/core/result.hpp>
#include <wits/mind/lesson.hpp>
#include <wits/mind/motive.hpp>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Motives and knowledge as CSV, in the forms that spreadsheets save. An error names the file, the
// row and the column, and nothing is loaded. `name` is for error messages, and a `path` is UTF-8.

namespace wits {

/// The newest value of the column `version`.
inline constexpr int mind_table_version = 1;

/// The word for it in a table.
const char* to_string(MotiveKind kind);
const char* to_string(Tier tier);
const char* to_string(LessonScope scope);

/// The motives of any number of species.
struct MotiveTable {
    struct Row {
        std::string species{};
        Motive motive{};
        std::string place{}; ///< Such as "motives.csv: row 2".
    };
    std::vector<Row> rows{};
    std::vector<std::string> warnings{}; ///< Of what is valid, but was probably not meant.

    /// In the order of the file. It is an error if the species has none.
    Result<std::vector<Motive>> of(std::string_view species) const;
};

/// The lessons of any number of species.
struct KnowledgeTable {
    struct Row {
        std::string species{};
        Lesson lesson{};
        std::string place{};
    };
    std::vector<Row> rows{};
    std::vector<std::string> warnings{};

    /// In the order of the file. It is empty if the species has none.
    std::vector<Lesson> of(std::string_view species) const;

    /// A tag with a blank, a comma or a semicolon in it is added by its hash, which fits in a cell.
    void add(std::string_view species, const std::vector<Lesson>& lessons);
};

Result<MotiveTable> parse_motives(std::string_view contents, std::string_view name = "motives");
Result<MotiveTable> load_motives(const std::string& path);

Result<KnowledgeTable> parse_knowledge(std::string_view contents,
                                       std::string_view name = "knowledge");
Result<KnowledgeTable> load_knowledge(const std::string& path);

/// Reads whichever of the two the file's header says that it is.
Result<std::variant<MotiveTable, KnowledgeTable>> load_mind_table(const std::string& path);

/// CSV that parse_knowledge() reads back as the same table, and in which no text can turn into a
/// formula. A row that could not be read back is an error.
Result<std::string> format_knowledge(const KnowledgeTable& table);
[[nodiscard]] Result<void> save_knowledge(const KnowledgeTable& table, const std::string& path);

} // namespace wits
