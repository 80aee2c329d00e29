#include "fuzz/target.hpp"

#include <wits/decide/goap/search.hpp>
#include <wits/io/goap_file.hpp>

/// A problem that is read must also be safe to search.
void fuzz(std::string_view input) {
    using namespace wits;
    const Result<GoapProblem> problem = parse_goap(input);
    if (is_accepted(problem)) {
        goap::Search search(problem->domain);
        search.start({.facts = problem->start});
        search.advance(50);
    }
}
