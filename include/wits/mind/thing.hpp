#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/target.hpp>

#include <glm/vec3.hpp>

namespace wits::mind {

/// All that a mind is told of something that its owner remembers.
struct Thing {
    Target id{};
    TagSet tags{};
    glm::vec3 offset{0}; ///< From the owner. Its length is paid for by Settings::travel_cost.
    float cost = 0;      ///< Any further cost of getting at it, as a reward.
    bool is_self = false;

    void fields(Archive& archive) { archive(id, tags, offset, cost, is_self); }
};

/// Takes the things, one at a time.
class ThingList {
public:
    virtual void add(const Thing& thing) = 0;

protected:
    ~ThingList() = default;
};

} // namespace wits::mind
