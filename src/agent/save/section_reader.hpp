#pragma once

#include <wits/core/detail/save_stream.hpp>

#include "agent/save/section.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// What the readers of both format versions share: a place in the bytes, the groups and named
/// fields that are open there, and the outcome.
class SectionReader : public SaveStream {
public:
    SectionReader(const SectionReader&) = delete;
    SectionReader& operator=(const SectionReader&) = delete;

    std::size_t bytes_left() const final { return bytes_.size() - offset_; }
    void note_cut() final { outcome_.is_cut = true; }
    FieldOwner owner_for_default(const void* member, bool is_plain) const final;

    ReadOutcome finish(bool is_rejected);

protected:
    struct NamedValue {
        std::string_view name;
        std::size_t offset = 0;
        bool is_taken = false;
    };

    /// A group, or a named field, that is being read.
    struct Scope {
        StoredType type = StoredType::record; ///< `name` for a field.
        /// Where a group's values begin. For a field, where its group goes on after it.
        std::size_t offset = 0;
        FieldOwner owner{};
        std::size_t value = 0;         ///< For a field: its place in its group's `named`.
        bool lists_names = false;      ///< Whether `fields` has asked for a named field,
        bool lists_positional = false; ///< and for a positional one or whether names are lacking.
        bool is_indexed = false;       ///< Whether `named` is filled, which few groups need.
        std::vector<NamedValue> named{};
    };

    SectionReader(std::span<const std::uint8_t> bytes, const ReadOptions& options)
        : bytes_(bytes), resets_missing_fields_(options.resets_missing_fields) {}
    ~SectionReader() = default;

    /// False if the bytes run out.
    bool take(void* data, std::size_t size);

    /// The names of the open fields and then `name`, joined by dots.
    std::string path_to(std::string_view name) const;

    /// Notes why the save does not fit, and returns false.
    bool refuse(const std::string& why);

    /// For a type that has only named fields now, and was saved with none.
    bool refuse_unnamed();

    std::span<const std::uint8_t> bytes_;
    std::size_t offset_ = 0;
    std::vector<Scope> scopes_ = std::vector<Scope>(1); ///< The innermost is last.
    ReadOutcome outcome_;

private:
    bool resets_missing_fields_;
};

} // namespace wits::detail
