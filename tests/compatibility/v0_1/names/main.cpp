#include "usage.hpp"

#include <cstdio>
#include <cstdlib>

namespace v0_1 {

void* nowhere() { std::abort(); }

void report_moved_field(const char* type, std::size_t index) {
    std::fprintf(stderr, "field %zu of %s has moved; add new fields at the end\n", index + 1, type);
    std::exit(1);
}

} // namespace v0_1

int main() {
    v0_1::load_files();
    v0_1::check_agent_fields();
    v0_1::check_c_fields();
    v0_1::check_core_fields();
    v0_1::check_debug_fields();
    v0_1::check_decide_fields();
    v0_1::check_io_fields();
    v0_1::check_memory_fields();
    v0_1::check_mind_fields();
    v0_1::check_nav_fields();
    v0_1::check_search_fields();
    v0_1::check_sense_fields();
    v0_1::check_steer_fields();
    v0_1::check_world_fields();
#ifdef WITS_HAS_RECAST
    v0_1::check_recast_fields();
#endif
}
