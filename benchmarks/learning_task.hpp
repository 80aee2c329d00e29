#pragma once

// The `learning` workload. It takes no time to run, so the tests use it too.

#include "harness.hpp"

#include <wits/mind/mind.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace bench {

/// A world of objects with random tags, of which three matter.
struct LearningTask {
    std::uint32_t world = 1;
    bool reflects_after_each_meal = false;

    bool has_tag(std::uint32_t object, std::uint32_t tag) const {
        return mix((world << 20U) + 16 * object + tag) % 3 == 0;
    }
    bool feeds(std::uint32_t object) const { return has_tag(object, 0) && !has_tag(object, 1); }
    bool hurts(std::uint32_t object) const { return has_tag(object, 2); }

    wits::TagSet tags_of(std::uint32_t object) const {
        wits::TagSet tags;
        for (std::uint32_t tag = 0; tag < 16; ++tag) {
            if (has_tag(object, tag)) {
                tags.insert("tag" + std::to_string(tag));
            }
        }
        return tags;
    }

    static void reset(wits::Mind& mind) {
        mind.set_level("hunger", 0.6F);
        mind.set_level("pain", 0);
    }

    void feed(wits::Mind& mind) const {
        for (std::uint32_t object = 0; object < 30; ++object) {
            reset(mind);
            mind.begin_trial("eat", tags_of(object));
            mind.change("hunger", feeds(object) ? -0.3F : 0);
            mind.change("pain", hurts(object) ? 0.5F : 0);
            mind.end_trial();
            mind.update(0);
            mind.reflect(reflects_after_each_meal ? wits::unlimited : 0);
        }
    }

    /// The mean of the accuracies on good and on bad objects that it has never met.
    double judge(wits::Mind& mind) const {
        constexpr float idling = 0.01F;
        std::array<double, 2> right{};
        std::array<double, 2> all{};
        reset(mind);
        for (std::uint32_t object = 1000; object < 1500; ++object) {
            const bool is_good = feeds(object) && !hurts(object);
            const bool eats = mind.appraise("eat", tags_of(object)).reward > idling;
            all[is_good ? 1 : 0] += 1;
            right[is_good ? 1 : 0] += eats == is_good ? 1 : 0;
        }
        return (right[0] / all[0] + right[1] / all[1]) / 2;
    }

    static wits::Species species() {
        const wits::Motive pain{
            .name = "pain", .kind = wits::MotiveKind::signed_level, .weight = 2};
        return *wits::Species::build({.motives = {{"hunger"}, pain}, .learning = wits::Learning{}});
    }

    /// The mean over `count` worlds, from this one on.
    double accuracy(std::uint32_t count) const {
        double sum = 0;
        for (LearningTask task = *this; task.world < world + count; ++task.world) {
            wits::Mind mind(species());
            task.feed(mind);
            mind.reflect();
            sum += task.judge(mind);
        }
        return sum / count;
    }
};

} // namespace bench
