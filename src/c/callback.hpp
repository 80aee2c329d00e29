#pragma once

#include <wits/c/wits.h>
#include <wits/core/id.hpp>

#include <glm/vec3.hpp>

#include <optional>

namespace wits {
class AgentContext;
class CandidateList;
class QueryContext;
class Sensing;
class Step;
class TargetList;
} // namespace wits

namespace wits::c {

struct Session;

/// What one of the host's callbacks may reach while it runs. Each part is null where that kind of
/// callback has no such right, and a hook such as a ray cast has none.
struct Callback {
    Session* session = nullptr;
    EntityId agent{};
    const AgentContext* reader = nullptr;
    AgentContext* actor = nullptr; ///< An action has this and `step`.
    Step* step = nullptr;
    Sensing* sensing = nullptr;
    const QueryContext* query = nullptr;

    // Where its answer goes.
    TargetList* targets = nullptr;
    CandidateList* candidates = nullptr;
    std::optional<glm::vec3>* forecast = nullptr;
};

/// Makes a Callback that of this thread, for as long as it lasts. Scopes nest, as when an action
/// asks for a line of sight and that leads to the host's ray cast.
class CallbackScope {
public:
    explicit CallbackScope(const Callback& callback);
    CallbackScope(const CallbackScope&) = delete;
    CallbackScope& operator=(const CallbackScope&) = delete;
    ~CallbackScope();

    /// This thread's innermost callback of that simulation, or null if it is in none.
    static const Callback* find(WitsSimulation simulation);

private:
    Callback callback_;
    const CallbackScope* outer_;
};

} // namespace wits::c
