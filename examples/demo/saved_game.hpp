#pragma once

#include "scenes/scene.hpp"

#include <string>

namespace demo {

/// A scene together with what it was set up from, which a save does not replace.
class SavedGame {
public:
    /// The scene must be as it was made.
    explicit SavedGame(scenes::Scene& scene);

    wits::Result<void> load(const std::string& path);
    wits::Result<void> save(const std::string& path);
    void fields(wits::Archive& archive);

private:
    scenes::Scene& scene_;
    std::uint64_t
        setup_; ///< It leaves out the minds, so that a save outlasts changes to their files.
    bool is_foreign_ = false; ///< Whether a save that was read had another setup.
};

} // namespace demo
