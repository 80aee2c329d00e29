#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace wits {

/// The deciders of a file, for drawing. A subtree that is used many times is there once.
struct DeciderGraph {
    enum class Kind : std::uint8_t { task, state, option, action, goal };

    struct Node {
        Kind kind = Kind::task;
        std::string name{};
        std::vector<std::string> details{}; ///< Such as "pace: 1.8".
    };

    struct Edge {
        std::size_t from = 0;
        std::size_t to = 0;
        std::string label{};
        bool is_transition = false; ///< Otherwise it leads from a parent to a child.
    };

    std::vector<Node> nodes{}; ///< The first is the root.
    std::vector<Edge> edges{};
};

/// In the DOT language.
std::string to_graphviz(const DeciderGraph& graph);
std::string to_mermaid(const DeciderGraph& graph);

} // namespace wits
