#include "agent/faculties/tactics/tactics_service.hpp"

#include "agent/simulation/agent_table.hpp"
#include "tactics/measures.hpp"

#include <algorithm>
#include <tuple>

namespace wits::detail {

std::span<const TacticsService::Reservation> TacticsService::reservations_near(glm::vec3 point,
                                                                               float range) const {
    const auto first_beyond = [&](float x) {
        return std::partition_point(reservations_.begin(), reservations_.end(),
                                    [&](const Reservation& each) { return each.position.x < x; });
    };
    const auto first = first_beyond(point.x - range);
    return {first, std::max(first, first_beyond(point.x + range))};
}

bool TacticsService::are_enemies(const World& world, std::uint32_t team, std::uint32_t other) {
    return world.attitude(team, other) == Attitude::hostile ||
           world.attitude(other, team) == Attitude::hostile; // NOLINT(*-suspicious-call-*)
}

void TacticsService::begin_publish(Publish& publish) {
    if (!publish.have_agents_changed) {
        return;
    }
    agents_.clear();
    publish.agents.for_each([&](const AgentState& agent) {
        if (agent.data().find<TacticsFaculty>() != nullptr) {
            agents_.push_back(agent.id);
        }
    });
    reservations_.reserve(agents_.capacity());
    asked_.reserve(agents_.capacity());
    line_.reserve(agents_.capacity());
}

void TacticsService::deliver(Publish& publish) {
    grant_spots(publish);
    share_budget(publish);
}

/// Of two who ask for one spot in the same tick, the nearer gets it, and then the lower id.
void TacticsService::grant_spots(const Publish& publish) {
    const auto post_of = [&](EntityId id) -> std::optional<Post>& {
        return publish.agents.at(id.index)->states.get<TacticsFaculty>().post;
    };
    reservations_.clear();
    float widest = 0;
    for (const EntityId id : agents_) {
        if (const std::optional<Post>& post = post_of(id);
            post && post->status != Post::Status::denied) {
            const Entity& body = publish.agents.body_of(*publish.agents.at(id.index));
            reservations_.push_back({post->position(), body.radius, id, body.team, post->surrounds,
                                     body.position, post->status == Post::Status::granted});
            widest = std::max({widest, 3 * body.radius, post->step});
        }
    }
    std::sort(reservations_.begin(), reservations_.end(), [](const auto& a, const auto& b) {
        return std::tie(a.position.x, a.owner) < std::tie(b.position.x, b.owner);
    });
    asked_.clear();
    for (std::uint32_t i = 0; i < reservations_.size(); ++i) {
        if (!reservations_[i].is_granted) {
            asked_.push_back(i);
        }
    }
    const auto rank = [&](std::uint32_t i) {
        const Reservation& each = reservations_[i];
        return std::pair(math::distance(each.owner_at, each.position), each.owner);
    };
    std::sort(asked_.begin(), asked_.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
    for (const std::uint32_t i : asked_) {
        Reservation& own = reservations_[i];
        Post& post = *post_of(own.owner);
        const std::span<const Reservation> others = reservations_near(own.position, widest);
        own.is_granted = std::none_of(others.begin(), others.end(), [&](const Reservation& other) {
            return other.is_granted && !are_enemies(publish.world, own.team, other.team) &&
                   are_one_spot(own.position, other.position, own.radius + other.radius, post.step);
        });
        post.status = own.is_granted ? Post::Status::granted : Post::Status::denied;
        publish.agents.at(own.owner.index)->schedule.wake();
    }
    std::erase_if(reservations_, [](const Reservation& each) { return !each.is_granted; });
}

/// Those who wait are served first. What they leave is split evenly among the others, so that in a
/// small scene a question is answered in the tick in which it is asked.
void TacticsService::share_budget(Publish& publish) {
    const auto turn_of = [&](std::uint32_t index) -> QueryTurn& {
        return publish.agents.at(index)->states.get<TacticsFaculty>().turn;
    };
    line_.clear();
    for (const EntityId id : agents_) {
        QueryTurn& turn = turn_of(id.index);
        debt_ +=
            static_cast<std::uint64_t>(std::max<std::int64_t>(-std::int64_t{turn.work_left}, 0));
        const std::uint64_t since =
            turn.waiting_since != 0 ? turn.waiting_since : publish.world.view().ticks();
        turn = {.waiting_since = turn.wants_more ? since : 0, .wants_more = turn.wants_more};
        if (turn.wants_more) {
            line_.add({turn.waiting_since, id.index});
        }
    }
    const std::uint64_t budget = std::min<std::uint64_t>(publish.budgets.queries, UINT64_MAX / 2);
    const std::uint64_t repaid = std::min(debt_, budget);
    debt_ -= repaid;
    std::uint64_t left = budget - repaid;

    // Less than this would mostly go on taking up a search again.
    constexpr std::uint64_t least_turn = 1024;
    const std::size_t others = agents_.size() - line_.size();
    const std::uint64_t for_waiters = others > 0 ? left - left / 4 : left;
    const std::uint64_t share =
        std::max(for_waiters / std::max<std::size_t>(line_.size(), 1), least_turn);
    const auto narrowed = [](std::uint64_t work) {
        return static_cast<std::int32_t>(std::min<std::uint64_t>(work, INT32_MAX));
    };
    for (std::uint64_t spare = for_waiters; !line_.empty() && spare > 0;) {
        const std::uint64_t given = std::min(share, spare);
        turn_of(line_.take_first()) = {narrowed(given), 0, true, true};
        spare -= given;
        left -= given;
    }
    publish.counters.waits_for_queries += line_.size();
    for (const EntityId id : agents_) {
        if (QueryTurn& turn = turn_of(id.index); !turn.wants_more) {
            turn.work_left = narrowed(left / others);
        }
    }
}

void TacticsService::list_parts(PartVisitor& parts) {
    parts.add({.name = "reserved spots", .is_minor = true}, reservations_, debt_);
}

std::shared_ptr<FacultyService> make_tactics_service(const SimulationSettings& settings) {
    return make_service<TacticsService>(settings, settings.host.memory);
}

} // namespace wits::detail
