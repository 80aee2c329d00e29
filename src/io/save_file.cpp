#include <wits/io/save_file.hpp>

#include "io/file.hpp"

namespace wits {

Result<void> write_save(std::span<const std::byte> save, const std::string& path) {
    return detail::replace_file(path, {reinterpret_cast<const char*>(save.data()), save.size()});
}

Result<SaveData> read_save(const std::string& path) {
    const Result<std::string> contents = detail::read_file(path);
    if (!contents) {
        return contents.error();
    }
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*contents));
    return SaveData(bytes.begin(), bytes.end());
}

} // namespace wits
