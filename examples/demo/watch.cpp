#include "demo/watch.hpp"

#include "demo/chronicle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <thread>

namespace demo {

void print_warnings(const scenes::Cast& cast) {
    for (const std::string& warning : cast.warnings()) {
        fmt::print(stderr, "wits-demo: warning: {}\n", warning);
    }
}

std::string losses_in(const wits::LoadReport& report) {
    std::set<std::string> parts;
    for (const wits::LostState& loss : report.losses) {
        parts.insert(loss.part + (loss.is_reset ? " was reset" : " was fitted"));
    }
    std::string losses;
    for (const std::string& part : parts) {
        losses += "; " + part;
    }
    return losses;
}

void Watcher::attend() {
    constexpr std::uint64_t ticks_between_looks = 15;
    for (const std::string& text : latest_happenings(scene_)) {
        fmt::print("{:7.1f} s  {}\n", scene_.simulation().now(), text);
    }
    if (scene_.simulation().ticks() % ticks_between_looks == 0 && scene_.cast().has_changed()) {
        reload();
    }
    std::fflush(stdout);
    due_ = std::max(due_ + std::chrono::nanoseconds(1'000'000'000 / 60),
                    std::chrono::steady_clock::now());
    std::this_thread::sleep_until(due_);
}

void Watcher::reload() {
    const wits::Result<wits::LoadReport> report = scene_.cast().reload(scene_.simulation());
    if (!report) {
        fmt::print(stderr, "wits-demo: {}\nwits-demo: nothing was reloaded\n",
                   report.error().message());
        return;
    }
    print_warnings(scene_.cast());
    fmt::print("{:7.1f} s  reloaded {} agents{}\n", scene_.simulation().now(),
               report->agents.size(), losses_in(*report));
}

} // namespace demo
