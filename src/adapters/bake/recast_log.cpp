// This file is compiled without RTTI, so that it links with a Recast that was built without.

#include "adapters/bake/recast_log.hpp"

#include <Recast.h>

namespace wits::detail::bake {
namespace {

class LoggingContext final : public rcContext {
public:
    explicit LoggingContext(std::vector<std::string>& lines) : lines_(lines) { enableTimer(false); }

protected:
    void doLog(rcLogCategory category, const char* message, int /*length*/) override {
        if (category != RC_LOG_PROGRESS) {
            lines_.emplace_back(message);
        }
    }

private:
    std::vector<std::string>& lines_;
};

} // namespace

RecastPointer<rcContext> make_logging_context(std::vector<std::string>& lines) {
    return {new LoggingContext(lines), [](rcContext* context) { delete context; }};
}

} // namespace wits::detail::bake
