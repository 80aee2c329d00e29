#pragma once

#include <wits/wits.hpp>

#include <memory>
#include <vector>

// What the host of the heist and the people in it have in common.

namespace scenes::heist {

/// Something that the thief has come to do. It knows the place from an earlier visit.
struct Job {
    wits::Tag deed;
    wits::EntityId object;
    glm::vec3 spot;
};

struct Plan {
    std::vector<Job> jobs;
    glm::vec3 way_out{0};
};

wits::Result<wits::Archetype> make_guard(const wits::BlackboardLayout& layout,
                                         wits::Key<wits::Route> route);
wits::Result<wits::Archetype> make_thief(const std::shared_ptr<const Plan>& plan);

} // namespace scenes::heist
