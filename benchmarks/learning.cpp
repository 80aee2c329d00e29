#include "harness.hpp"
#include "learning_task.hpp"

#include <fmt/format.h>

namespace bench {

std::optional<Measurement> measure_learning() {
    const LearningTask eager{.reflects_after_each_meal = true};
    return Measurement{LearningTask{}.accuracy(50),
                       fmt::format("{:.3f} if it reflects after each meal", eager.accuracy(50))};
}

} // namespace bench
