#pragma once

#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/hash.hpp>
#include <wits/core/detail/platform.hpp>
#include <wits/core/detail/save_stream.hpp>
#include <wits/core/result.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace wits {

static_assert(std::endian::native == std::endian::little, "wits needs a little-endian machine");

using Bytes = std::pmr::vector<std::byte>;

namespace detail {
class InsideArchive;
struct SnapshotShelf;
} // namespace detail

template <class T>
void write_state(const T& value, Bytes& bytes);

/// Walks over state to write it, read it back or hash it. A type lists its fields once:
///
///     void fields(wits::Archive& archive) {
///         archive.field("health", health);
///         archive.field("target", target);
///     }
///
/// A field is a number, a bool, an enum, a GLM vector, a std::array, vector, string or optional,
/// or a type with its own `fields`. Only listed values are visited, never padding or addresses.
///
/// A save knows an enum by its name, or by what a function `stored_name(Enum)` beside it returns.
/// With a function `last_enumerator(Enum)` beside it, a save with a later value is refused.
class Archive {
public:
    /// Lists a field by name, so that a save still loads after fields were added, removed or
    /// reordered. Returns false if a save is being read and has no value of this name and type.
    /// The field then has its default.
    template <class T>
    bool field(std::string_view name, T& value) {
        if (stream_ == nullptr) {
            visit(value);
            return true;
        }
        return visit_named(name, value);
    }

    /// Lists fields by position. A save loads only into the same types in the same order. Named
    /// fields can be added beside them.
    template <class... Fields>
    void operator()(Fields&... fields) {
        (visit(fields), ...);
    }

    /// True while fields are being overwritten. Otherwise `fields` must change nothing.
    bool is_reading() const { return mode_ == Mode::read; }

    /// True while a save is being read in which this type's fields have no names. A type that has
    /// named them since must then list them by position, as it used to.
    bool lacks_names() const {
        detail::SaveStream* stream = live_stream();
        return stream != nullptr && stream->lacks_names();
    }

    /// Marks what was just read as unusable, which makes read_state() fail.
    void reject() { rejected_ = !is_undoing_; }

    /// Rejects a save unless `holds()`, which is not called for a snapshot or after an
    /// earlier rejection. Returns whether what was read is safe to work with.
    template <class Test>
    bool expect(Test holds) {
        if (is_checking_ && !rejected_ && !holds()) {
            reject();
        }
        return !is_checking_ || !rejected_;
    }

    /// Visits the length of a list, and returns the length that the list must now have.
    std::size_t length(std::size_t current) {
        auto count = static_cast<std::uint32_t>(current);
        visit(count);
        if (is_reading() &&
            count > (stream_ != nullptr ? stream_->bytes_left() : input_.size() - offset_)) {
            reject();
            return 0;
        }
        return count;
    }

    /// Visits one of the host's own ids, which LoadSettings::map_host_id may then replace.
    void host_id(std::uint64_t& id) {
        visit(id);
        if (translator_ != nullptr && id != 0) {
            translator_->host_id(id);
        }
    }

    /// The same by name, as field() does it.
    bool host_id(std::string_view name, std::uint64_t& id) {
        const bool is_there = field(name, id);
        if (is_there && translator_ != nullptr && id != 0) {
            translator_->host_id(id);
        }
        return is_there;
    }

private:
    friend class detail::InsideArchive;

    using StoredType = detail::StoredType;

    enum class Mode : std::uint8_t { write, read, hash, find_ids };

    /// Marks, in a save, that the values which are visited while it lasts belong together.
    class Group {
    public:
        Group(Archive& archive, StoredType type) : archive_(archive) {
            if (detail::SaveStream* stream = archive.live_stream()) {
                archive.require(stream->open(type, {}));
            }
        }

        /// For an enum, or a type with `fields`.
        template <class T>
        Group(Archive& archive, const T* value) : archive_(archive) {
            if (detail::SaveStream* stream = archive.live_stream()) {
                open(*stream, value);
            }
        }

        Group(const Group&) = delete;
        Group& operator=(const Group&) = delete;

        ~Group() {
            if (detail::SaveStream* stream = archive_.live_stream()) {
                archive_.require(stream->close());
            }
        }

    private:
        template <class T>
        void open(detail::SaveStream& stream, [[maybe_unused]] const T* value) {
            if constexpr (std::is_enum_v<T>) {
                archive_.require(stream.open_enum(detail::enum_identity<T>()));
            } else {
                archive_.require(
                    stream.open(detail::record_type<T>, detail::FieldOwner::of(*value)));
            }
        }

        Archive& archive_;
    };

    // In a save. Both are far beyond what inputs of up to 1e12 lead to, and leave room for sums.
    // The square of a coordinate is still finite.
    static constexpr float largest_number = 1e30F;
    static constexpr float largest_coordinate = 1e15F;

    template <class T>
    friend void write_state(const T& value, Bytes& bytes);
    template <class T>
    friend Result<void> read_state(T& value, std::span<const std::byte> bytes);
    template <class T>
    friend std::uint64_t hash_state(const T& value);

    explicit Archive(Mode mode) : mode_(mode) {}

    /// Puts back what write_state() took from a value before a read that failed. It is what the
    /// value held, so it stands even if `fields` would reject it.
    template <class T>
    static void undo_read(T& value, std::span<const std::byte> before) {
        Archive archive(Mode::read);
        archive.input_ = before;
        archive.is_undoing_ = true;
        archive(value);
    }

    /// It is null unless this is a save in which nothing has been rejected.
    detail::SaveStream* live_stream() const { return rejected_ ? nullptr : stream_; }
    void require(bool fits) { rejected_ = rejected_ || !fits; }

    template <class T>
    void visit(T& value) {
        if constexpr (std::is_arithmetic_v<T>) {
            visit_number(value);
        } else if constexpr (std::is_enum_v<T>) {
            const Group group(*this, &value);
            visit_number(value);
        } else if constexpr (requires { value.fields(*this); }) {
            const Group group(*this, std::addressof(value));
            value.fields(*this);
        } else {
            static_assert(std::is_empty_v<T>,
                          "give this type a member `void fields(wits::Archive&)`; "
                          "a pointer cannot be state, so keep an id instead");
            const Group group(*this, StoredType::record);
        }
    }

    template <class T>
    bool visit_named(std::string_view name, T& value) {
        if (rejected_) {
            return false;
        }
        if (stream_->begin_field(name)) {
            // A value of another type may show itself only after some of it has been read.
            Bytes before;
            if (is_reading()) {
                write_state(value, before);
            }
            visit(value);
            if (!stream_->end_field()) {
                return !rejected_;
            }
            rejected_ = false;
            undo_read(value, before);
        }
        detail::assign_default(value, *stream_);
        return false;
    }

    template <class T>
    void visit_number(T& value, StoredType type = detail::number_type<T>()) {
        static_assert(sizeof(T) <= sizeof(std::uint64_t), "long double is not portable");
        if (stream_ == nullptr) {
            transfer(&value, sizeof(T));
        } else if (!rejected_) {
            require(stream_->number(type, &value));
        }
        check_range(value);
    }

    template <class T>
    void visit_numbers(std::span<T> values) {
        if (detail::SaveStream* stream = live_stream()) {
            require(stream->numbers(detail::number_type<T>(), values.data(), values.size()));
        } else if (stream_ == nullptr && !values.empty()) {
            transfer(values.data(), values.size_bytes());
        }
        if (is_checking_) {
            for (T& value : values) {
                check_range(value);
            }
        }
    }

    template <class T>
    void check_range([[maybe_unused]] T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            check_size(value, static_cast<T>(largest_number));
        } else if constexpr (requires { last_enumerator(value); }) {
            if (is_checking_ && value > last_enumerator(value)) {
                value = {};
                reject();
            }
        }
    }

    /// It compares bits, since -ffinite-math-only removes ordinary tests for NaN.
    template <class Real>
    void check_size(Real& value, Real largest) {
        using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
        const Bits magnitude = std::bit_cast<Bits>(value) & (~Bits{0} >> 1U);
        if (bounds_numbers_ && magnitude > std::bit_cast<Bits>(largest)) {
            value = 0;
            reject();
        }
    }

    void visit(bool& value) {
        std::uint8_t byte = value ? 1 : 0;
        visit_number(byte, StoredType::boolean);
        if (is_reading()) {
            value = byte != 0;
        }
    }

    template <class T, glm::qualifier Q>
    void visit(glm::vec<2, T, Q>& value) {
        const Group group(*this, StoredType::vec2);
        (*this)(value.x, value.y);
    }

    template <class T, glm::qualifier Q>
    void visit(glm::vec<3, T, Q>& value) {
        const Group group(*this, StoredType::vec3);
        (*this)(value.x, value.y, value.z);
        if constexpr (std::is_same_v<T, float>) {
            for (int axis = 0; bounds_numbers_ && axis < 3; ++axis) {
                check_size(value[axis], largest_coordinate);
            }
        }
    }

    template <class T, std::size_t N>
    void visit(std::array<T, N>& values) {
        const Group group(*this, StoredType::array);
        visit_all(std::span<T>(values));
    }

    template <class T, class Allocator>
    void visit(std::vector<T, Allocator>& values) {
        const Group group(*this, StoredType::list);
        const std::size_t size = length(values.size());
        if (is_checking_ && !std::is_arithmetic_v<T> && !std::is_enum_v<T>) {
            // An item can be far larger than its bytes, so the list grows only as far as they go.
            values.resize(std::min<std::size_t>(size, values.size()));
            for (std::size_t i = 0; i < size && !rejected_; ++i) {
                values.resize(std::max<std::size_t>(i + 1, values.size()));
                visit(values[i]);
            }
            return;
        }
        if (is_reading()) {
            values.resize(size);
        }
        visit_all(std::span<T>(values));
    }

    void visit(std::string& text) {
        const Group group(*this, StoredType::text);
        const std::size_t size = length(text.size());
        if (is_reading()) {
            text.resize(size);
        }
        visit_all(std::span<char>(text.data(), text.size()));
    }

    template <class T>
    void visit(std::optional<T>& value) {
        const Group group(*this, StoredType::optional);
        bool present = value.has_value();
        visit(present);
        if (is_reading() && present != value.has_value()) {
            value = present ? std::optional<T>(T{}) : std::nullopt;
        }
        if (value.has_value()) {
            visit(*value);
        }
    }

    template <class T>
    void visit_all(std::span<T> values) {
        if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
            visit_numbers(values);
        } else if constexpr (std::is_enum_v<T>) {
            const Group group(*this, values.data());
            visit_numbers(values);
        } else {
            for (T& value : values) {
                visit(value);
            }
        }
    }

    template <class T>
    void copy_bytes(T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        transfer(&value, sizeof(T));
    }

    template <class T>
    void copy_bytes(std::pmr::vector<T>& values) {
        static_assert(std::is_trivially_copyable_v<T>);
        const std::size_t size = length(values.size());
        if (is_reading()) {
            values.resize(size);
        }
        if (size > 0) {
            transfer(values.data(), size * sizeof(T));
        }
    }

    void transfer(void* data, std::size_t size) {
        switch (mode_) {
        case Mode::write: write(data, size); break;
        case Mode::read: read(data, size); break;
        case Mode::hash: hash(static_cast<const std::byte*>(data), size); break;
        case Mode::find_ids: break;
        }
    }

    void write(const void* data, std::size_t size) {
        if (size > output_->size() - offset_) {
            grow(size);
        }
        std::memcpy(output_->data() + offset_, data, size);
        offset_ += size;
    }

    /// The steps are small, since a vector fills what it adds. Its capacity still grows in leaps.
    WITS_NOINLINE void grow(std::size_t size) {
        output_->resize(offset_ + size + std::min<std::size_t>(offset_ / 8, 16'384));
    }

    void read(void* data, std::size_t size) {
        if (rejected_ || size > input_.size() - offset_) {
            reject();
            return;
        }
        std::memcpy(data, input_.data() + offset_, size);
        offset_ += size;
    }

    void hash(const std::byte* data, std::size_t size) {
        for (std::size_t start = 0; start < size; start += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            std::memcpy(&word, data + start, std::min<std::size_t>(sizeof word, size - start));
            hash_ = (hash_ ^ word) * detail::golden_ratio_bits;
            hash_ ^= hash_ >> 29U;
        }
    }

    Mode mode_;
    bool rejected_ = false;
    bool is_checking_ = false;
    bool bounds_numbers_ = false;
    bool is_undoing_ = false;
    std::size_t offset_ = 0;
    std::uint64_t hash_ = detail::golden_ratio_bits;
    Bytes* output_ = nullptr;
    detail::SaveStream* stream_ = nullptr; ///< In a save it takes the place of the bytes.
    detail::IdTranslator* translator_ = nullptr;
    detail::SnapshotShelf* shelf_ = nullptr; ///< Only a snapshot has one.
    std::span<const std::byte> input_;
};

/// Replaces `bytes` with the fields of `value`. A reused buffer that is large enough is kept.
template <class T>
void write_state(const T& value, Bytes& bytes) {
    Archive archive(Archive::Mode::write);
    archive.output_ = &bytes;
    archive(const_cast<T&>(value)); // Only reading changes fields.
    bytes.resize(archive.offset_);
}

/// Overwrites the fields of `value` with what write_state() wrote for the same type.
/// After an error, `value` may be partly overwritten.
template <class T>
[[nodiscard]] Result<void> read_state(T& value, std::span<const std::byte> bytes) {
    Archive archive(Archive::Mode::read);
    archive.input_ = bytes;
    archive(value);
    if (archive.rejected_ || archive.offset_ != bytes.size()) {
        return Error::literal(ErrorCode::bad_data,
                              "the bytes do not match the fields that read them; "
                              "read with the same type and settings that wrote them");
    }
    return {};
}

/// A hash of the fields of `value`: equal for equal state, on every platform.
template <class T>
std::uint64_t hash_state(const T& value) {
    Archive archive(Archive::Mode::hash);
    archive(const_cast<T&>(value));
    return detail::scramble(archive.hash_);
}

} // namespace wits
