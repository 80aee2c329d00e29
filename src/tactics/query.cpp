// The description of a query.

#include "tactics/query_data.hpp"

#include <wits/core/archive.hpp>
#include <wits/core/detail/quoted_name.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

namespace wits {
namespace {

using detail::Criterion;
using detail::GeneratorData;
using detail::inside;
using detail::TestData;
using TestKind = TestData::Kind;

std::string named_for(const char* name, Anchor anchor) {
    constexpr std::array names{"self", "target", "threats", "place", "allies", "allies_spots"};
    const auto index = static_cast<std::size_t>(anchor);
    return std::string(name) + "(" + (index < names.size() ? names[index] : "?") + ")";
}

PositionGenerator generator_of(GeneratorData data) {
    return PositionGenerator(std::make_shared<const GeneratorData>(std::move(data)));
}

PositionTest test_of(TestData data) {
    return PositionTest(std::make_shared<const TestData>(std::move(data)));
}

Criterion required(const char* name, TestKind kind, TestCost cost) {
    return {inside(test_of({name, kind, cost})), 1};
}

Result<void> validate_source(const GeneratorData& source) {
    if (source.kind == GeneratorData::Kind::custom) {
        return source.generate ? Result<void>() : detail::invalid("it has no function");
    }
    if (!math::is_positive(source.radius) || !math::is_non_negative(source.spacing)) {
        return detail::invalid("radius must be above zero, and spacing cannot be negative or NaN");
    }
    return source.count >= 1 && source.count <= 4096
               ? Result<void>()
               : detail::invalid("count must be from 1 to 4096");
}

Result<void> validate_criterion(const Criterion& criterion) {
    if (criterion.test->kind == TestKind::custom && !criterion.test->measure) {
        return detail::invalid("it has no function");
    }
    if (!math::is_positive(criterion.test->radius)) {
        return detail::invalid("radius must be a number above zero");
    }
    if (!math::is_valid(criterion.low) || !math::is_valid(criterion.high)) {
        return detail::invalid("a limit cannot be NaN, infinite or beyond 1e12");
    }
    return criterion.curve ? criterion.curve->validate() : Result<void>();
}

} // namespace

float Criterion::score_of(float input) const {
    const bool is_within_limits = input >= low && input <= high; // No NaN is.
    if (!is_within_limits) {
        return 0;
    }
    const float score = curve ? (*curve)(input) : 1;
    return score > 0 ? std::min(score, 1.0F) : 0;
}

float Criterion::best_from(float input) const {
    if (input > high) {
        return 0;
    }
    return curve ? std::clamp(curve->highest_from(input), 0.0F, 1.0F) : 1;
}

void detail::QueryData::prepare() {
    criteria = given;
    const auto is_cover = [](const auto& each) { return each->kind == GeneratorData::Kind::cover; };
    if (std::any_of(sources.begin(), sources.end(), is_cover)) {
        criteria.push_back(required("by_cover", TestKind::is_by_cover, TestCost::rays));
    }
    if (!is_anywhere) {
        criteria.push_back(required("free", TestKind::is_free, TestCost::arithmetic));
        const auto walks = [](const Criterion& each) { return each.test->needs_walk(); };
        if (std::none_of(given.begin(), given.end(), walks)) {
            criteria.push_back({inside(where::path_length())});
        }
    }
    order.resize(std::min(criteria.size(), most_tests + 3));
    std::iota(order.begin(), order.end(), std::uint8_t{0});
    // Within one cost, a limit goes before a curve, since only that spares the later tests for
    // sure.
    const auto rank = [&](std::uint8_t index) {
        const Criterion& each = criteria[index];
        return std::tuple(each.test->cost, each.test->kind == TestKind::way_in_view,
                          each.curve.has_value(), index);
    };
    std::sort(order.begin(), order.end(),
              [&](std::uint8_t a, std::uint8_t b) { return rank(a) < rank(b); });
    cheap_count = static_cast<std::size_t>(std::count_if(order.begin(), order.end(), [&](auto i) {
        return criteria[i].test->cost == TestCost::arithmetic;
    }));
    std::string names = name;
    for (const auto& source : sources) {
        names += " " + source->name;
    }
    for (const Criterion& each : criteria) {
        names += (each.curve ? " ~" : " !") + each.test->name;
    }
    shape = hash_state(names);
}

PositionTest PositionTest::only_when_choosing() const {
    TestData changed = *data_;
    changed.is_for_choice_alone = true;
    return test_of(std::move(changed));
}

PositionGenerator where::around(Anchor center, float radius, float spacing) {
    return generator_of(
        {named_for("around", center), GeneratorData::Kind::around, center, radius, spacing});
}

PositionGenerator where::ring(Anchor center, float radius, std::uint32_t count) {
    return generator_of(
        {named_for("ring", center), GeneratorData::Kind::ring, center, radius, 0, count});
}

PositionGenerator where::cover_spots(Anchor center, float radius) {
    return generator_of(
        {named_for("cover_spots", center), GeneratorData::Kind::cover, center, radius});
}

PositionGenerator where::marked(std::string_view tag, float radius, Anchor center) {
    return generator_of({.name = "marked(" + std::string(tag) + ")",
                         .kind = GeneratorData::Kind::marked,
                         .center = center,
                         .radius = radius,
                         .tag = std::string(tag)});
}

PositionGenerator
where::generator(std::string name,
                 std::function<void(const QueryContext&, CandidateList&)> generate) {
    return generator_of({.name = std::move(name), .generate = std::move(generate)});
}

PositionTest where::distance(Anchor from) {
    return test_of({named_for("distance", from), TestKind::distance, TestCost::arithmetic, from});
}

PositionTest where::path_length() {
    return test_of({"path_length", TestKind::path_length, TestCost::paths});
}

PositionTest where::line_of_sight(Anchor to) {
    return test_of({named_for("line_of_sight", to), TestKind::line_of_sight, TestCost::rays, to});
}

PositionTest where::line_of_fire() {
    return test_of({"line_of_fire", TestKind::line_of_fire, TestCost::rays});
}

PositionTest where::cover() { return test_of({"cover", TestKind::cover, TestCost::rays}); }
PositionTest where::angle_to_facing() { return test_of({"angle_to_facing", TestKind::angle}); }

PositionTest where::height(Anchor above) {
    return test_of({named_for("height", above), TestKind::height, TestCost::arithmetic, above});
}

PositionTest where::light() { return test_of({"light", TestKind::light}); }

PositionTest where::danger(float radius) {
    return test_of({.name = "danger", .kind = TestKind::danger, .radius = radius});
}

PositionTest where::way_past_threats() {
    return test_of({"way_past_threats", TestKind::way_past_threats, TestCost::paths});
}

PositionTest where::way_in_view() {
    return test_of({"way_in_view", TestKind::way_in_view, TestCost::paths});
}

PositionTest where::test(std::string name,
                         std::function<float(const QueryContext&, const Candidate&)> measure,
                         TestCost cost) {
    return test_of({.name = std::move(name), .cost = cost, .measure = std::move(measure)});
}

PositionQuery::PositionQuery(std::string name) : data_(std::make_shared<detail::QueryData>()) {
    data_->name = std::move(name);
    data_->prepare();
}

detail::QueryData& PositionQuery::edit() {
    if (data_.use_count() != 1) {
        data_ = std::make_shared<detail::QueryData>(*data_);
    }
    return *data_;
}

PositionQuery& PositionQuery::from(const PositionGenerator& source) {
    edit().sources.push_back(inside(source));
    data_->prepare();
    return *this;
}

PositionQuery& PositionQuery::at_least(const PositionTest& test, float limit) {
    edit().given.push_back({.test = inside(test), .low = limit});
    data_->prepare();
    return *this;
}

PositionQuery& PositionQuery::at_most(const PositionTest& test, float limit) {
    edit().given.push_back({.test = inside(test), .high = limit});
    data_->prepare();
    return *this;
}

PositionQuery& PositionQuery::consider(const PositionTest& test, const Curve& curve) {
    edit().given.push_back({.test = inside(test), .curve = curve});
    data_->prepare();
    return *this;
}

PositionQuery& PositionQuery::longest_walk(float length) {
    edit().longest_walk = length;
    return *this;
}

PositionQuery& PositionQuery::anywhere() {
    edit().is_anywhere = true;
    data_->prepare();
    return *this;
}

PositionQuery& PositionQuery::most_candidates(std::uint32_t count) {
    edit().most_candidates = count;
    return *this;
}

const std::string& PositionQuery::name() const { return data_->name; }

Result<void> PositionQuery::validate() const {
    Result<void> valid;
    if (data_->sources.empty()) {
        valid = detail::invalid("it needs a source of candidates, such as cover_spots");
    } else if (data_->given.size() > detail::QueryData::most_tests) {
        valid = detail::invalid("it may have at most 32 tests");
    } else if (!math::is_positive(data_->longest_walk.value_or(1))) {
        valid = detail::invalid("longest_walk must be a number above zero");
    } else if (data_->most_candidates < 1 || data_->most_candidates > 65'536) {
        valid = detail::invalid("most_candidates must be from 1 to 65536");
    }
    for (const auto& source : data_->sources) {
        if (const Result<void> own = validate_source(*source); valid && !own) {
            valid = own.error().within(source->name);
        }
    }
    for (const Criterion& criterion : data_->given) {
        if (const Result<void> own = validate_criterion(criterion); valid && !own) {
            valid = own.error().within(criterion.test->name);
        }
    }
    return valid ? valid : valid.error().within("query " + detail::quoted_name(name()));
}

} // namespace wits
