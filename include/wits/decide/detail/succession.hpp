#pragma once

#include <wits/decide/detail/task_tree.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string_view>
#include <tuple>
#include <vector>

namespace wits::detail {

/// Which task of a reloaded decider stands for which task of the one before, so that an owner can
/// go on where it was. Both trees must outlive it.
///
/// Tasks match by name among their siblings. Where a name repeats, as "sequence" does, the contents
/// decide, so a branch is still found after another was put before it. A task is also found if it
/// has been wrapped in a new parent, or taken out of one.
class Succession {
public:
    Succession(const TaskTree& old_tree, const TaskTree& tree)
        : old_tree_(old_tree), tree_(tree), replaced_(tree.nodes().size()) {
        const Node* old_root = &old_tree.root();
        const Node* root = &tree.root();
        match_among({&old_root, 1}, {&root, 1}, true);
    }

    /// Fills a new block from one whose tasks have not been stopped yet. It calls no task.
    void carry_over(const std::byte* old_block, std::byte* block) const {
        const NodeSpan nodes = tree_.nodes();
        std::vector<char> goes_on(nodes.size());
        for (std::size_t i = nodes.size(); i-- > 0;) {
            const Node* old = replaced_[i];
            if (goes_on[i] != 0 || (old != nullptr && was_active(*old, old_block))) {
                goes_on[i] = 1;
                goes_on[i > 0 ? nodes[i]->parent->index : 0] = 1;
            }
        }
        carry(tree_.root(), {old_block, block, goes_on}, true);
    }

private:
    using Siblings = std::span<const Node* const>;
    using Names = std::vector<std::string_view>;

    /// In places among its siblings. It keeps the work for a huge decider in bounds.
    static constexpr std::size_t farthest_move = 256;

    struct Blocks {
        const std::byte* old;
        std::byte* fresh;
        const std::vector<char>& goes_on; ///< By node.
    };

    static bool was_active(const Node& old, const std::byte* block) {
        for (const Node* above = old.caller; above != nullptr; above = above->caller) {
            if (is_stopping(above->run_state(block))) {
                return false;
            }
        }
        return is_active(old.run_state(block));
    }

    static void list_names_below(const TaskTree& tree, const Node& node, Names& names) {
        for (const Node* child : node.children) {
            names.push_back(tree.given_name_of(*child));
            list_names_below(tree, *child, names);
        }
    }

    /// The share of the names below either that both have. It is 1 for two leaves.
    double likeness(const Node& old, const Node& node) const {
        Names ours;
        Names theirs;
        list_names_below(old_tree_, old, theirs);
        list_names_below(tree_, node, ours);
        std::sort(ours.begin(), ours.end());
        std::sort(theirs.begin(), theirs.end());
        Names shared;
        std::set_intersection(ours.begin(), ours.end(), theirs.begin(), theirs.end(),
                              std::back_inserter(shared));
        const std::size_t all = ours.size() + theirs.size() - shared.size();
        return all > 0 ? static_cast<double>(shared.size()) / static_cast<double>(all) : 1;
    }

    bool have_one_name(const Node& old, const Node& node) const {
        return old_tree_.given_name_of(old) == tree_.given_name_of(node);
    }

    void pair(const Node& old, const Node& node) {
        replaced_[node.index] = &old;
        match_among(old.children, node.children, true);
    }

    /// The most alike go first, and equal ones in their order.
    void match_among(Siblings olds, Siblings nodes, bool may_be_sole) {
        std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
        std::vector<std::size_t> choices(olds.size() + nodes.size());
        for (std::size_t i = 0; i < olds.size(); ++i) {
            for (std::size_t j = i - std::min(i, farthest_move);
                 j < std::min(nodes.size(), i + farthest_move); ++j) {
                if (have_one_name(*olds[i], *nodes[j])) {
                    pairs.emplace_back(-likeness(*olds[i], *nodes[j]), i, j);
                    ++choices[i];
                    ++choices[olds.size() + j];
                }
            }
        }
        std::sort(pairs.begin(), pairs.end());
        std::vector<char> is_matched(olds.size());
        for (const auto& [unlikeness, i, j] : pairs) {
            const bool is_sole = may_be_sole && choices[i] == 1 && choices[olds.size() + j] == 1;
            if (is_matched[i] == 0 && is_free(*nodes[j]) && (unlikeness < 0 || is_sole)) {
                is_matched[i] = 1;
                pair(*olds[i], *nodes[j]);
            }
        }
        for (std::size_t i = 0; i < olds.size(); ++i) {
            if (is_matched[i] == 0 && !olds[i]->is_aside) {
                match_moved(*olds[i], nodes);
            }
        }
    }

    bool is_free(const Node& node) const { return replaced_[node.index] == nullptr; }

    /// Looks for it below the new tasks, and failing that for its children among them.
    void match_moved(const Node& old, Siblings nodes) {
        const Node* best = nullptr;
        double most = 0;
        const Siblings first = nodes.first(std::min(nodes.size(), farthest_move));
        std::vector<const Node*> left(first.begin(), first.end());
        for (std::size_t i = 0; i < std::min(left.size(), farthest_move); ++i) {
            const Node& node = *left[i];
            if (!is_free(node) || node.is_aside) {
                continue;
            }
            if (const double alike = have_one_name(old, node) ? likeness(old, node) : 0;
                alike > most) {
                most = alike;
                best = &node;
            }
            left.insert(left.end(), node.children.begin(), node.children.end());
        }
        if (best != nullptr) {
            pair(old, *best);
        } else {
            match_among(old.children, nodes, false);
        }
    }

    Inheritance inheritance_of(const Node& node, const Blocks& blocks, bool is_active) const {
        const Node* old = replaced_[node.index];
        Inheritance given{.old = old != nullptr && old->kind() == node.kind() ? old : nullptr,
                          .old_block = blocks.old,
                          .is_active = is_active,
                          .has_same_children =
                              old != nullptr && old->children.size() == node.children.size(),
                          .replaced = replaced_.data()};
        for (const Node* child : node.children) {
            const Node* before = replaced_[child->index];
            given.has_same_children &= before != nullptr && before->parent == old;
            if (given.active_child == nullptr && blocks.goes_on[child->index] != 0) {
                given.active_child = child;
            }
        }
        return given;
    }

    void carry(const Node& node, const Blocks& blocks, bool may_go_on) const {
        const Node* old = replaced_[node.index];
        const bool is_active = may_go_on && blocks.goes_on[node.index] != 0 && !node.is_aside;
        const Inheritance given = inheritance_of(node, blocks, is_active);
        const Carried carried = node.inherit(blocks.fresh, given);
        if (is_active && node.traits.can_run) {
            node.set_run_state(blocks.fresh,
                               carried == Carried::all ? RunState::running : RunState::waiting);
            if (node.caller != nullptr && node.caller->children_take_turns()) {
                node.caller->set_turn(blocks.fresh, node.flag_offset);
            }
        }
        if (node.holds_target && old != nullptr) {
            store(blocks.fresh + node.target_offset, old->target(blocks.old));
        }
        for (const Node* child : node.children) {
            const bool has_turn = child == given.active_child || node.runs_children_together();
            carry(*child, blocks, is_active && carried != Carried::nothing && has_turn);
        }
    }

    const TaskTree& old_tree_;
    const TaskTree& tree_;
    std::vector<const Node*> replaced_; ///< By the index of a new node. Null for one that is new.
};

} // namespace wits::detail
