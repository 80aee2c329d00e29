#pragma once

#include <wits/search/assignment.hpp>

#include "agent/faculties/squad/squad_faculty.hpp"

#include <vector>

namespace wits::detail {

/// Hands out a squad's roles for the highest total suitability. It holds only scratch.
class RoleDealer {
public:
    explicit RoleDealer(std::pmr::memory_resource* memory)
        : places_(memory), utilities_(memory), assignment_(memory) {}

    void deal(Members members);

private:
    void list_places(Members members);

    std::pmr::vector<Tag> places_; ///< Each role, as many times as it may be had.
    std::pmr::vector<float> utilities_;
    Assignment assignment_;
};

} // namespace wits::detail
