#pragma once

#include <wits/agent/simulation.hpp>
#include <wits/core/random.hpp>

#include <thread>
#include <utility>
#include <vector>

namespace testing {

/// A parallel-for that starts its threads anew on each call, which ThreadSanitizer can follow.
inline wits::ParallelFor on_threads(int threads) {
    return
        [parts = static_cast<std::size_t>(threads)](std::size_t count, const wits::RangeJob& job) {
            std::vector<std::thread> others;
            others.reserve(parts - 1);
            for (std::size_t part = 1; part < parts; ++part) {
                others.emplace_back(job, count * part / parts, count * (part + 1) / parts);
            }
            job(0, count / parts);
            for (std::thread& other : others) {
                other.join();
            }
        };
}

/// What Simulation::update does, with one Agent::update after another in a random order.
inline void update_shuffled(wits::Simulation& simulation, float dt, wits::Random& random) {
    simulation.publish(dt).value();
    std::vector<wits::Agent> agents(simulation.agents().begin(), simulation.agents().end());
    for (auto left = static_cast<std::uint32_t>(agents.size()); left > 0; --left) {
        std::swap(agents[random.below(left)], agents[left - 1]);
        agents[left - 1].update(dt).value();
    }
}

} // namespace testing
