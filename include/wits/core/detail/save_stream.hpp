#pragma once

#include <wits/core/detail/stored_type.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace wits::detail {

/// The object whose `fields` are being visited. Through it a reader finds the default of a named
/// field that the save lacks: the value of the same member in a new object.
struct FieldOwner {
    const void* object = nullptr;
    std::size_t size = 0;
    std::shared_ptr<void> (*make_new)() = nullptr; ///< Null unless its type is a plain value.

    template <class T>
    static FieldOwner of(const T& object) {
        if constexpr (std::is_default_constructible_v<T> &&
                      (std::is_aggregate_v<T> || std::is_move_constructible_v<T>)) {
            return {std::addressof(object), sizeof(T), &make<T>};
        } else {
            return {};
        }
    }

    std::uintptr_t offset_of(const void* member) const {
        return reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(object);
    }
    bool has_default_for(const void* member) const {
        return make_new != nullptr && offset_of(member) < size;
    }
    /// It is null unless a new object has a default for this member.
    std::shared_ptr<void> make_new_with(const void* member) const {
        return make_new != nullptr && offset_of(member) < size ? make_new() : nullptr;
    }

private:
    template <class T>
    static std::shared_ptr<void> make() {
        return {new T(), [](void* made) { delete static_cast<T*>(made); }};
    }
};

/// Where an Archive sends the values of a save, with their types and names. A snapshot and a hash
/// need neither, and so use no stream. A call that returns false has found that the save holds
/// something else, and the Archive then makes no further call but end_field().
class SaveStream {
public:
    virtual bool number(StoredType type, void* value) = 0;
    virtual bool numbers(StoredType type, void* values, std::size_t count) = 0;

    virtual bool open(StoredType group, const FieldOwner& owner) = 0;
    virtual bool open_enum(std::uint32_t identity) = 0;
    virtual bool close() = 0;

    /// Goes to the value with this name. Returns false if the save has none.
    virtual bool begin_field(std::string_view name) = 0;

    /// Returns true if the value had another type and has been skipped, so that reading can go on.
    virtual bool end_field() { return false; }

    /// The object that gives a missing field its default, if it is to get one. `is_plain` says
    /// that the member is trivially copyable.
    virtual FieldOwner owner_for_default(const void* /*member*/, bool /*is_plain*/) const {
        return {};
    }

    /// Whether the innermost group was written with no names.
    virtual bool lacks_names() { return false; }

    /// No list can have more items than this.
    virtual std::size_t bytes_left() const { return 0; }

    /// What was read did not fit, and has been cut or converted.
    virtual void note_cut() {}

protected:
    ~SaveStream() = default;
};

/// Gives a field that the save lacks the value that it has in a new object, if there can be one.
template <class T>
void assign_default(T& member, const SaveStream& stream) {
    if constexpr (std::is_move_assignable_v<T>) {
        const void* address = std::addressof(member);
        const FieldOwner owner = stream.owner_for_default(address, std::is_trivially_copyable_v<T>);
        if (const std::shared_ptr<void> made = owner.make_new_with(address)) {
            void* place = static_cast<std::byte*>(made.get()) + owner.offset_of(address);
            member = std::move(*static_cast<T*>(place));
        }
    }
}

/// Stands for the State of a task or a sense that has none.
struct NoState {};

/// Is shown each id that an Archive visits. It may change one only while that is being read.
class IdTranslator {
public:
    virtual void entity(std::uint32_t& /*index*/, std::uint32_t& /*generation*/) {}

    /// A Target, which may just as well be a number of the game's.
    virtual void possible_entity(std::uint32_t& /*index*/, std::uint32_t& /*generation*/) {}

    virtual void host_id(std::uint64_t& /*id*/) {}
    virtual void world_tick(std::uint64_t& /*tick*/) {}

protected:
    ~IdTranslator() = default;
};

} // namespace wits::detail
