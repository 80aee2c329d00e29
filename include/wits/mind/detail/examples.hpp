#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/growth.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/detail/estimate.hpp>
#include <wits/mind/detail/tag_sets.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// The tries of one behavior on one kind of thing, or on several kinds that were merged.
struct Example {
    Tag behavior{};
    TagSet tags{};      ///< Those that all had.
    TagSet sometimes{}; ///< Those that only some had.
    std::uint32_t count = 0;
    float trust = 1;
    double time = 0;           ///< Of the latest try or telling.
    std::uint64_t serial = 0;  ///< Orders those, also where no time passes.
    bool is_new = true;        ///< Whether reflection has yet to see it.
    bool is_explained = false; ///< Whether the rules predict it.
    bool is_hearsay = false;

    bool covers(const TagSet& thing) const {
        return thing.contains_all(tags) &&
               tags.size() + count_shared(sometimes, thing) == thing.size();
    }

    /// The share of their tags that they have in common.
    float likeness_to(const TagSet& thing) const {
        const std::size_t shared = count_shared(tags, thing);
        return share_of(shared + count_shared(sometimes, thing),
                        tags.size() + thing.size() - shared);
    }

    /// It grows with the strongest effect, the tags that it stands for, and the trust.
    float importance(std::span<const Estimate> estimates) const {
        float strongest = 0;
        for (const Estimate& estimate : estimates) {
            strongest = std::max<float>(strongest, std::abs(estimate.size.change));
        }
        return (1 + 64 * strongest) * static_cast<float>(1 + sometimes.size()) * trust;
    }

    /// The merged kinds share the count.
    std::uint32_t tries_of_one_kind() const {
        return std::max<std::uint32_t>(count / static_cast<std::uint32_t>(1 + sometimes.size()), 1);
    }

    void add_count(std::uint32_t more) {
        count += std::min<std::uint32_t>(more, UINT32_MAX - count);
    }

    void fields(Archive& archive) {
        archive(behavior, tags, sometimes, count, trust, time, serial, is_new, is_explained);
        archive(is_hearsay);
        archive.expect([&] { return math::is_share(trust) && !tags.contains_any(sometimes); });
    }
};

/// Examples, each with one estimate a motive.
class ExampleTable {
public:
    ExampleTable(std::size_t capacity, std::size_t motives, std::pmr::memory_resource* memory,
                 Growth growth)
        : capacity_(capacity), motives_(motives), examples_(memory), estimates_(memory) {
        examples_.reserve(room_at_first(capacity, growth));
        estimates_.reserve(room_at_first(capacity * motives, growth));
    }

    std::size_t size() const { return examples_.size(); }
    std::size_t motive_count() const { return motives_; }
    bool is_full() const { return size() >= capacity_; }

    std::span<const Example> all() const { return examples_; }
    Example& operator[](std::size_t index) { return examples_[index]; }
    const Example& operator[](std::size_t index) const { return examples_[index]; }

    std::span<Estimate> estimates(std::size_t index) {
        return std::span(estimates_).subspan(index * motives_, motives_);
    }
    std::span<const Estimate> estimates(std::size_t index) const {
        return std::span(estimates_).subspan(index * motives_, motives_);
    }

    /// Of those that cover the thing, its own, then the most trusted, and then the narrowest.
    std::optional<std::size_t> find(Tag behavior, const TagSet& thing) const {
        return find_best([&](const Example& example) {
            return example.behavior == behavior && example.covers(thing);
        });
    }

    /// The most trusted with just these tags.
    std::optional<std::size_t> find_same(const Example& wanted) const {
        return find_best([&](const Example& example) {
            return example.behavior == wanted.behavior && example.tags == wanted.tags &&
                   example.sometimes == wanted.sometimes;
        });
    }

    /// Its estimates start unknown. If the table is full, it takes the place of the weakest.
    std::size_t add(const Example& example) {
        if (is_full()) {
            remove(weakest());
        }
        examples_.push_back(example);
        estimates_.resize(estimates_.size() + motives_);
        return size() - 1;
    }

    /// The last one takes its place.
    void remove(std::size_t index) {
        if (const std::size_t last = size() - 1; index != last) {
            examples_[index] = examples_[last];
            std::copy_n(estimates(last).begin(), motives_, estimates(index).begin());
        }
        examples_.pop_back();
        estimates_.resize(estimates_.size() - motives_);
    }

    void touch(std::size_t index, double now) {
        examples_[index].time = now;
        examples_[index].serial = ++serial_;
        examples_[index].is_new = true;
    }

    std::size_t weakest() const {
        std::size_t found = 0;
        for (std::size_t i = 1; i < size(); ++i) {
            found = worth_of(i) < worth_of(found) ? i : found;
        }
        return found;
    }

    void fields(Archive& archive) {
        archive(examples_, estimates_, serial_);
        if (size() > capacity_ || estimates_.size() != size() * motives_) {
            examples_.clear();
            estimates_.clear();
            archive.reject();
        }
    }

private:
    static bool outranks(const Example& a, const Example& b) {
        if (a.is_hearsay != b.is_hearsay) {
            return b.is_hearsay;
        }
        return a.trust != b.trust ? a.trust > b.trust : a.sometimes.size() < b.sometimes.size();
    }

    template <class Wanted>
    std::optional<std::size_t> find_best(Wanted is_wanted) const {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < size(); ++i) {
            if (is_wanted(examples_[i]) && (!found || outranks(examples_[i], examples_[*found]))) {
                found = i;
            }
        }
        return found;
    }

    /// What is important or recent is kept longest.
    double worth_of(std::size_t index) const {
        const Example& example = examples_[index];
        return static_cast<double>(example.importance(estimates(index))) /
               static_cast<double>(serial_ - example.serial + 1);
    }

    std::size_t capacity_;
    std::size_t motives_;
    std::pmr::vector<Example> examples_;
    std::pmr::vector<Estimate> estimates_;
    std::uint64_t serial_ = 0;
};

} // namespace wits::detail
