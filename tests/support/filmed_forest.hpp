#pragma once

#include "support/forest.hpp"

#include <wits/debug/recorder.hpp>
#include <wits/io/archetype_file.hpp>

namespace testing {

struct FilmedForest : Forest {
    explicit FilmedForest(wits::RecorderSettings settings = {})
        : Forest(wits::load_archetype(version1 + "ranger.json").value().archetype),
          recorder(sim, std::move(settings)) {
        recorder.follow(rangers[0], "</script><b>x").value();
        recorder.follow(rangers[1], "Zoë \"Z\"", wits::palette::green).value();
    }

    void film(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            tick();
            recorder.capture();
        }
    }

    wits::Recorder recorder;
};

} // namespace testing
