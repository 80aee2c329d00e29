#include "io/file.hpp"

#include "io/unicode.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace wits::detail {
namespace {

using Path = std::filesystem::path;

/// Windows has no file whose name is not Unicode, and the conversion there would throw. On other
/// systems a name is any bytes.
Result<void> expect_file_name(const std::string& path) {
    if (std::is_same_v<Path::value_type, char> || is_utf8(path)) {
        return {};
    }
    return Error(ErrorCode::invalid_value, path + ": the path is not UTF-8");
}

/// The path must have passed expect_file_name().
Path to_path(const std::string& utf8) { return {std::u8string(utf8.begin(), utf8.end())}; }

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

Error file_error(const std::string& path, const char* verb, std::error_code cause) {
    return {ErrorCode::bad_data, fmt::format("{}: cannot be {}: {}", path, verb, cause.message())};
}

Error too_large(const std::string& path, const char* verb, std::size_t most_bytes) {
    return {ErrorCode::over_limit,
            fmt::format("{}: {} larger than the limit of {} MiB", path, verb, most_bytes >> 20U)};
}

// Standard C++ cannot wait for the disk, so each system has its own version of three functions.
#ifdef _WIN32

std::FILE* open_for_writing(const Path& path) { return _wfsopen(path.c_str(), L"wb", _SH_DENYNO); }

bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

std::error_code rename_on_disk(const Path& from, const Path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return {};
    }
    return {static_cast<int>(GetLastError()), std::system_category()};
}

#else

std::FILE* open_for_writing(const Path& path) { return std::fopen(path.c_str(), "wb"); }

bool flush_to_disk(int descriptor) {
#ifdef F_FULLFSYNC
    // On Apple's systems, fsync() leaves the data in the drive's own cache.
    if (fcntl(descriptor, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    while (fsync(descriptor) != 0) {
        if (errno != EINTR) {
            // A file system that cannot flush must not keep a player from saving.
            return errno == EINVAL || errno == ENOTSUP;
        }
    }
    return true;
}

bool flush_to_disk(std::FILE* file) { return flush_to_disk(fileno(file)); }

/// A name is part of its folder, so the new name is on the disk only once the folder is.
std::error_code rename_on_disk(const Path& from, const Path& to) {
    std::error_code error;
    std::filesystem::rename(from, to, error);
    if (error) {
        return error;
    }
    const Path folder = to.has_parent_path() ? to.parent_path() : Path(".");
    // A folder that may be written but not listed cannot be opened. Its file is whole all the same.
    if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        error = flush_to_disk(descriptor) ? std::error_code() : last_error();
        close(descriptor);
    }
    return error;
}

#endif

enum class Flush : std::uint8_t { to_system, to_disk };

Result<void> write_and_flush(const std::string& path, std::string_view contents, Flush flush) {
    if (Result<void> valid = expect_file_name(path); !valid) {
        return valid;
    }
    errno = 0;
    std::FILE* file = open_for_writing(to_path(path));
    if (file == nullptr) {
        return file_error(path, "written", last_error());
    }
    const bool is_written =
        (contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1) &&
        std::fflush(file) == 0 && (flush == Flush::to_system || flush_to_disk(file));
    std::error_code error = is_written ? std::error_code() : last_error();
    if (std::fclose(file) != 0 && !error) {
        error = last_error();
    }
    return error ? file_error(path, "written", error) : Result<void>();
}

} // namespace

Result<std::string> read_file(const std::string& path, std::size_t most_bytes) {
    if (const Result<void> valid = expect_file_name(path); !valid) {
        return valid.error();
    }
    const Path place = to_path(path);
    std::error_code ignored;
    if (std::filesystem::is_directory(place, ignored)) {
        return Error(ErrorCode::bad_data, path + ": is a folder, not a file");
    }
    std::string contents;
    std::error_code has_no_size;
    if (const std::uintmax_t size = std::filesystem::file_size(place, has_no_size); !has_no_size) {
        if (size > most_bytes) {
            return too_large(path, "is", most_bytes);
        }
        contents.reserve(static_cast<std::size_t>(size));
    }
    errno = 0;
    std::ifstream file(place, std::ios::binary);
    if (!file) {
        return file_error(path, "read", last_error());
    }
    // The bytes are counted too, for a pipe, a device, or a file that is still growing.
    std::array<char, 16'384> chunk{};
    while (file) {
        file.read(chunk.data(), chunk.size());
        const auto count = static_cast<std::size_t>(file.gcount());
        if (count > most_bytes - contents.size()) {
            return too_large(path, "is", most_bytes);
        }
        contents.append(chunk.data(), count);
    }
    if (file.bad()) {
        return file_error(path, "read", last_error());
    }
    return contents;
}

Result<void> write_file(const std::string& path, std::string_view contents) {
    return write_and_flush(path, contents, Flush::to_system);
}

Result<void> replace_file(const std::string& path, std::string_view contents) {
    if (Result<void> valid = expect_file_name(path); !valid) {
        return valid;
    }
    if (contents.size() > max_file_size) {
        return too_large(path, "would be", max_file_size);
    }
    // The contents must reach the disk first. A system may otherwise store the new name before
    // them, and a power cut in between leaves an empty file.
    const std::string draft = path + ".part";
    Result<void> written = write_and_flush(draft, contents, Flush::to_disk);
    if (written) {
        if (const std::error_code error = rename_on_disk(to_path(draft), to_path(path))) {
            written = file_error(path, "written", error);
        }
    }
    std::error_code ignored;
    if (!written && std::filesystem::is_regular_file(to_path(draft), ignored)) {
        std::filesystem::remove(to_path(draft), ignored);
    }
    return written;
}

bool is_same_file(const std::string& one, const std::string& other) {
    std::error_code ignored;
    return expect_file_name(one) && expect_file_name(other) &&
           std::filesystem::equivalent(to_path(one), to_path(other), ignored);
}

} // namespace wits::detail
