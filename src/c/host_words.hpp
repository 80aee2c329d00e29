#pragma once

// What the host's actions, conditions and other functions share: their parameters, what a call
// tells them, and how one joins the registry.

#include "c/entry.hpp"

#include <functional>

namespace wits::c {

/// A WitsParameter that owns its name.
struct DeclaredValue {
    std::string name;
    bool is_required;
    WitsValue fallback;
    Tag tag = name;
};

/// Whether its type is one of WITS_TYPE_, and the field of that type is a number that can be saved.
bool is_valid_value(const WitsValue& value);

/// `last_type` is the highest of WITS_TYPE_ that they may have, and `name` is for messages.
Result<std::vector<DeclaredValue>> read_declarations(const WitsParameter* given, std::size_t count,
                                                     std::uint64_t last_type, const char* name);

/// One use of a host's name in a file.
struct BoundWord {
    Session* session;
    void* user;
    std::vector<WitsValue> parameters{};

    /// With no agent.
    WitsCall call() const;
    WitsCall call_for(EntityId agent, const Entity& body, double now) const;
    WitsCall call_for(const AgentContext& self, Target target = {}) const;

    /// The rights of a callback that reads its agent, and changes nothing.
    Callback reading(const AgentContext& self) const {
        return {.session = session, .agent = self.id(), .reader = &self};
    }
};

/// Reads a word's parameters at one place in a file.
using WordBinder = std::function<BoundWord(Parameters&)>;

Result<WordBinder> make_binder(Session& session, void* user, const WitsParameter* parameters,
                               std::size_t count);

/// Has `add` extend a copy of the registry, and keeps that unless the name is refused.
Result<void> extend_registry(Session& session, const std::function<void(Registry&)>& add);

/// An input that calls `evaluate(call)` with the rights of a reader.
template <class Evaluate>
AgentInput make_host_input(const std::string& name, bool needs_target, BoundWord word,
                           Evaluate evaluate) {
    const auto read = [word = std::move(word), evaluate](const AgentContext& self, Target target) {
        const WitsCall call = word.call_for(self, target);
        const CallbackScope scope(word.reading(self));
        return evaluate(word.user, call);
    };
    if (needs_target) {
        return input(name, read);
    }
    return input(name, [read](const AgentContext& self) { return read(self, Target()); });
}

} // namespace wits::c
