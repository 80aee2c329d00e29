#pragma once

// Lets fmt print wits's types. No other header includes fmt.

#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/explanation.hpp>
#include <wits/decide/status.hpp>
#include <wits/nav/grid.hpp>

#include <fmt/format.h>

#include <string>

namespace wits::detail {

inline std::string text_of(const Error& error) { return error.message(); }
inline std::string text_of(EntityId id) { return fmt::format("#{}.{}", id.index, id.generation); }
inline std::string text_of(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }
inline std::string text_of(TaskStatus status) { return to_string(status); }
inline std::string text_of(ExitReason reason) { return to_string(reason); }
inline std::string text_of(const Explanation& explanation) { return to_string(explanation); }

/// Takes the format options of a string.
struct TextFormatter : fmt::formatter<fmt::string_view> {
    template <class T, class Context>
    auto format(const T& value, Context& context) const {
        return fmt::formatter<fmt::string_view>::format(text_of(value), context);
    }
};

} // namespace wits::detail

template <>
struct fmt::formatter<wits::Error> : wits::detail::TextFormatter {};
template <>
struct fmt::formatter<wits::EntityId> : wits::detail::TextFormatter {};
template <>
struct fmt::formatter<wits::Cell> : wits::detail::TextFormatter {};
template <>
struct fmt::formatter<wits::TaskStatus> : wits::detail::TextFormatter {};
template <>
struct fmt::formatter<wits::ExitReason> : wits::detail::TextFormatter {};
template <>
struct fmt::formatter<wits::Explanation> : wits::detail::TextFormatter {};
