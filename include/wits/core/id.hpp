#pragma once

#include <wits/core/archive.hpp>

#include <compare>
#include <cstdint>
#include <memory_resource>
#include <vector>

namespace wits {

/// Names one entity for as long as it lives. Its slot may be reused, but never with the same
/// generation, so a stale id is harmless. The default id names nothing.
struct EntityId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const EntityId&, const EntityId&) = default;

    void fields(Archive& archive) {
        archive(index, generation);
        if (archive.translator() != nullptr && generation != 0) {
            archive.translator()->entity(index, generation);
        }
    }
};

namespace detail {

/// Hands out ids. A slot's generation is odd while it is in use.
class IdPool {
public:
    explicit IdPool(std::pmr::memory_resource* memory) : generations_(memory), free_(memory) {}

    void reserve(std::size_t count) {
        generations_.reserve(count);
        free_.reserve(count);
    }

    EntityId create() {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(generations_.size()));
            generations_.push_back(0);
            free_.reserve(generations_.capacity()); // So that destroy() never allocates.
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return {index, ++generations_[index]};
    }

    void destroy(EntityId id) {
        // A slot whose generations are used up is retired, so that no id ever comes back.
        if (++generations_[id.index] != 0) {
            free_.push_back(id.index);
        }
    }

    bool contains(EntityId id) const {
        return id.index < generations_.size() && id && id_at(id.index) == id;
    }

    /// The id that lives in a slot, or the default id.
    EntityId id_at(std::uint32_t index) const {
        const std::uint32_t generation = generations_[index];
        return generation % 2 == 1 ? EntityId{index, generation} : EntityId{};
    }

    std::size_t size() const { return generations_.size() - free_.size(); }
    std::size_t slot_count() const { return generations_.size(); }
    void fields(Archive& archive) {
        archive(generations_, free_);
        archive.expect([&] { return lists_free_slots_once(); });
    }

private:
    bool lists_free_slots_once() const {
        std::vector<bool> is_listed(generations_.size());
        for (const std::uint32_t index : free_) {
            if (index >= generations_.size() || id_at(index) || is_listed[index]) {
                return false;
            }
            is_listed[index] = true;
        }
        return true;
    }

    std::pmr::vector<std::uint32_t> generations_;
    std::pmr::vector<std::uint32_t> free_;
};

} // namespace detail
} // namespace wits
