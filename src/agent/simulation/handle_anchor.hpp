#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>

namespace wits::detail {

struct SimulationState;

/// What Agent handles point to. It lasts as long as they do, and so can tell them that their
/// simulation is gone.
class HandleAnchor {
public:
    /// The caller holds it once.
    static HandleAnchor* make(SimulationState& simulation, std::pmr::memory_resource* memory) {
        return std::pmr::polymorphic_allocator<>(memory).new_object<HandleAnchor>(simulation,
                                                                                  memory);
    }

    HandleAnchor(SimulationState& simulation, std::pmr::memory_resource* memory)
        : simulation_(&simulation), memory_(memory) {}

    /// Null once it is gone.
    SimulationState* simulation() const { return simulation_; }
    void forget_simulation() { simulation_ = nullptr; }

    void hold() { holders_.fetch_add(1, std::memory_order_relaxed); }

    void release() {
        if (holders_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            std::pmr::polymorphic_allocator<>(memory_).delete_object(this);
        }
    }

private:
    SimulationState* simulation_;
    std::pmr::memory_resource* memory_;
    std::atomic<std::size_t> holders_ = 1;
};

} // namespace wits::detail
