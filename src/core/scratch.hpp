#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace wits::detail {

/// Room on the stack that is not cleared first, which would cost more than using it does.
template <class T, std::size_t Size>
class Scratch {
public:
    T& operator[](std::size_t i) { return reinterpret_cast<T*>(bytes_.data())[i]; }
    std::span<T> first(std::size_t count) { return {&(*this)[0], count}; }

private:
    alignas(T) std::array<std::byte, sizeof(T) * Size> bytes_;
};

} // namespace wits::detail
