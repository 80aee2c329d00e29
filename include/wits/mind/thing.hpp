#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>
#include <wits/decide/target.hpp>
#include <wits/mind/detail/promise.hpp>

#include <glm/vec3.hpp>

#include <span>

namespace wits::mind {

/// All that a mind is told of something that its owner remembers.
struct Thing {
    Target id{};
    TagSet tags{};
    glm::vec3 offset{0}; ///< From the owner. Its length is paid for by Settings::travel_cost.
    float cost = 0;      ///< Any further cost of getting at it, as a reward.
    bool is_self = false;
    /// How much longer than `offset` the walk is known to be. With infinity, the thing is left out.
    float detour = 0;

    /// @private An agent lists a station once more for each behavior that it offers.
    struct Offered {
        Tag behavior{};
        std::span<const detail::Promise> promises{}; ///< Valid for one decision.
        float wait = 0; ///< As the distance that the agent could walk in that time.
    } offered{};

    void fields(Archive& archive) {
        archive(id, tags, offset, cost, is_self);
        archive.field("detour", detour);
    }
};

/// Takes the things, one at a time.
class ThingList {
public:
    virtual void add(const Thing& thing) = 0;

protected:
    ~ThingList() = default;
};

} // namespace wits::mind
