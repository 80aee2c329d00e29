#pragma once

#include "agent/save/section_reader.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// Reads what a TypedWriter wrote, and never gives a value to a field of another type. The bytes
/// may be anything at all.
///
/// Within a group, positional fields take the unnamed values in order, and all must fit. A named
/// field takes the value of its name wherever that is, and one that does not fit is skipped.
/// Failing that, it takes the next unnamed value if no positional field came before it, since that
/// is a type whose fields have been given names since the save.
class TypedReader final : public SectionReader {
public:
    TypedReader(std::span<const std::uint8_t> bytes, const ReadOptions& options)
        : SectionReader(bytes, options) {}

    bool number(StoredType type, void* value) override;
    bool numbers(StoredType type, void* values, std::size_t count) override;
    bool open(StoredType group, const FieldOwner& owner) override;
    bool open_enum(std::uint32_t identity) override;
    bool close() override;
    bool begin_field(std::string_view name) override;
    bool end_field() override;
    FieldOwner owner_for_defaults() const override;
    bool lacks_names() override;

private:
    struct NamedValue {
        std::string_view name;
        std::size_t offset = 0;
        bool is_taken = false;
    };

    /// A group, or a named field, that is being read.
    struct Scope {
        enum class Kind : std::uint8_t { group, field_by_name, field_by_position };

        Kind kind = Kind::group;
        /// Where a group's values begin. For a field, where its group goes on after it.
        std::size_t offset = 0;
        std::size_t value = 0; ///< For a field by name: its place in its group's `named`.
        FieldOwner owner{};
        bool has_positional = false;
        std::optional<std::vector<NamedValue>> named{}; ///< Listed only once it is needed.
        std::size_t first_free = 0;                     ///< All of `named` before this are taken.
    };

    StoredType type_at(std::size_t offset) const;
    std::optional<std::size_t> end_of_value(std::size_t offset) const;
    std::vector<NamedValue>& named_values();
    void skip_named_values();
    bool expect(StoredType type);
    bool refuse(std::string why);

    std::vector<Scope> scopes_ = std::vector<Scope>(1);
};

} // namespace wits::detail
