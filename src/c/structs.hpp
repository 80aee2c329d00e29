#pragma once

// Copies of structs whose size the host states, since it may be built against another version.

#include <wits/c/wits.h>
#include <wits/core/result.hpp>

#include <cstddef>
#include <initializer_list>
#include <span>
#include <vector>

namespace wits::c {

/// The size of a struct in the first release that had it. When one grows, specialize this for it.
template <class Struct>
inline constexpr std::size_t oldest_size = sizeof(Struct);

template <>
inline constexpr std::size_t oldest_size<WitsSettings> = offsetof(WitsSettings, parallel_for);
template <>
inline constexpr std::size_t oldest_size<WitsTask> = offsetof(WitsTask, state);
template <>
inline constexpr std::size_t oldest_size<WitsBody> = offsetof(WitsBody, color);
template <>
inline constexpr std::size_t oldest_size<WitsSound> = offsetof(WitsSound, team);
template <>
inline constexpr std::size_t oldest_size<WitsGrid> = offsetof(WitsGrid, costs);
template <>
inline constexpr std::size_t oldest_size<WitsIntent> = offsetof(WitsIntent, gaze);
template <>
inline constexpr std::size_t oldest_size<WitsEvent> = offsetof(WitsEvent, sender);
template <>
inline constexpr std::size_t oldest_size<WitsTrack> = offsetof(WitsTrack, holder);

struct Argument {
    template <class T>
    Argument(T* pointer, const char* its_name) : is_null(pointer == nullptr), name(its_name) {}

    bool is_null;
    const char* name;
};

Result<void> expect_not_null(std::initializer_list<Argument> arguments);
Result<void> expect_size(std::size_t given, std::size_t oldest);

/// Fields that the host lacks stay zero. Those that wits lacks must be zero.
Result<void> copy_from_host(void* own, std::size_t own_size, const void* given, std::size_t size);

/// Fields that wits lacks become zero.
void copy_to_host(void* given, std::size_t size, const void* own, std::size_t own_size);

/// Item `index` of the host's array, or its one struct.
template <class Struct>
Result<Struct> read_struct(const Struct* given, std::size_t size, std::size_t index = 0) {
    if (given == nullptr) {
        return detail::invalid("a pointer to a struct is null");
    }
    if (const Result<void> fits = expect_size(size, oldest_size<Struct>); !fits) {
        return fits.error();
    }
    Struct own{};
    const std::byte* place = reinterpret_cast<const std::byte*>(given) + index * size;
    if (const Result<void> copied = copy_from_host(&own, sizeof own, place, size); !copied) {
        return copied.error();
    }
    return own;
}

/// The same, for one that may be null and is then all zeros.
template <class Struct>
Result<Struct> read_optional_struct(const Struct* given, std::size_t size) {
    return given != nullptr ? read_struct(given, size) : Struct{};
}

/// Calls `use(const Struct&)`, which gives a Result<void>, with the host's struct.
template <class Struct, class Use>
Result<void> use_struct(const Struct* given, std::size_t size, Use use) {
    const Result<Struct> own = read_struct(given, size);
    return own ? use(*own) : own.error();
}

/// Each item of the host's array, through `convert`.
template <class Struct, class Convert>
auto read_structs(const Struct* given, std::size_t size, std::size_t count, Convert convert)
    -> Result<std::vector<decltype(convert(Struct{}))>> {
    std::vector<decltype(convert(Struct{}))> all;
    for (std::size_t i = 0; i < count; ++i) {
        const Result<Struct> item = read_struct(given, size, i);
        if (!item) {
            return item.error();
        }
        all.push_back(convert(*item));
    }
    return all;
}

/// An array of the host's, whose items have a fixed size. It may be null if it is empty.
template <class Item>
Result<std::span<const Item>> span_of(const Item* items, std::size_t count, const char* name) {
    const Result<void> present = count > 0 ? expect_not_null({{items, name}}) : Result<void>();
    return present ? Result(std::span(items, count)) : present.error();
}

/// An error unless write_struct() can write there.
template <class Struct>
Result<void> expect_room(const Struct* given, std::size_t size, const char* name) {
    const Result<void> present = expect_not_null({{given, name}});
    return present ? expect_size(size, oldest_size<Struct>) : present;
}

template <class Struct>
Result<void> write_struct(Struct* given, std::size_t size, const char* name, const Struct& own) {
    Result<void> fits = expect_room(given, size, name);
    if (fits) {
        copy_to_host(given, size, &own, sizeof own);
    }
    return fits;
}

/// Writes a result whose size is fixed.
template <class Value>
Result<void> write_value(Value* given, const char* name, const std::type_identity_t<Value>& own) {
    Result<void> present = expect_not_null({{given, name}});
    if (present) {
        *given = own;
    }
    return present;
}

/// Calls `produce()` for bytes, keeps them in `kept`, and gives the host a view of them.
template <class Produce>
Result<void> lend_bytes(const void** bytes, std::size_t* length, std::vector<std::byte>& kept,
                        Produce produce) {
    if (Result<void> present = expect_not_null({{bytes, "bytes"}, {length, "length"}}); !present) {
        return present;
    }
    Result<std::vector<std::byte>> made = produce();
    if (!made) {
        return made.error();
    }
    kept = std::move(*made);
    *bytes = kept.data();
    *length = kept.size();
    return {};
}

/// The same for a text.
template <class Produce>
Result<void> lend_text(const char** text, std::string& kept, Produce produce) {
    if (Result<void> present = expect_not_null({{text, "text"}}); !present) {
        return present;
    }
    Result<std::string> made = produce();
    if (!made) {
        return made.error();
    }
    kept = std::move(*made);
    *text = kept.c_str();
    return {};
}

/// The host's array, as a wits_read_ function fills it.
template <class Struct>
class Output {
public:
    Output(Struct* items, std::size_t size, std::size_t capacity, std::size_t* count)
        : items_(items), size_(size), capacity_(capacity), count_(count) {}

    /// Calls `produce()`, which calls add().
    template <class Produce>
    Result<void> fill(Produce produce) {
        if (count_ == nullptr) {
            return detail::invalid("`count` is null");
        }
        if (Result<void> fits = expect_size(size_, oldest_size<Struct>); !fits && has_items()) {
            return fits;
        }
        produce();
        *count_ = added_;
        if (has_items() && added_ > capacity_) {
            return Error::literal(ErrorCode::over_limit,
                                  "the array is too short; `count` has the length that it needs");
        }
        return {};
    }

    /// How many have been added, whether or not they fit.
    std::size_t count() const { return added_; }

    void add(const Struct& item) {
        if (has_items() && added_ < capacity_) {
            copy_to_host(reinterpret_cast<std::byte*>(items_) + added_ * size_, size_, &item,
                         sizeof item);
        }
        ++added_;
    }

private:
    bool has_items() const { return items_ != nullptr; }

    Struct* items_;
    std::size_t size_;
    std::size_t capacity_;
    std::size_t* count_;
    std::size_t added_ = 0;
};

} // namespace wits::c
