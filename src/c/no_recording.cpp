// Takes the place of recording.cpp in a build without zlib, so that the library has every function.

#include "c/entry.hpp"

namespace wits::c {
namespace {

WitsStatus refuse_recording(WitsSimulation simulation) {
    return with_session(simulation, [](Session& /*session*/) -> Result<void> {
        return detail::invalid(
            "this wits_c has no recorder; build it with zlib, and with WITS_BUILD_RECORD on");
    });
}

} // namespace

void record_updates(Session& /*session*/) {}

} // namespace wits::c

using wits::c::refuse_recording;

WitsStatus wits_start_recording(WitsSimulation simulation, const WitsRecorderSettings* /*settings*/,
                                size_t /*size*/) {
    return refuse_recording(simulation);
}

WitsStatus wits_follow(WitsSimulation simulation, WitsEntity /*agent*/, const char* /*name*/) {
    return refuse_recording(simulation);
}

WitsStatus wits_unfollow(WitsSimulation simulation, WitsEntity /*agent*/) {
    return refuse_recording(simulation);
}

WitsStatus wits_get_recording(WitsSimulation simulation, const void** /*bytes*/,
                              size_t* /*length*/) {
    return refuse_recording(simulation);
}

WitsStatus wits_get_inspector_page(WitsSimulation simulation, const char** /*text*/) {
    return refuse_recording(simulation);
}

WitsStatus wits_stop_recording(WitsSimulation simulation) { return refuse_recording(simulation); }
