#pragma once

#include "core/function_ref.hpp"
#include "tactics/query_ground.hpp"

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <tuple>
#include <vector>

namespace wits::detail {

/// The lengths of the walks from one start to any number of goals. All goals share one search,
/// which grows only as far as they need, can pause under a budget, and runs on any thread.
///
/// On a grid it is A*, and is aimed anew at each goal. That is sound, since a closed cell has its
/// shortest walk whatever the search was aimed at. On a navmesh it is Dijkstra's search over the
/// gates between polygons, and a walk is pulled taut before it is measured.
class WalkLengths {
public:
    /// A walk that would need more counts as too long.
    static constexpr std::size_t most_nodes = 65'536;

    struct Way {
        float length = 0;
        std::uint32_t last_node = 0;
    };

    /// The answer of find().
    struct Answer {
        bool is_known = false; ///< Otherwise the budget has run out, and it must be asked again.
        std::optional<Way> way{};
    };

    explicit WalkLengths(std::pmr::memory_resource* memory)
        : nodes_(memory), links_(memory), table_(memory), open_(memory) {}

    bool has_started() const { return !nodes_.empty(); }
    glm::vec3 origin() const { return nodes_.front().point; }
    float range() const { return range_; }

    /// No later goal may have a longer walk than `range`.
    void start(const QueryGround& ground, const Place& from, float range);

    /// Forgets all, and gives back its memory.
    void clear();

    Answer find(const QueryGround& ground, const Place& goal, float most);

    /// The same for one who needs only the length, and will not trace the way. On a grid that often
    /// takes no search.
    Answer measure(const QueryGround& ground, const Place& goal, float most);

    /// Visits the corners of a way, from its goal back to the start.
    void trace(const QueryGround& ground, const Way& way, glm::vec3 goal,
               FunctionRef<void(glm::vec3)> visit) const;

    void fields(Archive& archive);

private:
    static constexpr std::uint32_t no_node = UINT32_MAX;

    /// The last bend of a taut walk on a navmesh, and the two corners that bound the view from it
    /// through the gates since.
    struct Funnel {
        glm::vec3 apex{0};
        glm::vec3 left{0};
        glm::vec3 right{0};
        float length = 0; ///< Of the walk to the apex.

        static Funnel at(glm::vec3 point, float length) { return {point, point, point, length}; }
        float turn(glm::vec3 from, glm::vec3 to, UpAxis up) const;
        Funnel through(glm::vec3 gate_left, glm::vec3 gate_right, UpAxis up) const;
        float length_to(glm::vec3 point, UpAxis up) const;

        void fields(Archive& archive) { archive(apex, left, right, length); }
    };

    /// One way into an area.
    struct Node {
        AreaId area{};
        glm::vec3 point{0}; ///< Where the walk enters.
        glm::vec3 left{0};  ///< Of its gate, or the start of its link.
        glm::vec3 right{0};
        std::uint32_t parent = 0;
        float length = 0;
        bool is_link = false;
        bool is_closed = false;
        Funnel funnel = Funnel::at(point, length);

        void fields(Archive& archive) {
            archive(area, point, left, right, parent, length, is_link, is_closed, funnel);
        }
    };

    struct LinkEnds {
        Place from{};
        Place to{};
        void fields(Archive& archive) { archive(from, to); }
    };

    struct OpenEntry {
        float estimate;
        float length;
        std::uint32_t node;

        /// For a heap whose top is the lowest estimate, and among equals the farthest along.
        friend bool operator<(const OpenEntry& a, const OpenEntry& b) {
            return std::tie(b.estimate, a.length, b.node) < std::tie(a.estimate, b.length, a.node);
        }
    };

    std::optional<float> direct_length(const QueryGround& ground, const Place& goal) const;
    Answer find_on_grid(const QueryGround& ground, const Place& goal, float most);
    Answer find_on_mesh(const QueryGround& ground, const Place& goal, float most);
    float estimate_from(const QueryGround& ground, glm::vec3 point) const;
    void aim_at(const QueryGround& ground, glm::vec3 point);
    const OpenEntry* first_open();
    static Node node_after(const QueryGround& ground, const Node& from, const AreaStep& step);
    void expand_first(const QueryGround& ground);
    void offer(const QueryGround& ground, const Node& node);
    std::size_t first_slot_of(AreaId area) const;
    void index(std::uint32_t node);
    void rebuild_table();

    /// Visits the closed nodes of an area.
    template <class Visit>
    void for_each_entry(AreaId area, Visit visit) const;

    std::uint32_t pull_taut(UpAxis up, std::uint32_t node, glm::vec3 apex,
                            FunctionRef<void(glm::vec3)> visit) const;

    float range_ = 0;
    std::pmr::vector<Node> nodes_;     ///< In order of discovery. The first is the start.
    std::pmr::vector<LinkEnds> links_; ///< In order of the areas that they start in.

    // These follow from the nodes.
    std::pmr::vector<std::uint32_t> table_; ///< A hash table of them, by area.
    std::pmr::vector<OpenEntry> open_;      ///< It may hold nodes that have since been closed.
    std::optional<glm::vec3> aim_;          ///< What the estimates in `open_` are for.
};

} // namespace wits::detail
