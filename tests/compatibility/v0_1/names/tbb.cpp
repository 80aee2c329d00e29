#include "../headers.hpp"
#include "usage.hpp"

#include <wits/adapters/tbb.hpp>

namespace v0_1 {

using namespace wits;

void use_adapters_tbb_header() {
    gives<ParallelFor>(tbb_parallel_for());
    gives<ParallelFor>(tbb_parallel_for(any<int>()));
}

} // namespace v0_1
