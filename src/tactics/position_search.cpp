#include "tactics/position_search.hpp"

#include "tactics/measures.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace wits {
namespace detail {
namespace {

/// The input of a test that needs a walk, where there is none. It is beyond every limit.
constexpr float no_walk = std::numeric_limits<float>::infinity();

} // namespace

Situation situation_in(std::pmr::memory_resource* memory) {
    return {.threats = std::pmr::vector<Threat>(memory),
            .allies = std::pmr::vector<glm::vec3>(memory),
            .taken = std::pmr::vector<TakenSpot>(memory),
            .dangers = std::pmr::vector<glm::vec3>(memory)};
}

PositionSearch::PositionSearch(std::pmr::memory_resource* memory)
    : situation_(situation_in(memory)), entries_(memory), inputs_(memory), walks_(memory),
      contenders_(memory) {}

bool PositionSearch::advance(const QueryGround& ground, const QueryData& query) {
    return generate(ground, query) && take_cheap_tests(ground, query) && find_best(ground, query);
}

bool PositionSearch::generate(const QueryGround& ground, const QueryData& query) {
    const auto add = [&](const Generated& spot) {
        if (entries_.size() >= 2 * std::size_t{query.most_candidates}) {
            cut_to(query.most_candidates);
        }
        entries_.push_back(
            {spot, math::distance(spot.candidate.position, situation_.body.position)});
    };
    while (source_ < query.sources.size()) {
        if (!ground.work.has_left()) {
            return false;
        }
        if (!generate_slice(ground, situation_, *query.sources[source_], slice_++, add)) {
            slice_ = 0;
            if (++source_ == query.sources.size()) {
                begin_tests(ground, query);
            }
        }
    }
    return true;
}

/// Those nearest to their anchors stay, in their order. Among equals the earlier ones do.
void PositionSearch::cut_to(std::size_t count) {
    if (entries_.size() <= count) {
        return;
    }
    contenders_.resize(entries_.size());
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
        contenders_[i] = i;
    }
    const auto end = contenders_.begin() + static_cast<std::ptrdiff_t>(count);
    std::nth_element(contenders_.begin(), end, contenders_.end(), [&](auto a, auto b) {
        return std::tie(entries_[a].spot.from_anchor, a) <
               std::tie(entries_[b].spot.from_anchor, b);
    });
    std::sort(contenders_.begin(), end);
    for (std::size_t i = 0; i < count; ++i) {
        entries_[i] = entries_[contenders_[i]];
    }
    dropped_ += static_cast<std::uint32_t>(entries_.size() - count);
    entries_.resize(count);
}

void PositionSearch::begin_tests(const QueryGround& ground, const QueryData& query) {
    cut_to(query.most_candidates);
    inputs_.assign(entries_.size() * query.criteria.size(), 0);
    float farthest = 0;
    bool goes_by_cells = ground.space.has_only_cells();
    inside(ground.world)
        .level()
        .for_each_link([&](const OffMeshLink& /*link*/, const AccessRule& /*rule*/) {
            goes_by_cells = false;
        });
    for (Entry& entry : entries_) {
        farthest = std::max(farthest, entry.distance);
        entry.least_walk = goes_by_cells ? ground.space.least_length(situation_.body.position,
                                                                     entry.spot.candidate.position)
                                         : entry.distance;
    }
    longest_walk_ = query.longest_walk.value_or(
        std::min(3 * farthest + 16 * ground.step(), math::largest_input));
}

bool PositionSearch::take_cheap_tests(const QueryGround& ground, const QueryData& query) {
    for (; prepared_ < entries_.size(); ++prepared_) {
        if (!ground.work.has_left()) {
            return false;
        }
        Entry& entry = entries_[prepared_];
        while (entry.taken < query.cheap_count && entry.score > 0) {
            take_next_test(ground, query, prepared_);
        }
        update_bound(query, entry);
        ground.work.used += 1 + situation_.taken.size() / 32;
    }
    return true;
}

void PositionSearch::update_bound(const QueryData& query, Entry& entry) {
    entry.bound = entry.score;
    for (std::size_t i = entry.taken; i < query.order.size() && entry.bound > 0; ++i) {
        const Criterion& criterion = query.criteria[query.order[i]];
        if (criterion.test->kind == TestData::Kind::path_length) {
            entry.bound *= criterion.best_from(entry.least_walk);
        }
    }
}

bool PositionSearch::take_next_test(const QueryGround& ground, const QueryData& query,
                                    std::uint32_t index) {
    Entry& entry = entries_[index];
    const std::size_t which = query.order[entry.taken];
    const Criterion& criterion = query.criteria[which];
    float input = no_walk;
    if (!criterion.test->needs_walk()) {
        input = measure_place(ground, situation_, *criterion.test, entry.spot);
    } else {
        if (const Place start =
                walks_.has_started() ? Place{} : ground.place_near(situation_.body.position)) {
            walks_.start(ground, start, longest_walk_);
        }
        const glm::vec3 position = entry.spot.candidate.position;
        const Place goal{ground.measures.has_heights ? position : flatten(position, ground.up()),
                         entry.spot.area};
        WalkLengths::Answer answer{true};
        if (walks_.has_started()) {
            answer = criterion.test->kind == TestData::Kind::path_length
                         ? walks_.measure(ground, goal, longest_walk_)
                         : walks_.find(ground, goal, longest_walk_);
        }
        if (!answer.is_known) {
            return false;
        }
        if (answer.way) {
            input =
                measure_way(ground, situation_, *criterion.test, walks_, *answer.way, goal.point);
        }
        // The walk starts on the floor, which may be a little nearer than the body is.
        if (criterion.test->kind == TestData::Kind::path_length) {
            input = std::max(input, entry.least_walk);
        }
    }
    inputs_[index * query.criteria.size() + which] = input;
    entry.score *= criterion.score_of(input);
    ++entry.taken;
    return true;
}

bool PositionSearch::ranks_below(std::uint32_t a, std::uint32_t b) const {
    return std::tie(entries_[a].bound, entries_[b].distance, b) <
           std::tie(entries_[b].bound, entries_[a].distance, a);
}

bool PositionSearch::find_best(const QueryGround& ground, const QueryData& query) {
    contenders_.clear();
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
        if (entries_[i].bound > 0) {
            contenders_.push_back(i);
        }
    }
    const auto is_below = [&](std::uint32_t a, std::uint32_t b) { return ranks_below(a, b); };
    std::make_heap(contenders_.begin(), contenders_.end(), is_below);
    while (!contenders_.empty()) {
        const std::uint32_t first = contenders_.front();
        Entry& entry = entries_[first];
        if (entry.taken >= query.order.size()) {
            best_ = first;
            break;
        }
        if (!ground.work.has_left()) {
            return false;
        }
        std::pop_heap(contenders_.begin(), contenders_.end(), is_below);
        if (!take_next_test(ground, query, first)) {
            return false;
        }
        update_bound(query, entry);
        if (entry.bound > 0) {
            std::push_heap(contenders_.begin(), contenders_.end(), is_below);
        } else {
            contenders_.pop_back();
        }
    }
    return true;
}

void PositionSearch::score_all(const QueryGround& ground, const QueryData& query) {
    WorkMeter unlimited_work;
    const QueryGround free_ground{ground.world, ground.space, ground.traveler, unlimited_work,
                                  ground.agent};
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
        while (entries_[i].taken < query.order.size() && entries_[i].score > 0) {
            take_next_test(free_ground, query, i);
        }
    }
    walks_.clear();
}

QueryReport PositionSearch::report(const QueryData& query) const {
    QueryReport made{.name = query.name, .best = best_};
    for (const Criterion& criterion : query.criteria) {
        made.tests.push_back(criterion.test->name);
    }
    made.candidates.reserve(entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        ScoredCandidate& scored =
            made.candidates.emplace_back(ScoredCandidate{entry.spot.candidate});
        scored.inputs.resize(query.criteria.size());
        for (const std::size_t which : std::span(query.order).first(entry.taken)) {
            scored.inputs[which] = inputs_[i * query.criteria.size() + which];
            scored.ruled_out_by = entry.score > 0 ? std::nullopt : std::optional(which);
        }
        if (entry.taken == query.order.size() || scored.ruled_out_by) {
            scored.score = entry.score;
        }
    }
    return made;
}

bool PositionSearch::fits(const QueryData& query) const {
    if (source_ < query.sources.size()) {
        return prepared_ == 0;
    }
    return inputs_.size() == entries_.size() * query.criteria.size() &&
           std::all_of(entries_.begin(), entries_.end(),
                       [&](const Entry& entry) { return entry.taken <= query.order.size(); });
}

/// A search that has ended is never stored.
void PositionSearch::fields(Archive& archive) {
    archive(situation_, source_, slice_, dropped_, prepared_, longest_walk_, entries_, walks_);
    inside(archive).unbounded(inputs_);
    archive.expect([&] { return static_cast<bool>(validate(situation_.body)); });
}

} // namespace detail

Result<QueryReport> run_query(const World& world, const PositionQuery& query,
                              const Situation& situation, bool scores_all) {
    using namespace detail;
    if (auto valid = query.validate(); !valid) {
        return valid.error();
    }
    const Result<const WalkableSpace*> space = space_for_queries(world, situation.body);
    if (!space) {
        return space.error();
    }
    bool is_valid = math::is_share(situation.crouch) && math::is_valid(situation.eye_height);
    for (const Anchor anchor :
         {Anchor::threats, Anchor::place, Anchor::allies, Anchor::allies_spots}) {
        for_each_anchor(situation, anchor,
                        [&](glm::vec3 point) { is_valid &= math::is_valid(point); });
    }
    if (!is_valid) {
        return invalid("a situation's positions cannot be NaN, infinite or beyond 1e12, and its "
                       "crouch must be from 0 to 1");
    }
    WorkMeter work;
    const QueryGround ground{world, **space, {situation.body.radius, &situation.body.tags}, work};
    PositionSearch search(std::pmr::get_default_resource());
    search.situation() = situation;
    search.advance(ground, inside(query));
    if (scores_all) {
        search.score_all(ground, inside(query));
    }
    QueryReport report = search.report(inside(query));
    report.work = work.used;
    return report;
}

} // namespace wits
