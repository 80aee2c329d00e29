#pragma once

#include <wits/core/result.hpp>
#include <wits/decide/goap/domain.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The reader for planning problems in JSON. It is in the target wits::io, and takes UTF-8, or
// UTF-16 with its byte order mark. Comments are allowed.
// An error reads "name:line: path in the document: what is wrong".

namespace wits {

/// What goap::Search needs.
struct GoapProblem {
    goap::Domain domain;             ///< It has one goal.
    std::vector<std::int32_t> start; ///< One value a fact.
    std::vector<std::string> warnings;

    /// Why there can be no plan, if that shows without a search.
    std::string hopeless{};
};

/// `name` is for error messages.
Result<GoapProblem> parse_goap(std::string_view contents, std::string_view name = "problem");

/// `path` is UTF-8.
Result<GoapProblem> load_goap(const std::string& path);

} // namespace wits
