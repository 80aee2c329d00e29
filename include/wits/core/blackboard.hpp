#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/detail/blackboard_entry.hpp>
#include <wits/core/detail/hash.hpp>
#include <wits/core/id.hpp>
#include <wits/core/math.hpp>
#include <wits/core/result.hpp>

#include <cstdint>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace wits {

/// A resolved place on a blackboard. Reading through it involves no search.
template <class T>
class Key {
public:
    Key() = default;

private:
    friend class BlackboardLayout;
    friend class Blackboard;
    Key(std::size_t index, std::uint32_t signature)
        : index_(static_cast<std::uint32_t>(index)), signature_(signature) {}

    std::uint32_t index_ = UINT32_MAX;
    std::uint32_t signature_ = 0;
};

/// The names, types and first values of a blackboard. A copy can be extended, and the keys of the
/// original work on it. Any number of threads may read it at once.
class BlackboardLayout {
public:
    /// Declares a value. A mistake, such as a repeated name, is reported by validate() and by
    /// the builder that is given this layout.
    template <class T>
    Key<T> add(std::string_view name, const T& initial = T{}) {
        static_assert(std::is_trivially_copyable_v<T>, "a blackboard value must be plain data");
        if (index_of(name) < entries().size()) {
            mistake_ = "the blackboard key '" + std::string(name) + "' is declared twice";
        } else if (!detail::is_storable(initial)) {
            mistake_ = "the blackboard key '" + std::string(name) + "' starts as NaN or infinite";
        }
        const auto* bytes = reinterpret_cast<const std::byte*>(&initial);
        const std::uint32_t offset = size_bytes();
        if (entries_.use_count() != 1) {
            entries_ = std::make_shared<Entries>(entries().begin(), entries().end());
        }
        entries_->push_back({std::string(name), signature<T>(name), offset,
                             std::vector<std::byte>(bytes, bytes + sizeof(T)),
                             &detail::archive_unaligned<T>, detail::stored_kind<T>()});
        return {entries_->size() - 1, signature<T>(name)};
    }

    template <class T>
    Result<Key<T>> find(std::string_view name) const {
        const Key<T> key(index_of(name), signature<T>(name));
        if (contains(key)) {
            return key;
        }
        const bool exists = key.index_ < entries().size();
        return Error(
            ErrorCode::not_found,
            "the blackboard key '" + std::string(name) +
                (exists ? "' has another type" : "' is not declared; add it to the layout"));
    }

    /// Whether find() would succeed. It never allocates.
    template <class T>
    bool has(std::string_view name) const {
        return contains(Key<T>(index_of(name), signature<T>(name)));
    }

    template <class T>
    bool contains(Key<T> key) const {
        return key.index_ < entries().size() && entries()[key.index_].signature == key.signature_;
    }

    std::size_t size() const { return entries().size(); }

    /// They are numbered in the order in which they were added.
    std::string_view name_at(std::size_t index) const {
        WITS_ASSERT(index < size(), "the blackboard has no value with this index");
        return entries()[index].name;
    }

    Result<void> validate() const {
        if (!mistake_.empty()) {
            return Error(ErrorCode::invalid_value, mistake_);
        }
        return {};
    }

private:
    friend class Blackboard;
    using Entries = std::vector<detail::BlackboardEntry>;

    template <class T>
    static std::uint32_t signature(std::string_view name) {
        return detail::hash_name(name) ^ detail::type_signature<T>();
    }

    std::span<const detail::BlackboardEntry> entries() const {
        if (!entries_) {
            return {};
        }
        return {entries_->data(), entries_->size()};
    }

    std::size_t index_of(std::string_view name) const {
        std::size_t index = 0;
        while (index < entries().size() && entries()[index].name != name) {
            ++index;
        }
        return index;
    }

    std::uint32_t size_bytes() const {
        if (entries().empty()) {
            return 0;
        }
        return entries().back().offset +
               static_cast<std::uint32_t>(entries().back().initial.size());
    }

    std::shared_ptr<Entries> entries_; ///< Shared with copies and blackboards until add().
    std::string mistake_;
};

/// One owner's values for a layout. A key from another layout finds the value of the same name and
/// type by a search, and hits the assert hook if there is none. It belongs to one thread at a time.
class Blackboard {
public:
    explicit Blackboard(const BlackboardLayout& layout,
                        std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : entries_(layout.entries_), values_(layout.size_bytes(), memory) {
        for (const detail::BlackboardEntry& entry : layout.entries()) {
            std::memcpy(&values_[entry.offset], entry.initial.data(), entry.initial.size());
        }
    }

    template <class T>
    bool contains(Key<T> key) const {
        return entry_for(key) != nullptr;
    }

    template <class T>
    T get(Key<T> key) const {
        T value{};
        std::memcpy(static_cast<void*>(&value), &values_[offset_of(key)], sizeof(T));
        return value;
    }

    /// Refuses a number or a vector that is NaN or infinite.
    template <class T>
    Result<void> set(Key<T> key, const std::type_identity_t<T>& value) {
        if (!detail::is_storable(value)) {
            return detail::invalid("a blackboard value cannot be NaN or infinite");
        }
        std::memcpy(&values_[offset_of(key)], &value, sizeof(T));
        return {};
    }

    void fields(Archive& archive) {
        for_each_value([&](const detail::BlackboardEntry& entry, std::byte* value) {
            entry.archive(archive, value);
        });
    }

private:
    friend struct detail::AgentState;

    template <class Visit>
    void for_each_value(Visit visit) {
        if (entries_) {
            for (const detail::BlackboardEntry& entry : *entries_) {
                visit(entry, &values_[entry.offset]);
            }
        }
    }

    template <class T>
    const detail::BlackboardEntry* entry_for(Key<T> key) const {
        if (!entries_ || key.index_ == UINT32_MAX) {
            return nullptr;
        }
        if (key.index_ < entries_->size() && (*entries_)[key.index_].signature == key.signature_) {
            return &(*entries_)[key.index_];
        }
        // The key may be from before a reload that moved its value.
        for (const detail::BlackboardEntry& entry : *entries_) {
            if (entry.signature == key.signature_ && entry.initial.size() == sizeof(T)) {
                return &entry;
            }
        }
        return nullptr;
    }

    template <class T>
    std::size_t offset_of(Key<T> key) const {
        const detail::BlackboardEntry* entry = entry_for(key);
        WITS_ASSERT(entry != nullptr, "the blackboard has no value with this key's name and type");
        return entry->offset;
    }

    std::shared_ptr<const BlackboardLayout::Entries> entries_;
    Bytes values_;
};

} // namespace wits
