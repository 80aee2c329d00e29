#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(count_from_zero(SearchStatus::searching, SearchStatus::found,
                              SearchStatus::unreachable, SearchStatus::out_of_nodes,
                              SearchStatus::invalid_cost));
static_assert(count_from_zero(Turn::maximizer, Turn::minimizer, Turn::chance));

void use_search_assignment_header() { gives<float>(forbidden); }

void use_assignment() {
    gives<Assignment>(Assignment());
    gives<Assignment>(Assignment(any<std::pmr::memory_resource*>()));
    gives<Result<void>>(any<Assignment>().start(any<const AssignmentProblem>()));
    gives<SearchStatus>(any<Assignment>().advance());
    gives<SearchStatus>(any<Assignment>().advance(any<std::size_t>()));
    gives<SearchStatus>(any<const Assignment>().status());
    gives<std::optional<std::size_t>>(any<const Assignment>().target_of(any<std::size_t>()));
    any<Assignment>().fields(any<Archive>());
}

void check_search_fields() {
    starts_with("SearchSettings", //
                field<std::size_t>(&SearchSettings::max_nodes),
                field<std::pmr::memory_resource*>(&SearchSettings::memory));
    starts_with("MinimaxSettings", //
                field<std::uint32_t>(&MinimaxSettings::max_depth),
                field<std::size_t>(&MinimaxSettings::max_nodes),
                field<std::pmr::memory_resource*>(&MinimaxSettings::memory));
    starts_with("AssignmentProblem", //
                field<std::size_t>(&AssignmentProblem::squads),
                field<std::size_t>(&AssignmentProblem::targets),
                field<std::span<const float>>(&AssignmentProblem::utilities),
                field<bool>(&AssignmentProblem::allow_idle));
}

} // namespace v0_1
