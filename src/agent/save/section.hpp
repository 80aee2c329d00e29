#pragma once

#include <wits/core/result.hpp>

#include "agent/parts.hpp"

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// One Part as a save holds it.
struct Section {
    std::string name;
    std::uint32_t version = 1;
    std::uint64_t shape = 0;
    bool is_minor = false;
    std::vector<std::uint8_t> bytes{};
    bool has_types = true;        ///< False for the bare values of a save of format version 1.
    std::string repeated_field{}; ///< A name that one type listed twice when this was written.

    void fields(Archive& archive) { archive(name, version, shape, is_minor, bytes); }
};

/// Makes one value the contents of a part.
template <class T>
PartContents contents_of(T& value) {
    return {&value, [](void* erased, Archive& archive) { archive(*static_cast<T*>(erased)); }};
}

/// `ids` is shown each id, and may be null.
Section write_section(const Part& part, PartContents contents, IdTranslator* ids = nullptr);

struct ReadOptions {
    IdTranslator* ids = nullptr;
    bool is_trusted = false; ///< Whether this program wrote the bytes, or has checked them before.
    /// Whether named fields that the section lacks are set to their defaults. An object that is new
    /// has those already.
    bool resets_missing_fields = false;
};

/// How the values of a section fitted the fields that read them.
struct ReadOutcome {
    bool is_read = false;   ///< If not, the object may be partly overwritten.
    std::string mismatch{}; ///< Why not. It is empty if `fields` itself has rejected a value.
    bool is_cut = false;    ///< Whether something was cut or converted to fit.
    std::set<std::string> dropped_fields{}; ///< As for LostState::field.
};

ReadOutcome read_section(const Section& section, PartContents contents,
                         const ReadOptions& options = {});

/// An error if the section has a later version than the part.
Result<void> ensure_known_version(const Section& section, const Part& part);

/// Sections in order of name, so that the order in which they were added leaves no trace.
class Sections {
public:
    /// It replaces any other of its name.
    void add(Section section);

    template <class T>
    void add(const Part& part, T& value, IdTranslator* ids = nullptr) {
        add(write_section(part, contents_of(value), ids));
    }

    const Section* find(std::string_view name) const;
    void remove(std::string_view name);
    std::span<const Section> all() const { return sections_; }

    /// For a part that a save must have.
    Result<void> read_contents(const Part& part, PartContents contents, IdTranslator* ids) const;

    template <class T>
    Result<void> read(const Part& part, T& value, IdTranslator* ids = nullptr) const {
        return read_contents(part, contents_of(value), ids);
    }

    static Error unreadable(std::string_view name);

    void fields(Archive& archive);

private:
    std::vector<Section> sections_;
};

} // namespace wits::detail
