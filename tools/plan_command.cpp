#include "plan_command.hpp"

#include "archetype_loading.hpp"
#include "io/json_writer.hpp"
#include "program.hpp"

#include <wits/decide/goap/search.hpp>
#include <wits/io/goap_file.hpp>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <new>

namespace tool {
namespace {

using namespace wits;
using Actions = std::vector<goap::DomainDescription::Action>;

const char* status_of(const goap::Search& search) {
    if (search.status() == SearchStatus::found) {
        return search.plan().empty() ? "already_met" : "found";
    }
    return search.status() == SearchStatus::unreachable ? "impossible" : "out_of_budget";
}

void print_json(const goap::Search& search, const Actions& actions) {
    std::vector<std::string> steps;
    for (const std::uint32_t action : search.plan()) {
        steps.push_back(actions[action].name);
    }
    // Fifteen digits hide the rounding in a sum such as 0.1 + 0.2.
    const detail::OrderedJson cost = detail::json_value(fmt::format("{:.15g}", search.cost()));
    fmt::print("{}\n", detail::json_line(
                           {{"status", status_of(search)}, {"cost", cost}, {"steps", steps}}));
}

void print_text(const goap::Search& search, const Actions& actions, std::size_t budget) {
    const std::size_t count = search.plan().size();
    if (search.status() == SearchStatus::unreachable) {
        fmt::print("There is no plan. It cannot meet {}\n", fmt::join(search.unmet(), " and "));
    } else if (search.status() != SearchStatus::found) {
        fmt::print("No plan was found within {} states. Raise --budget.\n", budget);
    } else if (count == 0) {
        fmt::print("The goal is already met.\n");
    } else {
        for (std::size_t i = 0; i < count; ++i) {
            const auto& action = actions[search.plan()[i]];
            fmt::print("{:>3}. {} ({:.15g})\n", i + 1, action.name, action.cost);
        }
        fmt::print("{} step{}, cost {:.15g}\n", count, count == 1 ? "" : "s", search.cost());
    }
}

} // namespace

int run_plan(const PlanArguments& arguments) {
    const Result<GoapProblem> problem = load_goap(arguments.file);
    if (!problem) {
        return program::fail("wits", problem.error().message());
    }
    for (const std::string& warning : problem->warnings) {
        print_warning(warning);
    }
    try {
        goap::Search search(problem->domain, {.max_nodes = arguments.budget});
        search.start({.facts = problem->start});
        search.advance();
        if (arguments.json) {
            print_json(search, problem->domain.description().actions);
        } else {
            print_text(search, problem->domain.description().actions, arguments.budget);
        }
    } catch (const std::bad_alloc&) {
        return program::fail("wits", "there is no memory for that many states; lower --budget");
    }
    return 0;
}

} // namespace tool
