#pragma once

#include "agent/save/section_reader.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace wits::detail {

/// Reads what a TypedWriter wrote, and never gives a value to a field of another type. The bytes
/// may be anything at all.
///
/// Within a group, positional fields take the unnamed values in order, and all must fit. A named
/// field takes the value of its name wherever that is, and a value that does not fit it is skipped.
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
    bool lacks_names() override;

private:
    StoredType type_at(std::size_t offset) const;
    std::optional<std::size_t> end_of_value(std::size_t offset) const;
    std::vector<NamedValue>& named_values();
    void skip_named_values();
    bool expect(StoredType type);
};

} // namespace wits::detail
