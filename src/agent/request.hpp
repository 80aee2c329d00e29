#pragma once

#include <wits/agent/archetype.hpp>
#include <wits/core/event.hpp>
#include <wits/world/entity.hpp>

#include <cstdint>
#include <optional>

namespace wits::detail {

/// Something that an agent has asked to happen at the next publish.
struct Request {
    enum class Kind : std::uint8_t {
        sound,
        spawn,
        removal,
        message,
        broadcast,
        talk,
        radio_report,
        radio_message
    };
    friend constexpr Kind last_enumerator(Kind /*any*/) { return Kind::radio_message; }

    Kind kind = Kind::sound;
    bool reveals_sender = false;
    float amount = 0; ///< A sound's loudness, a broadcast's radius or a radio's delay.
    EntityId target{};
    Entity entity{}; ///< To spawn. For the others, the place and the team that it comes from.
    Event message{};

    // A snapshot keeps these two beside its bytes.
    std::optional<Archetype> archetype{};
    void* host = nullptr;

    void fields(Archive& archive) {
        archive(kind, amount, reveals_sender, target, entity, message);
        archive.expect(
            [&] { return math::is_non_negative(amount) && validate(entity) && validate(message); });
    }
};

/// A request that the present publish carries out.
struct PendingRequest {
    EntityId sender;
    Request* request;
};

} // namespace wits::detail
