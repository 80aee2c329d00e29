#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string_view>

namespace wits {
struct SimulationSettings;
}

namespace wits::detail {

class FacultyService;

using ServiceMaker = std::shared_ptr<FacultyService>(const SimulationSettings& settings);

// Each is defined in its faculty's folder.
ServiceMaker make_sight_service;
ServiceMaker make_hearing_service;
ServiceMaker make_talk_service;
ServiceMaker make_radio_service;
ServiceMaker make_probes_service;
ServiceMaker make_mind_service;
ServiceMaker make_avoidance_service;
ServiceMaker make_movement_service;
ServiceMaker make_coordination_service;
ServiceMaker make_squad_service;
ServiceMaker make_tactics_service;

struct FacultyListing {
    std::string_view name;
    ServiceMaker* make_service = nullptr; ///< For a faculty that has work in the publish.
};

/// Every faculty, in the order in which they take each step of a publish and of an update.
inline constexpr auto faculty_list = std::to_array<FacultyListing>({
    // These only change how the senses below work.
    {"noise"},
    {"feelings"},
    {"forgetting"},
    {"awareness"},
    {"prediction"},
    // The senses add to the tracks before the old ones are forgotten.
    {"sight", make_sight_service},
    {"senses"},
    {"tracks"},
    {"hearing", make_hearing_service},
    {"stimuli"},
    // These work on what was just sensed. Talk brings news to the probes.
    {"belief"},
    {"talk", make_talk_service},
    {"radio", make_radio_service},
    {"probes", make_probes_service},
    {"mind", make_mind_service},
    // Movement uses what the three before it have found.
    {"learned_map"},
    {"caution"},
    {"avoidance", make_avoidance_service},
    {"movement", make_movement_service},
    // The gaze is measured from the facing that movement has chosen.
    {"gaze"},
    {"coordination", make_coordination_service},
    {"squad", make_squad_service},
    {"tactics", make_tactics_service},
    {"actions"},
});

/// One more than are listed, so that a test can try out a new faculty.
inline constexpr std::size_t faculty_slots = faculty_list.size() + 1;

/// Where an archetype, an agent and a simulation keep what belongs to a faculty. It is the
/// faculty's place in the list, and the last slot for a faculty that is not listed yet.
constexpr std::size_t faculty_slot(std::string_view name) {
    std::size_t slot = 0;
    while (slot < faculty_list.size() && faculty_list[slot].name != name) {
        ++slot;
    }
    return slot;
}

} // namespace wits::detail
