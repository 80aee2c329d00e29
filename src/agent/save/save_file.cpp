#include "agent/save/save_file.hpp"

#include "agent/save/migrations.hpp"
#include "core/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace wits::detail {
namespace {

constexpr std::array<char, 8> save_magic{'W', 'I', 'T', 'S', 'S', 'A', 'V', 'E'};

struct SaveHeader {
    static constexpr std::size_t size = 28;

    std::array<char, 8> magic = save_magic;
    std::uint32_t version = save_version;
    std::uint32_t kind = 0;
    std::uint64_t length = 0;
    std::uint32_t checksum = 0;

    void fields(Archive& archive) { archive(magic, version, kind, length, checksum); }
};

Error bad_save(std::string message) { return {ErrorCode::bad_data, std::move(message)}; }

/// Checks all that the header says of the save.
Result<SaveHeader> read_header(std::span<const std::byte> save) {
    const auto magic =
        std::as_bytes(std::span(save_magic)).first(std::min(save.size(), save_magic.size()));
    if (!std::equal(magic.begin(), magic.end(), save.begin())) {
        return bad_save("this is not a wits save");
    }
    SaveHeader header;
    if (save.size() < SaveHeader::size || !read_state(header, save.first(SaveHeader::size))) {
        return bad_save(fmt::format("the save is cut short: it has only {} bytes", save.size()));
    }
    if (header.version == 0 || header.version > save_version) {
        return bad_save(fmt::format("the save has version {}, and this wits reads versions 1 to {}",
                                    header.version, save_version));
    }
    const std::span<const std::byte> body = save.subspan(SaveHeader::size);
    if (body.size() < header.length) {
        return bad_save(fmt::format("the save is cut short: it has {} of its {} bytes", save.size(),
                                    header.length + SaveHeader::size));
    }
    if (body.size() > header.length || checksum_of(body) != header.checksum) {
        return bad_save("the save is corrupt: its checksum does not match");
    }
    return header;
}

Result<void> ensure_distinct_fields(const Sections& sections) {
    for (const Section& section : sections.all()) {
        if (!section.repeated_field.empty()) {
            return Error(
                ErrorCode::invalid_value,
                fmt::format("a type in '{}' lists two fields named '{}'; give each its own "
                            "name, or put them into a vector",
                            section.name, section.repeated_field));
        }
    }
    return {};
}

} // namespace

Result<SaveData> encode(const SaveFile& file) {
    Result<void> valid = ensure_distinct_fields(file.sections);
    for (const SavedAgent& agent : file.agents) {
        valid = valid ? ensure_distinct_fields(agent.parts) : valid;
    }
    if (!valid) {
        return valid.error();
    }
    Bytes body;
    write_state(file, body);
    Bytes header;
    write_state(SaveHeader{.kind = static_cast<std::uint32_t>(file.kind),
                           .length = body.size(),
                           .checksum = checksum_of(body)},
                header);
    SaveData save(header.size() + body.size());
    std::copy(body.begin(), body.end(), std::copy(header.begin(), header.end(), save.begin()));
    return save;
}

Result<SaveFile> decode(std::span<const std::byte> save) {
    const Result<SaveHeader> header = read_header(save);
    if (!header) {
        return header.error();
    }
    const bool is_one_agent = header->kind == static_cast<std::uint32_t>(SaveKind::agent);
    if (!is_one_agent && header->kind != static_cast<std::uint32_t>(SaveKind::simulation)) {
        return bad_save("the save is corrupt: it is neither of a simulation nor of an agent");
    }
    SaveFile file{is_one_agent ? SaveKind::agent : SaveKind::simulation};
    const std::span<const std::byte> body = save.subspan(SaveHeader::size);
    const bool is_read =
        header->version == 1 ? read_version1_body(file, body) : read_frame(file, body);
    if (!is_read || (is_one_agent && file.agents.size() != 1)) {
        return bad_save("the save is corrupt: its sections cannot be told apart");
    }
    migrate(file.sections, {});
    return file;
}

Result<SaveFile> decode(std::span<const std::byte> save, SaveKind kind) {
    Result<SaveFile> file = decode(save);
    if (file && file->kind != kind) {
        return bad_save(kind == SaveKind::agent
                            ? "this is not the save of one agent; use Simulation::load"
                            : "this is not the save of a simulation; use Simulation::load_agent");
    }
    return file;
}

} // namespace wits::detail
