#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/detail/hash.hpp>
#include <wits/core/result.hpp>

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace wits {

/// A name, such as "intruder", reduced to a stable 32-bit hash. It needs no registration.
/// The default tag is the empty name.
class Tag {
public:
    constexpr Tag() = default;
    constexpr Tag(std::string_view name) : value_(name.empty() ? 0 : detail::hash_name(name)) {}
    constexpr Tag(const char* name) : Tag(std::string_view(name)) {}
    Tag(const std::string& name) : Tag(std::string_view(name)) {}

    static constexpr Tag from_value(std::uint32_t value) {
        Tag tag;
        tag.value_ = value;
        return tag;
    }

    constexpr std::uint32_t value() const { return value_; }
    constexpr bool empty() const { return value_ == 0; }

    friend constexpr auto operator<=>(const Tag&, const Tag&) = default;
    void fields(Archive& archive) { archive(value_); }

private:
    std::uint32_t value_ = 0;
};

/// @cond
template <>
inline constexpr detail::StoredType detail::record_type<Tag> = detail::StoredType::tag;
/// @endcond

/// The tags of one thing, held inline. A game may use any number of distinct tags.
class TagSet {
public:
    static constexpr std::size_t capacity = 16;

    TagSet() = default;
    TagSet(std::initializer_list<Tag> tags) {
        for (const Tag tag : tags) {
            insert(tag).value();
        }
    }

    /// The empty tag is never in a set.
    Result<void> insert(Tag tag) {
        if (tag.empty() || contains(tag)) {
            return {};
        }
        std::size_t place = size();
        if (place == capacity) {
            return Error::literal(ErrorCode::over_limit, "a TagSet holds at most 16 tags");
        }
        // Kept sorted, so that equal sets have equal state.
        for (; place > 0 && tag < tags_[place - 1]; --place) {
            tags_[place] = tags_[place - 1];
        }
        tags_[place] = tag;
        return {};
    }

    void erase(Tag tag) {
        std::fill(std::remove(tags_.begin(), tags_.end(), tag), tags_.end(), Tag());
    }

    bool contains(Tag tag) const {
        for (std::size_t i = 0; i < capacity && !tags_[i].empty(); ++i) {
            if (tags_[i] == tag) {
                return true;
            }
        }
        return false;
    }

    bool contains_all(const TagSet& other) const {
        return std::includes(begin(), end(), other.begin(), other.end());
    }
    bool contains_any(const TagSet& other) const {
        return std::find_first_of(begin(), end(), other.begin(), other.end()) != end();
    }

    std::size_t size() const {
        std::size_t count = 0;
        while (count < capacity && !tags_[count].empty()) {
            ++count;
        }
        return count;
    }

    bool empty() const { return tags_[0].empty(); }
    const Tag* begin() const { return tags_.data(); }
    const Tag* end() const { return tags_.data() + size(); }

    friend bool operator==(const TagSet&, const TagSet&) = default;

    void fields(Archive& archive) {
        auto count = static_cast<std::uint8_t>(size());
        archive(count);
        if (count > capacity) {
            count = 0;
            archive.reject();
        }
        if (archive.is_reading()) {
            tags_ = {};
        }
        for (std::size_t i = 0; i < count; ++i) {
            archive(tags_[i]);
        }
        const auto is_out_of_order = [](Tag a, Tag b) { return a >= b; };
        archive.expect([&] {
            return size() == count && std::adjacent_find(begin(), end(), is_out_of_order) == end();
        });
    }

private:
    std::array<Tag, capacity> tags_{}; ///< The unused ones are empty, and come last.
};

/// Keeps the names of tags for display, and notices when two names share a hash. Any number of
/// threads may read it at once.
class TagNames {
public:
    Result<Tag> add(std::string_view name) {
        if (name.empty()) {
            return detail::invalid("a tag needs a name");
        }
        const Tag tag(name);
        const auto place = position_of(tag);
        if (place == entries_.end() || place->tag != tag) {
            entries_.insert(place, {tag, std::string(name)});
        } else if (place->name != name) {
            return Error(ErrorCode::invalid_value, "the tags '" + place->name + "' and '" +
                                                       std::string(name) +
                                                       "' have the same hash; rename one");
        }
        return tag;
    }

    /// Empty if the tag was never added. Valid until the next add().
    std::string_view name_of(Tag tag) const {
        const auto place = position_of(tag);
        if (place == entries_.end() || place->tag != tag) {
            return {};
        }
        return place->name;
    }

    /// All that were added, in order.
    std::vector<Tag> tags() const {
        std::vector<Tag> all;
        all.reserve(entries_.size());
        for (const Entry& entry : entries_) {
            all.push_back(entry.tag);
        }
        return all;
    }

private:
    struct Entry {
        Tag tag;
        std::string name;
    };

    std::vector<Entry>::const_iterator position_of(Tag tag) const {
        const auto before = [](const Entry& entry, Tag wanted) { return entry.tag < wanted; };
        return std::lower_bound(entries_.begin(), entries_.end(), tag, before);
    }

    std::vector<Entry> entries_;
};

} // namespace wits
