#pragma once

#include "window/window.hpp"

#include <deque>
#include <map>

namespace window {

/// A scene that is being played, with its speed and its recent past.
class Session {
public:
    struct Line {
        double time;
        std::string text;
    };

    explicit Session(const Opening& opening);

    scenes::Scene& scene() { return *scene_; }
    const scenes::SceneInfo& info() const { return *info_; }

    /// It counts the scenes that have begun, each of which has a world of its own.
    int scenes_begun() const { return scenes_begun_; }

    /// From its beginning. After an error, which becomes the notice, the present scene goes on.
    void open(const scenes::SceneInfo& info);

    /// Runs the ticks that this much real time is worth. It clears the controls that act once.
    void advance(double seconds, scenes::Controls& controls);

    /// One tick, and then it pauses.
    void step(scenes::Controls& controls);

    // It can go to any snapshot, and pauses there. Going on from one forgets the later ones.
    std::size_t snapshot_count() const { return past_.size(); }
    std::size_t snapshot_index() const;
    void go_to_snapshot(std::size_t index);
    void rewind();

    /// A snapshot has no traces, so after a rewind this is what was noted at the time.
    wits::Explanation explain(const wits::Agent& agent) const;

    const std::deque<Line>& story() const { return story_; }
    const std::string& notice() const { return notice_; }

    bool is_paused;
    float speed = 1;

private:
    struct Past {
        std::uint64_t tick = 0;
        wits::Snapshot snapshot{};
        int reloads = 0;
        std::map<wits::EntityId, wits::Explanation> explanations{};
    };

    void begin();
    void forget_the_future();
    void tick(scenes::Controls& controls);
    void remember();
    void reload();
    std::span<const wits::Agent> traced_agents() const;
    void look_for_edits(double seconds);

    const scenes::SceneInfo* info_;
    scenes::Options options_;
    std::unique_ptr<scenes::Scene> scene_;
    bool watches_files_;
    double owed_seconds_ = 0;
    double since_look_ = 0;
    int reloads_ = 0;
    int scenes_begun_ = 0;
    std::optional<std::size_t> rewound_to_; ///< Until the next tick.
    std::deque<Past> past_;
    std::deque<Line> story_;
    std::string notice_;
};

} // namespace window
