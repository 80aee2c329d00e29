#pragma once

#include "io/json.hpp"

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail {

/// The named values of an archetype file. A file writes one as "$name", wherever it could write the
/// value itself, and as $name in an expression.
class Constants {
public:
    /// Reads the root's "constants", and puts their values in place of their names in all the rest.
    /// A file with no constants is left as it is, since a tag may start with a dollar sign too.
    Result<void> fill_in(Json& root);

    /// `reference` has its dollar sign. The answer is null if there is no such constant.
    const Json* use(std::string_view reference);

    /// The message for a reference that use() does not find.
    std::string unknown(std::string_view reference) const;

    /// For those that this file itself defines. One that others build on may define more.
    void warn_of_unused(std::string_view file, std::vector<std::string>& warnings) const;

private:
    struct Constant {
        Json value;
        bool is_used = false;
    };

    Result<void> add(const Json& definition);
    Result<void> replace_in(Json& value);

    std::map<std::string, Constant, std::less<>> by_reference_;
    std::size_t copied_values_ = 0;
};

} // namespace wits::detail
