#pragma once

// What the values of <wits/tactics/query.hpp> hold.

#include <wits/core/tag.hpp>
#include <wits/tactics/query.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace wits::detail {

struct GeneratorData {
    enum class Kind : std::uint8_t { around, ring, cover, marked, remembered, custom };

    std::string name{};
    Kind kind = Kind::custom;
    Anchor center = Anchor::self;
    float radius = 0;
    float spacing = 0;
    std::uint32_t count = 1;
    std::string tag{}; ///< Or the text of the Filter that an agent's generator asks about.
    std::function<void(const QueryContext&, CandidateList&)> generate{};
};

struct TestData {
    enum class Kind : std::uint8_t {
        distance,
        angle,
        height,
        light,
        danger,
        is_free, ///< Every query has this, unless it is for anywhere.
        line_of_sight,
        line_of_fire,
        cover,
        is_by_cover, ///< A query with cover spots has this, since not every wall blocks sight.
        path_length,
        way_past_threats,
        way_in_view,
        custom,
    };

    std::string name{};
    Kind kind = Kind::custom;
    TestCost cost = TestCost::arithmetic;
    Anchor anchor = Anchor::self;
    float radius = 1;
    float unit = 1; ///< What it measures is divided by this, as a file's angles are in degrees.
    bool is_for_choice_alone = false;
    std::function<float(const QueryContext&, const Candidate&)> measure{};

    bool needs_walk() const { return kind >= Kind::path_length && kind <= Kind::way_in_view; }
};

/// A test, and what its measure does to a candidate's score.
struct Criterion {
    std::shared_ptr<const TestData> test;
    float low = -math::largest_input;
    float high = math::largest_input;
    std::optional<Curve> curve{};

    /// From 0 to 1. A NaN gives 0.
    float score_of(float input) const;

    /// No input from this one up scores higher.
    float best_from(float input) const;
};

struct QueryData {
    static constexpr std::size_t most_tests = 32;

    /// Works out what follows from the description, after each change to that.
    void prepare();

    std::string name{};
    std::vector<std::shared_ptr<const GeneratorData>> sources{};
    std::vector<Criterion> given{};
    std::optional<float> longest_walk{};
    std::uint32_t most_candidates = 1024;
    bool is_anywhere = false;

    std::vector<Criterion> criteria{}; ///< The given ones, and then the implied ones.
    std::vector<std::uint8_t> order{}; ///< Of the criteria: the cheapest first.
    std::size_t cheap_count = 0;       ///< How many of those are arithmetic.
    std::uint64_t shape = 0;           ///< A hash of its names, which a save knows it by.
};

} // namespace wits::detail
