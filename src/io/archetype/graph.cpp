#include "io/archetype/graph.hpp"

#include "io/unicode.hpp"

#include <fmt/format.h>

#include <array>

namespace wits {
namespace {

struct NodeStyle {
    std::string_view graphviz;
    std::string_view mermaid_open;
    std::string_view mermaid_close;
};

/// By DeciderGraph::Kind.
constexpr std::array<NodeStyle, 5> node_styles{{
    {R"(fillcolor="#f2f2f2")", "[", "]"},
    {R"(style="filled,rounded", fillcolor="#cfe5f5")", "([", "])"},
    {R"(shape=hexagon, fillcolor="#fbe7bd")", "{{", "}}"},
    {R"(shape=component, fillcolor="#cdeee0")", "[[", "]]"},
    {R"(shape=note, fillcolor="#f1d9e6")", ">", "]"},
}};

const NodeStyle& style_of(const DeciderGraph::Node& node) {
    return node_styles.at(static_cast<std::size_t>(node.kind));
}

/// Text in which both languages show each character as it is. They differ in how they start the
/// number of one.
std::string as_label(std::string_view text, std::string_view number_sign) {
    constexpr std::size_t longest = 120;
    std::string label;
    for (std::size_t count = 0; count < longest && !text.empty(); ++count) {
        const char32_t character = detail::take_character(text);
        if (character < ' ') {
            label += ' ';
        } else if (character == '\\' && number_sign == "&#") {
            label += "\\\\";
        } else if (std::u32string_view(U"\"&<>#`;*$\\").find(character) !=
                   std::u32string_view::npos) {
            label += fmt::format("{}{};", number_sign, static_cast<unsigned>(character));
        } else {
            detail::append_utf8(label, character);
        }
    }
    return label + (text.empty() ? "" : "...");
}

std::string label_of(const DeciderGraph::Node& node, std::string_view number_sign,
                     std::string_view line_break) {
    constexpr std::size_t most_details = 16;
    std::string label = as_label(node.name, number_sign);
    for (std::size_t i = 0; i < node.details.size() && i <= most_details; ++i) {
        label += line_break;
        label += i < most_details ? as_label(node.details[i], number_sign) : "...";
    }
    return label.empty() ? " " : label;
}

} // namespace

DeciderGraph detail::part_under_root(DeciderGraph graph) {
    std::vector<std::vector<std::size_t>> children(graph.nodes.size());
    for (const DeciderGraph::Edge& edge : graph.edges) {
        children[edge.from].push_back(edge.to);
    }
    std::vector<bool> is_kept(graph.nodes.size());
    for (std::vector<std::size_t> open{0}; !open.empty();) {
        const std::size_t node = open.back();
        open.pop_back();
        if (!is_kept[node]) {
            is_kept[node] = true;
            open.insert(open.end(), children[node].begin(), children[node].end());
        }
    }
    DeciderGraph part;
    std::vector<std::size_t> new_places(graph.nodes.size());
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        if (is_kept[node]) {
            new_places[node] = part.nodes.size();
            part.nodes.push_back(std::move(graph.nodes[node]));
        }
    }
    for (const auto& [from, to, label, is_transition] : graph.edges) {
        if (is_kept[from]) {
            part.edges.push_back({new_places[from], new_places[to], label, is_transition});
        }
    }
    return part;
}

std::string to_graphviz(const DeciderGraph& graph) {
    std::string text = "digraph deciders {\n"
                       "  rankdir=LR;\n  ordering=out;\n"
                       "  node [shape=box, style=filled, fontname=\"sans-serif\", fontsize=11];\n"
                       "  edge [fontname=\"sans-serif\", fontsize=10, color=\"#666666\"];\n";
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        text += fmt::format("  n{} [label=\"{}\", {}];\n", i, label_of(graph.nodes[i], "&#", "\\n"),
                            style_of(graph.nodes[i]).graphviz);
    }
    for (const auto& [from, to, label, is_transition] : graph.edges) {
        text += fmt::format(
            "  n{} -> n{} [label=\"{}\"{}];\n", from, to, as_label(label, "&#"),
            is_transition ? R"(, style=dashed, color="#0072b2", fontcolor="#0072b2")" : "");
    }
    return text + "}\n";
}

std::string to_mermaid(const DeciderGraph& graph) {
    std::string text = "flowchart LR\n";
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        const NodeStyle& style = style_of(graph.nodes[i]);
        text += fmt::format("  n{}{}\"{}\"{}\n", i, style.mermaid_open,
                            label_of(graph.nodes[i], "#", "<br>"), style.mermaid_close);
    }
    for (const auto& [from, to, label, is_transition] : graph.edges) {
        const std::string words = label.empty() ? "" : "|\"" + as_label(label, "#") + "\"|";
        text += fmt::format("  n{} {}{} n{}\n", from, is_transition ? "-.->" : "-->", words, to);
    }
    return text;
}

} // namespace wits
