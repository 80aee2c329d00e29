#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/assert.hpp>
#include <wits/decide/detail/task_tree.hpp>

#include <cstddef>
#include <memory>
#include <memory_resource>

namespace wits::detail {

/// One owner's state block for a TaskTree, with its optional trace. A Runner and an agent both
/// hold one. To keep it small, the owner supplies the tree and the memory on each call, and must
/// call release().
class TreeInstance {
public:
    TreeInstance() = default;
    TreeInstance(const TaskTree& tree, std::pmr::memory_resource& memory)
        : block_(allocate(tree, memory, false)) {
        tree.initialize(block_);
    }

    void release(const TaskTree& tree, std::pmr::memory_resource& memory) {
        memory.deallocate(block_, size(tree, is_tracing()), alignment(tree));
        block_ = nullptr;
    }

    /// `previous` is the time of the owner's last tick.
    TaskStatus tick(const TaskTree& tree, void* context, Random& random, double previous,
                    double now) {
        const Visit visit(*this);
        Frame frame{context, block_, &random, trace(tree), previous, now, false};
        return tree.root().run(frame);
    }

    void stop(const TaskTree& tree, void* context, Random& random, double now) {
        const Visit visit(*this);
        Frame frame{context, block_, &random, trace(tree), now, now, false};
        tree.root().interrupt(frame, ExitReason::stopped);
    }

    /// The trace lives behind the state, so that an owner who never traces pays nothing for it.
    void set_tracing(const TaskTree& tree, std::pmr::memory_resource& memory, bool enabled) {
        assert_idle();
        if (enabled == is_tracing()) {
            return;
        }
        std::byte* resized = allocate(tree, memory, enabled);
        std::memcpy(resized, block_, tree.state_size());
        release(tree, memory);
        block_ = resized;
        flags() = enabled ? tracing : std::byte{0};
        clear_trace(tree);
    }

    Explanation explain(const TaskTree& tree, double time) const {
        return tree.explain(block_, trace(tree), time);
    }

    void archive(const TaskTree& tree, Archive& archive) {
        assert_idle();
        tree.archive(archive, block_);
        if (archive.is_reading()) {
            clear_trace(tree);
        }
    }

private:
    static constexpr std::byte tracing{1};
    static constexpr std::byte busy{2};

    /// Catches a task that calls back into its own decider.
    class Visit {
    public:
        explicit Visit(TreeInstance& instance) : flags_(instance.flags()) {
            instance.assert_idle();
            flags_ |= busy;
        }
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit() { flags_ &= ~busy; }

    private:
        std::byte& flags_;
    };

    static std::size_t trace_offset(const TaskTree& tree) {
        return (tree.state_size() / alignof(TraceEntry) + 1) * alignof(TraceEntry);
    }
    static std::size_t size(const TaskTree& tree, bool with_trace) {
        const std::size_t trace_size = tree.node_count() * sizeof(TraceEntry);
        return with_trace ? trace_offset(tree) + trace_size : tree.state_size();
    }
    static std::size_t alignment(const TaskTree& tree) {
        return std::max<std::size_t>(tree.state_alignment(), alignof(TraceEntry));
    }
    static std::byte* allocate(const TaskTree& tree, std::pmr::memory_resource& memory,
                               bool with_trace) {
        return static_cast<std::byte*>(memory.allocate(size(tree, with_trace), alignment(tree)));
    }

    std::byte& flags() const { return block_[1]; }
    bool is_tracing() const { return (flags() & tracing) == tracing; }

    void assert_idle() const {
        WITS_ASSERT((flags() & busy) != busy,
                    "a task cannot tick, stop, trace or snapshot the decider that is running it");
    }

    TraceEntry* trace(const TaskTree& tree) const {
        return is_tracing() ? reinterpret_cast<TraceEntry*>(block_ + trace_offset(tree)) : nullptr;
    }

    void clear_trace(const TaskTree& tree) {
        if (TraceEntry* entries = trace(tree)) {
            std::uninitialized_value_construct_n(entries, tree.node_count());
        }
    }

    std::byte* block_ = nullptr; ///< The state, then the trace if there is one.
};

} // namespace wits::detail
