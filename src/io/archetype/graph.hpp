#pragma once

#include <wits/io/decider_graph.hpp>

namespace wits::detail {

/// Without the nodes that the first one does not lead to.
DeciderGraph part_under_root(DeciderGraph graph);

} // namespace wits::detail
