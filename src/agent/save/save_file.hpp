#pragma once

#include <wits/agent/save.hpp>
#include <wits/core/id.hpp>

#include "agent/save/section.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The frame of a save, which docs/formats/save-format.md describes.

namespace wits::detail {

enum class SaveKind : std::uint8_t { simulation = 1, agent = 2 };

struct SavedAgent {
    EntityId id{};
    std::string archetype{};
    Sections parts{};

    void fields(Archive& archive) { archive(id, archetype, parts); }
};

/// A save, taken apart as far as it can be without the game's archetypes.
struct SaveFile {
    SaveKind kind = SaveKind::simulation;
    Sections sections{};
    std::vector<SavedAgent> agents{}; ///< Exactly one, in the save of an agent.

    void fields(Archive& archive) { archive(sections, agents); }
};

/// The names of the archetypes of the spawns that wait in outboxes, in the order of their requests.
inline constexpr Part spawns_part{"spawns"};

/// Reads a frame from a file, whose bytes may be anything.
template <class T>
bool read_frame(T& frame, std::span<const std::byte> bytes) {
    struct Distrusted {
        T& value;
        void fields(Archive& archive) {
            inside(archive).distrust();
            archive(value);
        }
    };
    Distrusted distrusted{frame};
    return static_cast<bool>(read_state(distrusted, bytes));
}

/// It is an error if a type has listed two fields of one name.
Result<SaveData> encode(const SaveFile& file);

/// Checks the header and the checksum, and migrates all but the agents' parts.
Result<SaveFile> decode(std::span<const std::byte> save);

/// The same, with an error if it is of the other kind.
Result<SaveFile> decode(std::span<const std::byte> save, SaveKind kind);

} // namespace wits::detail
