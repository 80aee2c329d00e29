#include "window/session.hpp"

#include "demo/chronicle.hpp"
#include "demo/watch.hpp"

#include <algorithm>

namespace window {
namespace {

constexpr std::uint64_t ticks_between_snapshots = 15;
constexpr std::size_t most_snapshots = 480;
constexpr std::size_t most_snapshot_bytes = std::size_t{256} << 20U;
constexpr std::size_t most_traced = 32; ///< Beside the chosen one.
constexpr std::size_t most_lines = 500;

} // namespace

Session::Session(const Opening& opening)
    : is_paused(opening.is_paused), info_(&opening.info), options_(opening.options),
      scene_(std::move(opening.scene)), watches_files_(opening.watches_files) {
    begin();
}

void Session::open(const scenes::SceneInfo& info) {
    options_.seconds = info.seconds;
    auto made = info.create(options_);
    notice_ = made ? "" : made.error().message();
    if (made) {
        info_ = &info;
        scene_ = std::move(*made);
        begin();
    }
}

/// The first tick shows the agents, as they take part from a publish on.
void Session::begin() {
    ++scenes_begun_;
    past_.clear();
    story_.clear();
    rewound_to_.reset();
    scenes::Controls none;
    tick(none);
}

void Session::advance(double seconds, scenes::Controls& controls) {
    constexpr double longest_frame = 0.1; // A slow machine runs slowly, and stays responsive.
    look_for_edits(seconds);
    if (is_paused) {
        if (controls.pointer || controls.takes) {
            forget_the_future();
            controls.walk = glm::vec3(0);
            scene_->play(controls);
        }
        controls.spend();
        return;
    }
    owed_seconds_ += std::min(seconds, longest_frame) * static_cast<double>(speed);
    while (owed_seconds_ >= scenes::Scene::dt) {
        owed_seconds_ -= scenes::Scene::dt;
        tick(controls);
    }
}

void Session::step(scenes::Controls& controls) {
    is_paused = true;
    tick(controls);
}

void Session::forget_the_future() {
    const wits::Simulation& simulation = scene_->simulation();
    while (!past_.empty() && past_.back().tick > simulation.ticks()) {
        past_.pop_back();
    }
    while (!story_.empty() && story_.back().time > simulation.now()) {
        story_.pop_back();
    }
}

void Session::tick(scenes::Controls& controls) {
    if (rewound_to_ && past_[*rewound_to_].reloads != reloads_) {
        reload(); // The snapshot has brought back archetypes that the files have left behind.
    }
    rewound_to_.reset();
    forget_the_future();
    scene_->play(controls);
    controls.spend();
    scene_->simulation().publish(scenes::Scene::dt).value();
    for (const wits::Agent& agent : traced_agents()) {
        agent.set_tracing(true);
    }
    for (const wits::Agent& agent : scene_->simulation().agents()) {
        agent.update(scenes::Scene::dt);
    }
    scene_->respond();
    for (std::string& text : demo::latest_happenings(*scene_)) {
        story_.push_back({scene_->simulation().now(), std::move(text)});
        if (story_.size() > most_lines) {
            story_.pop_front();
        }
    }
    if (past_.empty() || scene_->simulation().ticks() % ticks_between_snapshots == 0) {
        remember();
    }
}

void Session::remember() {
    past_.push_back(
        {scene_->simulation().ticks(), scene_->simulation().snapshot(*scene_), reloads_});
    for (const wits::Agent& agent : traced_agents()) {
        past_.back().explanations[agent.id()] = agent.explain();
    }
    while (past_.size() > 2 &&
           (past_.size() > most_snapshots ||
            past_.size() * past_.back().snapshot.size_bytes() > most_snapshot_bytes)) {
        past_.pop_front();
    }
}

std::span<const wits::Agent> Session::traced_agents() const {
    const std::span<const wits::Agent> all = scene_->simulation().agents();
    return all.first(std::min(all.size(), most_traced));
}

wits::Explanation Session::explain(const wits::Agent& agent) const {
    const bool is_noted = rewound_to_ && past_[*rewound_to_].explanations.contains(agent.id());
    return is_noted ? past_[*rewound_to_].explanations.at(agent.id()) : agent.explain();
}

std::size_t Session::snapshot_index() const {
    const auto is_past = [&](const Past& past) {
        return past.tick <= scene_->simulation().ticks();
    };
    return static_cast<std::size_t>(std::count_if(past_.begin(), past_.end(), is_past)) - 1;
}

void Session::go_to_snapshot(std::size_t index) {
    is_paused = true;
    scene_->simulation().restore(past_.at(index).snapshot, *scene_).value();
    rewound_to_ = index;
}

void Session::rewind() {
    const std::size_t index = snapshot_index();
    go_to_snapshot(index > 0 && past_[index].tick == scene_->simulation().ticks() ? index - 1
                                                                                  : index);
}

void Session::look_for_edits(double seconds) {
    since_look_ += seconds;
    if (!watches_files_ || since_look_ < 0.25) {
        return;
    }
    since_look_ = 0;
    if (scene_->cast().has_changed()) {
        ++reloads_;
        reload();
    }
}

void Session::reload() {
    const wits::Result<wits::LoadReport> report = scene_->cast().reload(scene_->simulation());
    notice_ = report ? "Reloaded" + demo::losses_in(*report) : report.error().message();
    for (const std::string& warning :
         report ? scene_->cast().warnings() : std::vector<std::string>()) {
        notice_ += "\n" + warning;
    }
}

} // namespace window
