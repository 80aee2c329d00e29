#pragma once

#include "io/archetype/limits.hpp"
#include "io/json.hpp"

#include <wits/io/archetype_file.hpp>

#include <deque>
#include <set>

namespace wits::detail {

/// Gathers the files of one archetype. The Json that it gives must not outlive it.
class Documents {
public:
    struct Text {
        std::string_view path;
        std::string contents;
    };

    explicit Documents(const FileReader& read) : read_(read) {}

    /// The file laid over all that it extends and includes.
    Result<Json> gather(std::string_view contents, const std::string& path);

    /// The file whose path is this value, relative to the file that the value is in.
    Result<Text> read_beside(const Json& reference);

    /// The first is that of gather().
    const std::deque<std::string>& paths() const { return paths_; }

private:
    struct Layer {
        Json root;
        bool is_included = false;
    };

    Result<void> add(std::string_view contents, std::string_view path, bool is_included);
    Result<void> follow(const Json& reference, bool is_included);
    Result<Json> flatten();

    const FileReader& read_;
    std::deque<std::string> paths_;
    std::set<std::string> seen_;
    std::vector<Layer> layers_;     ///< Each comes after those that it builds on.
    std::vector<std::string> open_; ///< The chain of files that led to the present one.
    JsonBudget values_{limits::values};
    std::size_t bytes_ = 0;
};

/// From the host's reader, or from the disk.
Result<std::string> read_document(const FileReader& read, const std::string& path);

/// A path that a file gives, as seen from outside that file.
std::string path_beside(std::string_view file, std::string path);

} // namespace wits::detail
