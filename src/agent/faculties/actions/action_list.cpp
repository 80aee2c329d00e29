#include "agent/faculties/actions/action_list.hpp"

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

template <class List>
auto* item_with_id(List& list, std::uint32_t id) {
    const auto found =
        std::find_if(list.begin(), list.end(), [&](const auto& each) { return each.id == id; });
    return found != list.end() ? &*found : nullptr;
}

} // namespace

std::size_t ActionList::count_under_way() const {
    return static_cast<std::size_t>(std::count_if(
        outcomes_.begin(), outcomes_.end(), [](const Progress& each) { return !each.has_exited; }));
}

std::uint32_t ActionList::start(Tag name, EntityId subject, glm::vec3 position) {
    last_id_ = last_id_ == UINT32_MAX ? 1 : last_id_ + 1;
    requests_.push_back({last_id_, name, subject, position});
    outcomes_.push_back({last_id_});
    return last_id_;
}

ActionRequest* ActionList::find(std::uint32_t id) {
    const Progress* progress = progress_of(id);
    return progress != nullptr && !progress->outcome ? item_with_id(requests_, id) : nullptr;
}

ActionList::Progress* ActionList::progress_of(std::uint32_t id) {
    return item_with_id(outcomes_, id);
}

void ActionList::advance_to(std::uint32_t id, ActionStage stage) {
    if (ActionRequest* request = find(id); request != nullptr && request->stage < stage) {
        request->stage = stage;
        request->is_new = false;
        progress_of(id)->has_unshown_change = true;
    }
}

/// The request stays in the list until the next update, so that the host can loop over that.
bool ActionList::finish(std::uint32_t id, bool has_succeeded) {
    const ActionRequest* request = find(id);
    if (request == nullptr || request->stage == ActionStage::dropped) {
        return false;
    }
    progress_of(id)->outcome = has_succeeded;
    return true;
}

std::optional<bool> ActionList::outcome_of(std::uint32_t id) const {
    const Progress* progress = item_with_id(outcomes_, id);
    return progress != nullptr ? progress->outcome : false;
}

void ActionList::end(std::uint32_t id) {
    advance_to(id, ActionStage::dropped);
    if (Progress* progress = progress_of(id)) {
        progress->has_exited = true;
    }
}

void ActionList::end_all() {
    for (const Progress& progress : outcomes_) {
        end(progress.id);
    }
}

void ActionList::begin_update() {
    std::erase_if(outcomes_, [](const Progress& each) {
        return each.has_exited && (each.outcome || !each.has_unshown_change);
    });
    std::erase_if(requests_, [&](const ActionRequest& each) { return find(each.id) == nullptr; });
}

void ActionList::end_update() {
    for (ActionRequest& request : requests_) {
        Progress* progress = progress_of(request.id);
        request.is_new = progress != nullptr && std::exchange(progress->has_unshown_change, false);
    }
}

void ActionList::fields(Archive& archive) { archive(requests_, outcomes_, last_id_); }

} // namespace wits::detail
