#include "support/testing.hpp"

#include <cmath>

using namespace wits;
using namespace testing;

namespace {

bool within_an_ulp(float ours, double exact) {
    return std::abs(static_cast<double>(ours) - exact) <= 1.2e-7 * std::abs(exact) + 1e-13;
}

} // namespace

TEST_CASE("portable functions agree with the standard library", "[core]") {
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const float x = random.uniform(-80, 80);
        const float y = random.uniform(-1, 1) * math::exp(random.uniform(-10, 10));
        const auto wide_x = static_cast<double>(x);
        const auto wide_y = static_cast<double>(y);
        CAPTURE(x, y);
        REQUIRE(within_an_ulp(math::sin(x), std::sin(wide_x)));
        REQUIRE(within_an_ulp(math::cos(x), std::cos(wide_x)));
        REQUIRE(within_an_ulp(math::exp(x), std::exp(wide_x)));
        REQUIRE(within_an_ulp(math::log(std::abs(y)), std::log(std::abs(wide_y))));
        REQUIRE(within_an_ulp(math::atan2(y, x), std::atan2(wide_y, wide_x)));
    }
}

TEST_CASE("portable functions handle the ends of their ranges", "[core]") {
    CHECK(math::sin(0) == 0);
    CHECK(math::cos(0) == 1);
    CHECK(std::abs(math::sin(3e38F)) <= 1);
    CHECK(math::atan2(0, 0) == 0);
    CHECK(math::atan2(0, -1) == math::pi);
    CHECK(math::exp(-infinity) == 0);
    CHECK(math::exp(1000) == infinity);
    CHECK(math::log(0) == -infinity);
    CHECK(math::log(1) == 0);
    for (const float result : {math::sin(infinity), math::exp(not_a_number), math::log(-1),
                               math::atan2(not_a_number, 1)}) {
        CHECK(std::isnan(result));
    }
}

TEST_CASE("the ground plane follows the up axis", "[core]") {
    CHECK(flatten({1, 2, 3}, UpAxis::z) == glm::vec3(1, 2, 0));
    CHECK(flatten({1, 2, 3}, UpAxis::y) == glm::vec3(1, 0, 3));
    CHECK(heading_of({0, 5, 1}, UpAxis::y) == Approx(degrees(90)));
    CHECK(math::distance(from_heading(degrees(90), UpAxis::y), {0, 0, 1}) < 1e-6F);
}

TEST_CASE("random numbers are SplitMix64's published sequence", "[core]") {
    Random random(1234567);
    CHECK(random.next() == 6457827717110365317U);
    CHECK(random.next() == 3203168211198807973U);
    CHECK(random.next() == 9817491932198370423U);
}

TEST_CASE("random numbers are uniform, and streams are unrelated", "[core]") {
    Random first(7, 0);
    Random second(7, 1);
    std::array<int, 16> counts{};
    constexpr int expected = 1000;
    for (int i = 0; i < 16 * expected; ++i) {
        ++counts.at(4 * first.below(4) + static_cast<std::uint32_t>(second.uniform(0, 4)));
    }
    double chi_squared = 0;
    for (const int count : counts) {
        chi_squared += (count - expected) * (count - expected) / double{expected};
    }
    CHECK(chi_squared < 37.7); // p = 0.001 at 15 degrees of freedom.
}
