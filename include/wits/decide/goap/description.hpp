#pragma once

#include <wits/decide/goap/facts.hpp>

#include <string>
#include <vector>

namespace wits::goap {

/// A planning problem as plain data. It may have 65,535 each of facts, actions and goals.
struct DomainDescription {
    struct Fact {
        std::string name{};
        FactType type = FactType::boolean;
    };

    struct Action {
        std::string name{};
        double cost = 1; ///< From 0 to 1e12.
        std::vector<Condition> needs{};
        std::vector<Effect> effects{};
    };

    struct Goal {
        std::string name{};
        std::vector<Condition> conditions{};
    };

    std::vector<Fact> facts{};
    std::vector<Action> actions{};
    std::vector<Goal> goals{};
};

} // namespace wits::goap
