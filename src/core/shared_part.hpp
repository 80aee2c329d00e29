#pragma once

// How snapshots share what seldom changes, such as the level, in place of each having a copy.

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace wits::detail {

/// The copies that one snapshot refers to, in the order in which it was written. None ever changes.
struct SnapshotShelf {
    std::pmr::vector<std::shared_ptr<const void>>* written = nullptr; ///< While it is taken.
    std::span<const std::shared_ptr<const void>> unread{};            ///< While it is restored.
    std::pmr::memory_resource* memory = nullptr;                      ///< For new copies.

    /// Whether memory from there is sure to last as long as whatever is being filled.
    bool may_keep(const std::pmr::memory_resource* source) const {
        return source == memory || source == std::pmr::new_delete_resource();
    }

    template <class Copy>
    std::shared_ptr<const Copy> take() {
        auto copy = std::static_pointer_cast<const Copy>(unread.front());
        unread = unread.subspan(1);
        return copy;
    }
};

/// Stands between some fields and an Archive. While they do not change, a snapshot, a restore and a
/// hash each take constant time. A save lists them as it would without this.
class SharedPart {
public:
    /// Whoever changes the fields calls this.
    void note_change() {
        hash_.reset();
        copy_.reset();
    }

    /// `list(Archive&)` lists the fields. Returns whether they have been overwritten.
    template <class List>
    bool visit(Archive& archive, List list) {
        Listed<List> listed{list};
        if (inside(archive).is_hashing()) {
            hash_ = hash_ ? *hash_ : hash_state(listed);
            archive(*hash_);
            return false;
        }
        SnapshotShelf* shelf = inside(archive).shelf();
        if (shelf == nullptr) {
            list(archive);
            if (archive.is_reading()) {
                note_change();
            }
            return archive.is_reading();
        }
        if (archive.is_reading()) {
            return restore(*shelf, listed);
        }
        if (!copy_ || !shelf->may_keep(copy_->get_allocator().resource())) {
            auto bytes =
                std::allocate_shared<Bytes>(std::pmr::polymorphic_allocator<>(shelf->memory));
            write_state(listed, *bytes);
            copy_ = std::move(bytes);
        }
        shelf->written->push_back(copy_);
        return false;
    }

private:
    template <class List>
    struct Listed {
        List& list;

        void fields(Archive& archive) { list(archive); }
    };

    template <class List>
    bool restore(SnapshotShelf& shelf, Listed<List>& listed) {
        const std::shared_ptr<const Bytes> stored = shelf.take<Bytes>();
        if (stored == copy_) {
            return false;
        }
        read_state(listed, *stored).value();
        note_change();
        if (shelf.may_keep(stored->get_allocator().resource())) {
            copy_ = stored;
        }
        return true;
    }

    std::optional<std::uint64_t> hash_;
    std::shared_ptr<const Bytes> copy_; ///< Of the fields as they are now, if one has been made.
};

} // namespace wits::detail
