#pragma once

#include <wits/core/assert.hpp>
#include <wits/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Each target defines this. It reports a finding with WITS_ASSERT.
void fuzz(std::string_view input);

// libFuzzer fixes the name, and each program includes this header once.
// NOLINTNEXTLINE(readability-identifier-naming, misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}

/// Whether a reader took its input. If not, it must say why.
template <class T>
bool is_accepted(const wits::Result<T>& result) {
    WITS_ASSERT(result || !std::string_view(result.error().message()).empty(),
                "an error has no message");
    return static_cast<bool>(result);
}
