// Templates that take the game's own values.

#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(WITS_VERSION >= 100);

static_assert(std::is_convertible_v<const char*, Tag> && std::is_convertible_v<std::string, Tag>);
static_assert(std::is_convertible_v<std::string_view, Tag>);
static_assert(std::is_convertible_v<EntityId, Target> && std::is_convertible_v<Sighting, Percept>);

enum class Stance : std::uint8_t { standing, crouching };

struct Purse {
    std::int32_t coins = 0;
    Stance stance = Stance::standing;

    void fields(Archive& archive) { archive(coins, stance); }
};

struct Ledger {
    std::array<double, 2> sums{};
    std::vector<Purse> purses;
    std::optional<glm::vec2> place;
    std::string name;
    bool is_open = false;

    void fields(Archive& archive) { archive(sums, purses, place, name, is_open); }
};

void use_results(Result<Cell> result, const Result<Cell>& constant) {
    result = Cell{};
    result = any<Error>();
    gives<bool>(static_cast<bool>(result));
    gives<Error>(result.error());
    result.value() = constant.value();
    *result = *constant;
    result->x = constant->x;
    gives<Cell>(Result<Cell>(result).value());
    gives<Cell>(*Result<Cell>(result));

    Result<void> done;
    done = any<Error>();
    done.value();
    gives<bool>(static_cast<bool>(done));
    gives<Error>(done.error());
}

void use_state(Ledger& ledger, Bytes& bytes, Simulation& simulation) {
    write_state(ledger, bytes);
    gives<Result<void>>(read_state(ledger, bytes));
    gives<std::uint64_t>(hash_state(ledger));
    gives<Result<void>>(simulation.restore(simulation.snapshot(std::as_const(ledger)), ledger));
    gives<float>(math::unfused(any<float>()));
    gives<double>(math::unfused(any<double>()));
}

void use_tag_names(TagNames& names) {
    gives<Result<Tag>>(names.add("name"));
    gives<std::string_view>(std::as_const(names).name_of("name"));
}

void use_keys(BlackboardLayout& layout, const Agent& agent, AgentContext& self) {
    Key<Purse> key = Key<Purse>();
    key = layout.add<Purse>("purse");
    gives<Key<float>>(layout.add("health", 1.0F));
    gives<Result<Key<Purse>>>(std::as_const(layout).find<Purse>("purse"));

    gives<Purse>(agent.get(key));
    gives<Result<void>>(agent.set(key, {}));
    gives<Ledger*>(agent.host<Ledger>());
    gives<Purse>(std::as_const(self).get(key));
    gives<Result<void>>(self.set(key, {}));
    gives<Ledger*>(std::as_const(self).host<Ledger>());

    gives<AgentInput>(inputs::value("health", any<Key<float>>()));
    gives<Key<Purse>>(any<Parameters>().key<Purse>("purse"));
    gives<Key<Purse>>(any<Parameters>().key<Purse>("purse", "fallback"));
    gives<Registry>(any<Registry>().add_type<Purse>("purse"));
}

void use_views(const WorldView& view) {
    view.for_each_within({0, 0, 0}, 1, [](EntityId, const Entity&) {});
}

struct PlainSense {
    void sense(Sensing& sensing) const { sensing.report(clue); }
    Clue clue;
};

struct FullSense {
    using State = Purse;
    Result<void> validate() const { return {}; }
    void sense(Sensing& sensing, State& state) const {
        state.coins += sensing.now() > sight.range ? 1 : 0;
    }
    Sight sight;
};

void use_senses(const World& world) {
    gives<Sense>(make_sense("plain", PlainSense{}));
    gives<Sense>(make_sense("full", FullSense{}, 0.5F));
    gives<Observer>(Observer{world, EntityId{}, 0.0, &any<Sight>(), &any<Hearing>(), &any<Noise>(),
                             1, any<std::span<const Feeling>>(), any<std::span<const Feeling>>(),
                             &any<std::size_t>()});
}

void use_formatters() {
    gives<std::string>(fmt::format("{} {} {} {} {} {:>9}", any<Error>(), any<EntityId>(),
                                   any<Cell>(), any<TaskStatus>(), any<ExitReason>(),
                                   any<Explanation>()));
}

} // namespace v0_1
