#pragma once

#include "trials/site.hpp"

#include <wits/core/random.hpp>

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace trials {

/// Says whether a body can get from one point of a Site to another, by Dijkstra's search over a
/// fine raster of its floors. It shares no code with wits's navigation.
class Oracle {
public:
    /// Who asks. The doors and links are as the Site now has them.
    struct Asker {
        float clearance = 0; ///< From every wall and ledge.
        wits::TagSet tags{};
    };

    explicit Oracle(const Site& site);

    /// Points at most a raster's step apart, apart from on a link. It is empty if there is no way.
    /// Each end may lie `leeway` from the nearest point with enough clearance.
    std::vector<glm::vec3> way(glm::vec3 from, glm::vec3 to, const Asker& asker,
                               float leeway) const;

    /// How far a point on a floor is from all that is not a door.
    float clearance_at(glm::vec3 point) const;

    /// A point on a floor that has this much room, also with every door shut.
    glm::vec3 any_point(float clearance, wits::Random& random) const;

private:
    static constexpr int per_metre = 8;

    struct Node {
        glm::vec3 point{0};
        float clearance = 0; ///< 0 where there is no floor.
        std::array<int, 8> neighbors{};
    };

    void add_nodes();

    /// Each node's clearance, with the doors that are shut to the asker.
    std::vector<float> room_for(const Asker& asker) const;
    std::vector<glm::vec3> search(int start, int goal, const std::vector<float>& room,
                                  float clearance,
                                  const std::vector<std::pair<int, int>>& jumps) const;

    int index_of(int storey, int x, int y) const;
    const Node& node(int index) const { return nodes_[static_cast<std::size_t>(index)]; }
    int node_at(glm::vec3 point) const;

    /// Calls `visit(index, distance)` for the nodes near a barrier that it stops a body on.
    template <class Visit>
    void for_each_near(const Barrier& barrier, const wits::TagSet& tags, Visit visit) const;

    int nearest_with_room(glm::vec3 point, const std::vector<float>& room, float clearance,
                          float leeway) const;

    const Site& site_;
    std::vector<Node> nodes_;
};

float length_of(const std::vector<glm::vec3>& way);

} // namespace trials
