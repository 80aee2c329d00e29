#include "nav/space/walkable_level.hpp"

#include <wits/core/detail/inside_archive.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace wits::detail {
namespace {

template <class List, class Key>
bool is_strictly_ordered(const List& list, Key key) {
    const auto is_not_before = [&](const auto& a, const auto& b) { return a.*key >= b.*key; };
    return std::adjacent_find(list.begin(), list.end(), is_not_before) == list.end();
}

} // namespace

void AddedLink::fields(Archive& archive) {
    archive(key, link);
    archive.expect([&] {
        return math::is_valid(link.link.from) && math::is_valid(link.link.to) &&
               is_valid_cost(link.cost);
    });
}

void LevelEdits::fields(Archive& archive) {
    inside(archive).plain(shapes, links, rules);
    archive.expect([&] {
        return is_strictly_ordered(shapes, &LevelShape::key) &&
               is_strictly_ordered(links, &AddedLink::key) &&
               is_strictly_ordered(rules, &LinkRule::id);
    });
}

WalkableLevel::WalkableLevel(const Grid& grid, std::pmr::memory_resource* memory)
    : grid_(grid), edits_(memory), shapes_(memory), carved_(memory), mesh_space_(carved_, shapes_),
      asked_tags_(memory) {}

void WalkableLevel::set_mesh(std::shared_ptr<const PolygonMesh> mesh) {
    if (mesh.get() != carved_.mesh()) {
        carved_.reset(std::move(mesh), shapes_);
        numbered_at_ = ++generation_;
        update_summaries();
    }
}

void WalkableLevel::note_new_grid() {
    for (std::size_t i = 0; i < sized_.size(); ++i) {
        const int size = static_cast<int>(i) + 1;
        sized_[i].reset();
        if (!grid_.empty()) {
            sized_[i].emplace(CellView(grid_, size), grid_, size, shapes_);
        }
    }
    ++generation_;
    if (const std::uint64_t frame = frame_of(grid_); frame != grid_frame_) {
        grid_frame_ = frame;
        numbered_at_ = generation_;
    }
}

const WalkableSpace* WalkableLevel::space_for(int size) const {
    if (carved_.mesh() != nullptr) {
        return &mesh_space_;
    }
    const std::optional<GridSpace>& sized = sized_[static_cast<std::size_t>(size - 1)];
    return sized ? &*sized : nullptr;
}

bool WalkableLevel::apply(const LevelEdits& edits, std::uint64_t revision) {
    const bool have_links_changed = hash_state(edits.links) != hash_state(edits_.links) ||
                                    hash_state(edits.rules) != hash_state(edits_.rules);
    edits_ = edits;
    GroundBox opened = have_links_changed ? Openings::everywhere() : GroundBox{};
    const bool has_changed = update_shapes(opened) || have_links_changed;
    if (opened.low.x <= opened.high.x) {
        openings_.add(opened, revision);
    }
    update_summaries();
    if (has_changed) {
        ++edit_count_;
        ++generation_;
        shared_edits_.note_change();
    }
    return has_changed;
}

/// Only the polygons under a shape that has come, gone or changed are cut again. `opened` grows
/// to hold those that have gone, and the new areas.
bool WalkableLevel::update_shapes(GroundBox& opened) {
    bool has_changed = false;
    std::span<const LevelShape> before = shapes_.all();
    std::span<const LevelShape> after = edits_.shapes;
    while (!before.empty() || !after.empty()) {
        if (!before.empty() && !after.empty() && before.front() == after.front()) {
            before = before.subspan(1);
            after = after.subspan(1);
            continue;
        }
        const bool has_gone =
            after.empty() || (!before.empty() && before.front().key <= after.front().key);
        std::span<const LevelShape>& list = has_gone ? before : after;
        carved_.touch(list.front());
        if (has_gone || list.front().kind == ShapeKind::area) {
            opened.include(list.front().prism.bounds().low);
            opened.include(list.front().prism.bounds().high);
        }
        list = list.subspan(1);
        has_changed = true;
    }
    if (has_changed) {
        shapes_.assign(edits_.shapes);
        carved_.carve(shapes_);
    }
    return has_changed;
}

void WalkableLevel::update_summaries() {
    lowest_link_cost_ = 1000;
    for_each_link([&](const OffMeshLink& link, const AccessRule& /*access*/) {
        lowest_link_cost_ = std::min(lowest_link_cost_, link.cost);
    });
    asked_tags_.clear();
    const auto add_tags_of = [&](const AccessRule& access) {
        asked_tags_.insert(asked_tags_.end(), access.only.begin(), access.only.end());
        asked_tags_.insert(asked_tags_.end(), access.except.begin(), access.except.end());
    };
    for (const LevelShape& shape : edits_.shapes) {
        add_tags_of(shape.access);
    }
    for (const LinkRule& rule : edits_.rules) {
        add_tags_of(rule.access);
    }
    std::sort(asked_tags_.begin(), asked_tags_.end());
}

TagSet WalkableLevel::tags_that_matter(const TagSet& tags) const {
    TagSet asked;
    for (const Tag tag : tags) {
        if (std::binary_search(asked_tags_.begin(), asked_tags_.end(), tag)) {
            asked.insert(tag).value();
        }
    }
    return asked;
}

std::span<const OffMeshLink> WalkableLevel::baked_links() const {
    return carved_.mesh() != nullptr ? carved_.mesh()->source().links
                                     : std::span<const OffMeshLink>();
}

Result<void> WalkableLevel::check_ends_of(const Link& link) const {
    for (const glm::vec3 end : {link.from, link.to}) {
        if (!math::is_valid(end)) {
            return invalid("a link cannot be NaN, infinite or beyond 1e12");
        }
        if (!(mesh() != nullptr ? mesh_space_.has_floor_at(end)
                                : grid_.is_walkable(grid_.cell_at(end)))) {
            return Error(ErrorCode::invalid_value,
                         fmt::format("link {} has an end at ({}, {}, {}), where there is no floor",
                                     link.id, end.x, end.y, end.z));
        }
    }
    return {};
}

AccessRule WalkableLevel::access_to(const OffMeshLink& link) const {
    const auto rule =
        std::partition_point(edits_.rules.begin(), edits_.rules.end(),
                             [&](const LinkRule& each) { return each.id < link.link.id; });
    return rule != edits_.rules.end() && rule->id == link.link.id ? rule->access : AccessRule{};
}

void WalkableLevel::fields(Archive& archive) {
    const bool is_overwritten =
        shared_edits_.visit(archive, [&](Archive& shared) { shared(edits_); });
    archive(edit_count_, openings_);
    if (is_overwritten && archive.expect([] { return true; })) {
        GroundBox opened;
        update_shapes(opened);
        update_summaries();
        ++generation_;
    }
}

} // namespace wits::detail
