#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/promise.hpp>
#include <wits/world/station.hpp>

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// The kinds of station of one World, with their names resolved.
class StationTable {
public:
    /// Some items of one of the table's lists.
    struct Slice {
        std::uint32_t first = 0;
        std::uint32_t count = 0;

        void fields(Archive& archive) { archive(first, count); }
    };

    struct OfferRow {
        Tag behavior{};
        float seconds = 0;
        Slice promises{};

        void fields(Archive& archive) { archive(behavior, seconds, promises); }
    };

    struct Kind {
        TagSet tags{};
        Slice offers{};
        Slice places{};
        std::optional<StationPlace> queue{};

        std::uint32_t most_users() const { return places.count > 0 ? places.count : 1; }
        void fields(Archive& archive) { archive(tags, offers, places, queue); }
    };

    explicit StationTable(std::pmr::memory_resource* memory)
        : kinds_(memory), offers_(memory), promises_(memory), places_(memory), names_(memory) {}

    /// They must be valid.
    void assign(std::span<const Station> stations);

    /// Null unless a thing with these tags is a station.
    const Kind* find(const TagSet& tags) const;

    std::span<const OfferRow> offers_of(const Kind& kind) const {
        return slice(offers_, kind.offers);
    }
    std::span<const StationPlace> places_of(const Kind& kind) const {
        return slice(places_, kind.places);
    }
    std::span<const Promise> promises_of(const OfferRow& offer) const {
        return slice(promises_, offer.promises);
    }

    /// Adds the names of its tags and behaviors, after it has been read from a save.
    void add_names_to(TagNames& names) const;

    void fields(Archive& archive);

private:
    template <class T>
    static std::span<const T> slice(const std::pmr::vector<T>& list, Slice part) {
        return std::span(list).subspan(part.first, part.count);
    }

    bool is_well_formed() const;

    std::pmr::vector<Kind> kinds_;
    std::pmr::vector<OfferRow> offers_;
    std::pmr::vector<Promise> promises_;
    std::pmr::vector<StationPlace> places_;
    std::pmr::vector<char> names_; ///< Each ends in a zero.
};

} // namespace wits::detail
