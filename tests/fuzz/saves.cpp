#include "fuzz/target.hpp"
#include "support/forgery.hpp"
#include "support/town.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace testing;
using namespace wits;

// The checksum is overwritten, so its first byte is free to say what loads the save.
constexpr std::byte with_ferry{1};
constexpr std::byte with_patch{2};

const std::vector<Archetype>& archetypes(bool is_patched) {
    static const std::array both{Town::archetypes(false), Town::archetypes(true)};
    return both[is_patched ? 1 : 0];
}

std::vector<SaveData> make_seeds() {
    std::vector<SaveData> seeds;
    for (std::size_t i = 0; i < 2 * Town::trades; ++i) {
        const bool has_ferry = i >= Town::trades;
        Town town(has_ferry);
        const Archetype& kind = archetypes(false)[i % Town::trades];
        // The game's own pathfinder refuses some faculties. Their saves are still loaded with one.
        if (has_ferry && !Town(true).sim.spawn(kind, {})) {
            continue;
        }
        town.settle(kind);
        for (int tick = 0; tick < (has_ferry ? 12 : 64); ++tick) {
            town.tick();
            std::vector<SaveData> saves{town.sim.save().value()};
            if (tick % 8 == 7) {
                saves.push_back(town.sim.save_agent(town.sim.agents()[0]).value());
            }
            for (SaveData& save : saves) {
                save[save_checksum_at] = has_ferry ? with_ferry : std::byte{0};
                seeds.push_back(save);
            }
        }
    }
    return seeds;
}

const SaveData& any_seed(Random& random) {
    static const std::vector<SaveData> seeds = make_seeds();
    return seeds[random.below(static_cast<std::uint32_t>(seeds.size()))];
}

/// Gives it the contents of its namesake from another moment, which are sound but do not fit.
void transplant(Forgery::Section& leaf, Random& random) {
    Forgery donor = *Forgery::of(any_seed(random));
    for (const Forgery::Section* other : donor.leaves()) {
        leaf.bytes =
            other->name == leaf.name && other->shape == leaf.shape ? other->bytes : leaf.bytes;
    }
}

void mutate(Forgery::Section& leaf, Random& random) {
    const std::uint32_t way = random.below(10);
    const std::size_t size = leaf.bytes.size();
    if (way == 0 || size == 0) {
        transplant(leaf, random);
    } else if (way < 4) {
        // Few changes of length leave a section readable.
        leaf.bytes.resize(way == 1 ? size + 256 : size);
        const std::size_t wanted = LLVMFuzzerMutate(leaf.bytes.data(), size, leaf.bytes.size());
        leaf.bytes.resize(way == 1 ? wanted : size);
    } else {
        change_numbers(leaf.bytes, [&](Raw& numbers) { plant_number(numbers, random); });
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    Random random(seed);
    const auto input = std::as_bytes(std::span(data, size));
    std::optional<Forgery> forgery = Forgery::of(input);
    Forgery::Section* leaf = forgery ? pick_leaf(*forgery, random) : nullptr;
    SaveData save;
    if (leaf == nullptr || random.chance(0.05F)) {
        save = any_seed(random);
        save[save_checksum_at] |= random.chance(0.2F) ? with_patch : std::byte{0};
    } else if (random.chance(0.03F)) {
        return LLVMFuzzerMutate(data, size, most); // The frame too.
    } else {
        mutate(*leaf, random);
        save = forgery->sealed();
        save[save_checksum_at] = input[save_checksum_at];
    }
    size = std::min(save.size(), most);
    std::memcpy(data, save.data(), size);
    return size;
}

void fuzz(std::string_view input) {
    const auto bytes = std::as_bytes(std::span(input));
    SaveData save(bytes.begin(), bytes.end());
    const std::byte options =
        save.size() > save_checksum_at ? save[save_checksum_at] : std::byte{0};
    reseal(save);

    const std::vector<Archetype>& kinds = archetypes((options & with_patch) == with_patch);
    Town town((options & with_ferry) == with_ferry);
    town.settle(kinds.back());
    const char* fault = town.withstand(save, kinds);
    WITS_ASSERT(fault == nullptr, fault);
}
