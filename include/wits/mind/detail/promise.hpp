#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>

#include <cmath>

namespace wits::detail {

/// A change of a motive that a station announces.
struct Promise {
    Tag motive{};
    float change = 0;

    void fields(Archive& archive) {
        archive(motive, change);
        archive.expect([&] { return std::abs(change) <= 2; });
    }
};

} // namespace wits::detail
