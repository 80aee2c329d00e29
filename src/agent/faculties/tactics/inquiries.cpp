#include "agent/faculties/tactics/inquiries.hpp"

#include <wits/core/detail/time.hpp>

#include "core/scratch_list.hpp"
#include "world/inside_world.hpp"

#include <algorithm>
#include <limits>

namespace wits::detail {
namespace {

constexpr std::size_t most_inquiries = 8;
constexpr std::size_t most_traced_queries = 3;
constexpr float inquiry_lifetime = 1;

} // namespace

PositionSearch* Inquiries::find(const Asker& asker, double now) {
    for (Running& each : running_) {
        if (each.asker == asker) {
            each.asked_at = now;
            return &each.search;
        }
    }
    return nullptr;
}

PositionSearch& Inquiries::start(const Asker& asker, double now) {
    if (running_.size() >= most_inquiries) {
        running_.erase(std::min_element(
            running_.begin(), running_.end(),
            [](const Running& a, const Running& b) { return a.asked_at < b.asked_at; }));
    }
    running_.push_back({asker, now, PositionSearch(memory_of(running_))});
    return running_.back().search;
}

void Inquiries::end(const Asker& asker) {
    std::erase_if(running_, [&](const Running& each) { return each.asker == asker; });
}

PositionSearch& Inquiries::trace(const PositionQuery& query, const PositionSearch& search,
                                 double now) {
    std::erase_if(traced_, [&](const Traced& each) {
        return inside(each.query).shape == inside(query).shape;
    });
    if (traced_.size() >= most_traced_queries) {
        traced_.erase(traced_.begin());
    }
    traced_.push_back({query, PositionSearch(memory_of(traced_)), now});
    return traced_.back().search = search;
}

/// A search that a task is waiting for goes on though the agent moves, or it might never end.
std::optional<float> Inquiries::path_length(const QueryGround& ground, glm::vec3 from, glm::vec3 to,
                                            float most, double now) {
    constexpr float none = std::numeric_limits<float>::infinity();
    walks_asked_at_ = now;
    if (!ground.work.has_left()) {
        are_walks_awaited_ = walks_.has_started();
        return std::nullopt;
    }
    ground.work.used += 2 * ground.measures.step_work;
    const Place start = ground.place_near(from);
    const Place goal = ground.place_near(to);
    if (!start || !goal) {
        return none;
    }
    const std::uint64_t revision = inside(ground.world).revision();
    const bool is_fresh = walks_.has_started() && revision == walks_revision_ &&
                          math::distance(walks_.origin(), start.point) <= ground.step() / 4;
    if (!walks_.has_started() || most > walks_.range() || !(is_fresh || are_walks_awaited_)) {
        walks_.start(ground, start, std::min(2 * most, math::largest_input));
        walks_revision_ = revision;
    }
    const WalkLengths::Answer answer = walks_.measure(ground, goal, most);
    are_walks_awaited_ = are_walks_awaited_ || !answer.is_known;
    if (!answer.is_known) {
        return std::nullopt;
    }
    return answer.way ? answer.way->length : none;
}

void Inquiries::forget_old(double now, bool is_waiting) {
    are_walks_awaited_ = are_walks_awaited_ && is_waiting;
    std::erase_if(running_, [&](const Running& each) {
        return has_elapsed(each.asked_at, now, inquiry_lifetime);
    });
    if (walks_.has_started() && has_elapsed(walks_asked_at_, now, inquiry_lifetime)) {
        walks_.clear();
    }
}

void Inquiries::forget_all() {
    running_.clear();
    walks_.clear();
    are_walks_awaited_ = false;
}

void Inquiries::fields(Archive& archive) {
    const std::size_t count = archive.length(running_.size());
    if (archive.is_reading()) {
        traced_.clear();
        running_.clear();
        if (count > most_inquiries) {
            archive.reject();
        }
        while (running_.size() < std::min(count, most_inquiries)) {
            start({}, 0);
        }
    }
    for (Running& each : running_) {
        archive(each.asker, each.asked_at, each.search);
    }
    archive(walks_, walks_revision_, walks_asked_at_, are_walks_awaited_);
}

} // namespace wits::detail
