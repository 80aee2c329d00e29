#pragma once

// Position queries, which answer "where should I stand?". A query generates candidates, rules some
// out, and scores the rest with the curves of utility AI.

#include <wits/core/detail/inside.hpp>
#include <wits/core/result.hpp>
#include <wits/decide/curve.hpp>
#include <wits/tactics/situation.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wits {

class AgentContext;
class World;

namespace detail {
struct GeneratorData;
struct QueryData;
struct QueryGround;
struct TestData;
} // namespace detail

/// What a generator puts its points round, or what a test measures from. Where there are several,
/// a test takes the nearest and a generator the first.
enum class Anchor : std::uint8_t {
    self,
    target, ///< The first of the threats.
    threats,
    place, ///< Situation::place.
    allies,
    allies_spots, ///< The spots that allies have chosen, and may still be walking to.
};

/// What a game's own generator or test may read. Valid only during the call.
class QueryContext {
public:
    QueryContext(const detail::QueryGround& ground, const Situation& situation)
        : ground_(ground), situation_(situation) {}

    const Situation& situation() const { return situation_; }

    /// The agent that asks, or null in run_query().
    const AgentContext* agent() const;

    /// Whether nothing in the level blocks the line. It counts against the query's budget.
    bool line_of_sight(glm::vec3 from, glm::vec3 to) const;

private:
    const detail::QueryGround& ground_;
    const Situation& situation_;
};

/// Takes the candidates of a game's own generator.
class CandidateList {
public:
    /// It is moved onto the nearest floor, and left out if there is none within a few steps.
    virtual void add(const Candidate& candidate) = 0;

protected:
    ~CandidateList() = default;
};

/// A source of candidates, from a function in wits::where. It is a cheap value.
class PositionGenerator {
public:
    explicit PositionGenerator(std::shared_ptr<const detail::GeneratorData> data)
        : data_(std::move(data)) {}

private:
    friend struct detail::Insider;
    const std::shared_ptr<const detail::GeneratorData>& contents() const { return data_; }

    std::shared_ptr<const detail::GeneratorData> data_;
};

/// Measures one number for each candidate, from a function in wits::where. It is a cheap value.
class PositionTest {
public:
    explicit PositionTest(std::shared_ptr<const detail::TestData> data) : data_(std::move(data)) {}

    /// The same test, for the choice alone. An agent does not give up its spot because of it later.
    [[nodiscard]] PositionTest only_when_choosing() const;

private:
    friend struct detail::Insider;
    const std::shared_ptr<const detail::TestData>& contents() const { return data_; }

    std::shared_ptr<const detail::TestData> data_;
};

/// How much work a test is. A query takes the cheaper ones first.
enum class TestCost : std::uint8_t { arithmetic, rays, paths };

namespace where {

// Generators. A radius is measured in 3D, and takes in every floor within it.

/// The anchor's own place, and a lattice of points round it. With a `spacing` of 0 there are about
/// 200 on each floor, and they are no closer than a body's width.
PositionGenerator around(Anchor center, float radius, float spacing = 0);

/// Points on a circle, on the anchor's own floor.
PositionGenerator ring(Anchor center, float radius, std::uint32_t count = 24);

/// The spots that find_cover() gives.
PositionGenerator cover_spots(Anchor center, float radius);

/// Those of World::set_spots that have the tag, or all if that is empty.
PositionGenerator marked(std::string_view tag, float radius, Anchor center = Anchor::self);

/// The game's own. All agents share the function, and may call it from several threads at once.
PositionGenerator generator(std::string name,
                            std::function<void(const QueryContext&, CandidateList&)> generate);

// Tests.

/// In a straight line to the nearest. It is 1e12 if there is none.
PositionTest distance(Anchor from);

/// Of the shortest walk from the asker, whatever its floor costs.
PositionTest path_length();

/// 1 if an asker who stands there has a clear line to the eyes of any of them, and otherwise 0.
PositionTest line_of_sight(Anchor to = Anchor::threats);

/// 1 if it can see the target from there by standing up or leaning out, and otherwise 0.
PositionTest line_of_fire();

/// 1 if its head and shoulders are hidden from all threats when it stands, 0.5 if they are only
/// when it crouches, and otherwise 0.
PositionTest cover();

/// In radians: 0 straight ahead of the target, and pi straight behind it.
PositionTest angle_to_facing();

/// How far it lies above the anchor.
PositionTest height(Anchor above = Anchor::target);

/// From 0 for pitch dark to 1.
PositionTest light();

/// 1 at a remembered danger, and falling to 0 at `radius` from the nearest.
PositionTest danger(float radius);

/// How near the walk there comes to a threat.
PositionTest way_past_threats();

/// The share of the walk there that a threat can see, from 0 to 1.
PositionTest way_in_view();

/// The game's own, under the same terms as a generator. A NaN rules the candidate out.
PositionTest test(std::string name,
                  std::function<float(const QueryContext&, const Candidate&)> measure,
                  TestCost cost = TestCost::arithmetic);

} // namespace where

/// The description of a query. A candidate's score is the product of its considerations, and one
/// of 0 is ruled out. So is a spot that somebody else has, or that the asker cannot walk to. Among
/// equal scores the nearest wins.
///
/// It is a cheap value, and any number of threads may read it. A mistake in it is reported by
/// validate(), which an archetype's build and run_query() call.
class PositionQuery {
public:
    explicit PositionQuery(std::string name);

    /// There can be several sources.
    PositionQuery& from(const PositionGenerator& source);

    /// These rule out the candidates beyond a limit.
    PositionQuery& at_least(const PositionTest& test, float limit);
    PositionQuery& at_most(const PositionTest& test, float limit);

    PositionQuery& consider(const PositionTest& test, const Curve& curve = Curve::linear());

    /// A spot with a longer walk counts as unreachable. By default that is three times as far as
    /// the farthest candidate lies, and 16 steps more.
    PositionQuery& longest_walk(float length);

    /// For a position that nobody is to walk to, such as where to throw something. It need not be
    /// reachable or free.
    PositionQuery& anywhere();

    /// From 1 to 65,536, and 1,024 by default. Beyond that, those farthest from their anchor go.
    PositionQuery& most_candidates(std::uint32_t count);

    const std::string& name() const;
    Result<void> validate() const;

private:
    friend struct detail::Insider;
    const detail::QueryData& contents() const { return *data_; }
    detail::QueryData& edit();

    std::shared_ptr<detail::QueryData> data_; ///< Shared with copies until it is changed.
};

/// How one candidate fared.
struct ScoredCandidate {
    Candidate candidate{};
    /// It is 0 if it was ruled out, and empty if it was passed over because it could not win.
    std::optional<float> score{};
    std::optional<std::size_t> ruled_out_by{}; ///< The index of a test.
    /// By test: what it measured, unless it was not taken.
    std::vector<std::optional<float>> inputs{};
};

/// All that a query found.
struct QueryReport {
    std::string name{};
    /// Their names: first the query's own in their order, and then those that every query has.
    std::vector<std::string> tests{};
    std::vector<ScoredCandidate> candidates{};
    std::optional<std::size_t> best{}; ///< Empty if all were ruled out.
    std::size_t work = 0;              ///< To find the best, as Budgets::queries counts it.
};

/// Runs a query to its end, with no agent. With `scores_all`, it goes on to score the candidates
/// that could not win. It is an error if the world has neither a grid nor a navmesh.
Result<QueryReport> run_query(const World& world, const PositionQuery& query,
                              const Situation& situation, bool scores_all = false);

} // namespace wits
