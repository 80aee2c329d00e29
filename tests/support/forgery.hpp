#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/random.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <vector>

// Saves with wrong contents and a right checksum. It follows docs/saves.md, not wits's own code.

namespace testing {

using Raw = std::vector<std::uint8_t>;

inline constexpr std::size_t save_header_size = 28;
inline constexpr std::size_t save_checksum_at = 24;

/// Makes the length and the checksum in the header true.
inline void reseal(std::span<std::byte> save) {
    static const auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t i = 0; i < 8 * remainders.size(); ++i) {
            std::uint32_t& entry = remainders[i / 8];
            entry = i % 8 == 0 ? i / 8 : entry;
            entry = (entry >> 1U) ^ (entry % 2 * 0xEDB88320U);
        }
        return remainders;
    }();
    if (save.size() < save_header_size) {
        return;
    }
    const std::uint64_t length = save.size() - save_header_size;
    std::uint32_t crc = UINT32_MAX;
    for (const std::byte byte : save.subspan(save_header_size)) {
        crc = table[(crc ^ static_cast<std::uint32_t>(byte)) & 0xFFU] ^ (crc >> 8U);
    }
    crc = ~crc;
    std::memcpy(&save[save_checksum_at - sizeof length], &length, sizeof length);
    std::memcpy(&save[save_checksum_at], &crc, sizeof crc);
}

/// A save, taken apart as far as its frame goes.
class Forgery {
public:
    struct Section {
        std::string name;
        std::uint64_t shape = 0;
        Raw bytes;

        void fields(wits::Archive& archive) { archive(name, shape, bytes); }
    };

    /// Empty if the frame is broken.
    static std::optional<Forgery> of(std::span<const std::byte> save) {
        Forgery forgery;
        if (!wits::read_state(forgery, save)) {
            return std::nullopt;
        }
        for (const Section& section : forgery.sections_) {
            const auto bytes = std::as_bytes(std::span(section.bytes));
            if ((section.name == "agents" && !wits::read_state(forgery.agents_, bytes)) ||
                (section.name == "agent" &&
                 !wits::read_state(forgery.agents_.emplace_back(), bytes))) {
                return std::nullopt;
            }
        }
        return forgery;
    }

    /// The sections that hold no others: those of the save, and then each agent's parts.
    std::vector<Section*> leaves() {
        std::vector<Section*> all;
        for (Section& section : sections_) {
            if (section.name != "agents" && section.name != "agent") {
                all.push_back(&section);
            }
        }
        for (Agent& agent : agents_) {
            for (Section& part : agent.parts) {
                all.push_back(&part);
            }
        }
        return all;
    }

    std::vector<std::byte> sealed() {
        wits::Bytes bytes;
        for (Section& section : sections_) {
            if (section.name == "agents") {
                wits::write_state(agents_, bytes);
            } else if (section.name == "agent") {
                wits::write_state(agents_.front(), bytes);
            } else {
                continue;
            }
            const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
            section.bytes.assign(first, first + bytes.size());
        }
        wits::write_state(*this, bytes);
        reseal(bytes);
        return {bytes.data(), bytes.data() + bytes.size()};
    }

    void fields(wits::Archive& archive) { archive(header_, sections_); }

private:
    struct Agent {
        std::uint64_t id = 0;
        std::string archetype;
        std::vector<Section> parts;

        void fields(wits::Archive& archive) { archive(id, archetype, parts); }
    };

    std::array<std::uint8_t, save_header_size> header_{};
    std::vector<Section> sections_;
    std::vector<Agent> agents_;
};

/// As much of the value as fits.
template <class T>
void overwrite(Raw& bytes, std::size_t at, T value) {
    std::memcpy(&bytes.at(at), &value, std::min(sizeof value, bytes.size() - at));
}

/// Puts a number that readers tend to overlook somewhere in the bytes.
inline void plant_number(Raw& bytes, wits::Random& random) {
    if (bytes.empty()) {
        return;
    }
    const auto any_of = [&](const auto& values) {
        return values[random.below(static_cast<std::uint32_t>(values.size()))];
    };
    using Float = std::numeric_limits<float>;
    const std::array reals{0.0F,   -1.0F, 3.0F,  1e-30F, Float::denorm_min(), 9e11F,
                           -9e11F, 9e14F, 9e29F, -9e29F, Float::infinity(),   Float::quiet_NaN()};
    const std::size_t at = random.below(static_cast<std::uint32_t>(bytes.size()));
    switch (random.below(6)) {
    case 0: overwrite(bytes, at, any_of(reals)); break;
    case 1: overwrite(bytes, at, static_cast<double>(any_of(reals))); break;
    case 2: overwrite(bytes, at, any_of(std::array{0, -1, 1, 65'536, INT32_MAX, INT32_MIN})); break;
    case 3: bytes[at] = static_cast<std::uint8_t>(bytes[at] + random.below(2) * 2 - 1); break;
    case 4: bytes[at] = static_cast<std::uint8_t>(random.below(10)); break;
    default: bytes[at] = static_cast<std::uint8_t>(random.next()); break;
    }
}

/// Larger sections have more that can be wrong, but must not crowd out the small ones.
inline Forgery::Section* pick_leaf(Forgery& forgery, wits::Random& random) {
    Forgery::Section* picked = nullptr;
    std::uint32_t total = 0;
    for (Forgery::Section* leaf : forgery.leaves()) {
        const auto weight =
            static_cast<std::uint32_t>(std::min<std::size_t>(leaf->bytes.size(), 600) + 8);
        total += weight;
        picked = random.below(total) < weight ? leaf : picked;
    }
    return picked;
}

} // namespace testing
