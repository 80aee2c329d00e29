#include "support/files.hpp"

#include <wits/io/goap_file.hpp>
#include <wits/io/mind_tables.hpp>
#include <wits/io/moving_ai.hpp>
#include <wits/io/save_file.hpp>

#include <filesystem>
#include <fstream>
#include <random>

namespace {
namespace disk {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// An empty folder that lasts for one test.
class Folder {
public:
    Folder() { std::filesystem::create_directory(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string path_of(const char* name) const { return (path_ / name).string(); }
    auto file_count() const {
        return std::distance(std::filesystem::directory_iterator(path_), {});
    }

    /// A file of zeros, which most file systems store in no space.
    std::string file_of_size(const char* name, std::size_t size) const {
        std::ofstream(path_ / name).close();
        std::filesystem::resize_file(path_ / name, size);
        return path_of(name);
    }

private:
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("wits-files-" + std::to_string(std::random_device()()));
};

} // namespace disk
} // namespace

TEST_CASE("every reader refuses a file that is one byte over its limit", "[io]") {
    const disk::Folder folder;
    const std::string path = folder.file_of_size("large", 256 * disk::mebibyte + 1);
    const std::string refusal = path + ": is larger than the limit of 256 MiB";
    CHECK(wits::read_save(path).error().code() == wits::ErrorCode::over_limit);
    CHECK_ERROR(wits::read_save(path), refusal);
    CHECK_ERROR(wits::load_map(path), refusal);
    CHECK_ERROR(wits::load_scenarios(path, testing::grid_from({"."})), refusal);
    CHECK_ERROR(wits::load_motives(path), refusal);
    CHECK_ERROR(wits::load_knowledge(path), refusal);
    CHECK_ERROR(wits::load_mind_table(path), refusal);
    CHECK_ERROR(wits::load_goap(path), refusal);

    CHECK_ERROR(wits::load_archetype(folder.file_of_size("over.json", 16 * disk::mebibyte + 1)),
                "over.json: is larger than the limit of 16 MiB");
    CHECK_ERROR(wits::load_archetype(folder.file_of_size("full.json", 16 * disk::mebibyte)),
                "full.json:1: the text is not UTF-8");
}

#ifdef __linux__
TEST_CASE("a file over the limit is not read at all", "[io]") {
    const auto bytes_read_so_far = [] {
        std::string label;
        std::size_t count = 0;
        std::ifstream("/proc/self/io") >> label >> count;
        return count;
    };
    const disk::Folder folder;
    const std::string path = folder.file_of_size("large.sav", 256 * disk::mebibyte + 1);
    const std::size_t before = bytes_read_so_far();
    CHECK_FALSE(wits::read_save(path));
    CHECK(bytes_read_so_far() - before < disk::mebibyte);
}

TEST_CASE("a device that never ends is read only up to the limit", "[io]") {
    CHECK_ERROR(wits::load_archetype("/dev/zero"), "is larger than the limit of 16 MiB");
}

TEST_CASE("a full disk leaves the earlier save", "[io]") {
    const disk::Folder folder;
    const std::string path = folder.path_of("slot.sav");
    const wits::SaveData earlier(3, std::byte{1});
    REQUIRE(wits::write_save(earlier, path));
    std::filesystem::create_symlink("/dev/full", path + ".part");
    CHECK_ERROR(wits::write_save(wits::SaveData(3), path), "cannot be written: No space left");
    CHECK(wits::read_save(path).value() == earlier);
}
#endif

TEST_CASE("a save that could not be read back is not written", "[io]") {
    const disk::Folder folder;
    const std::string path = folder.path_of("slot.sav");
    const wits::SaveData earlier(3, std::byte{1});
    REQUIRE(wits::write_save(earlier, path));
    CHECK_ERROR(wits::write_save(wits::SaveData(256 * disk::mebibyte + 1), path),
                "slot.sav: would be larger than the limit of 256 MiB");
    CHECK(wits::read_save(path).value() == earlier);
    CHECK(folder.file_count() == 1);
}

TEST_CASE("a save that cannot take its name leaves no draft", "[io]") {
    const disk::Folder folder;
    const std::string path = folder.path_of("slot.sav");
    std::filesystem::create_directory(path);
    CHECK_ERROR(wits::write_save(wits::SaveData(3), path), "slot.sav: cannot be written");
    CHECK(folder.file_count() == 1);
}
