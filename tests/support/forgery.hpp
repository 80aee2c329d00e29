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

// Saves with wrong contents and a right checksum. It follows docs/formats/save-format.md, not
// wits's own code.

namespace testing {

using Raw = std::vector<std::uint8_t>;

inline constexpr std::size_t save_header_size = 28;
inline constexpr std::size_t save_checksum_at = 24;

inline std::uint32_t crc_of(std::span<const std::byte> bytes) {
    static const auto table = [] {
        std::array<std::uint32_t, 256> remainders{};
        for (std::uint32_t i = 0; i < 8 * remainders.size(); ++i) {
            std::uint32_t& entry = remainders[i / 8];
            entry = i % 8 == 0 ? i / 8 : entry;
            entry = (entry >> 1U) ^ (entry % 2 * 0xEDB88320U);
        }
        return remainders;
    }();
    std::uint32_t crc = UINT32_MAX;
    for (const std::byte byte : bytes) {
        crc = table[(crc ^ static_cast<std::uint32_t>(byte)) & 0xFFU] ^ (crc >> 8U);
    }
    return ~crc;
}

/// Makes the length and the checksum in the header true.
inline void reseal(std::span<std::byte> save) {
    if (save.size() < save_header_size) {
        return;
    }
    const std::uint64_t length = save.size() - save_header_size;
    const std::uint32_t crc = crc_of(save.subspan(save_header_size));
    std::memcpy(&save[save_checksum_at - sizeof length], &length, sizeof length);
    std::memcpy(&save[save_checksum_at], &crc, sizeof crc);
}

/// A save of the present format version, taken apart as far as its frame goes.
class Forgery {
public:
    struct Section {
        std::string name;
        std::uint32_t version = 0;
        std::uint64_t shape = 0;
        bool is_minor = false;
        Raw bytes;

        void fields(wits::Archive& archive) { archive(name, version, shape, is_minor, bytes); }
    };

    /// Empty if the frame is broken.
    static std::optional<Forgery> of(std::span<const std::byte> save) {
        Forgery forgery;
        return wits::read_state(forgery, save) ? std::optional(forgery) : std::nullopt;
    }

    /// The sections of the save, and then each agent's parts.
    std::vector<Section*> leaves() {
        std::vector<Section*> all;
        all.reserve(sections_.size());
        for (Section& section : sections_) {
            all.push_back(&section);
        }
        for (Agent& agent : agents_) {
            for (Section& part : agent.parts) {
                all.push_back(&part);
            }
        }
        return all;
    }

    std::vector<std::byte> sealed() const {
        wits::Bytes bytes;
        wits::write_state(*this, bytes);
        reseal(bytes);
        return {bytes.data(), bytes.data() + bytes.size()};
    }

    void fields(wits::Archive& archive) { archive(header_, sections_, agents_); }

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

/// Where a section has the bytes of its numbers, as opposed to those of their types and names.
inline std::vector<std::size_t> places_of_numbers(const Raw& bytes) {
    const auto size_of = [](std::size_t type) -> std::size_t {
        constexpr std::array<std::size_t, 12> sizes{1, 1, 1, 2, 4, 8, 1, 2, 4, 8, 4, 8};
        return type >= 8 && type <= 19 ? sizes[type - 8] : 0;
    };
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::uint8_t type = bytes[at++];
        std::size_t size = size_of(type);
        if (type == 1 && at < bytes.size()) { // A name.
            at += 1U + bytes[at];
        } else if (std::uint32_t count = 0; type == 2 && at + 5 <= bytes.size()) { // A row.
            std::memcpy(&count, &bytes[at + 1], sizeof count);
            size = count * size_of(bytes[at]);
            at += 5;
        } else if (type == 37) { // An enum.
            at += 4;
        }
        for (; size > 0 && at < bytes.size(); --size) {
            places.push_back(at++);
        }
    }
    return places;
}

/// Changes the numbers of a section as one row of bytes, and leaves their types as they are.
template <class Change>
void change_numbers(Raw& bytes, Change change) {
    const std::vector<std::size_t> places = places_of_numbers(bytes);
    Raw numbers(places.size());
    std::transform(places.begin(), places.end(), numbers.begin(),
                   [&](std::size_t place) { return bytes[place]; });
    change(numbers);
    for (std::size_t i = 0; i < places.size(); ++i) {
        bytes[places[i]] = numbers[i];
    }
}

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
