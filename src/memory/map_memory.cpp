#include <wits/memory/detail/map_memory.hpp>

#include "sense/eye.hpp"

#include <algorithm>

namespace wits::detail {
namespace {

constexpr float doubted_cost = 20;

} // namespace

void MapMemory::reset(const Grid& truth) {
    grid_ = truth;
    grid_.clear();
    // The first other cost allocates, which must not happen in an agent's update.
    grid_.set({}, {.cost = doubted_cost});
    grid_.set({}, {});
    marks_.assign(static_cast<std::size_t>(truth.width()) *
                      static_cast<std::size_t>(truth.height()),
                  Mark::old);
    has_marks_ = false;
    ++revision_;
}

template <class Visit>
void MapMemory::for_each_error(const Grid& truth, glm::vec3 position, float distance,
                               Visit visit) const {
    if (!math::is_valid(position) || !math::is_non_negative(distance)) {
        return;
    }
    const GridSettings& settings = grid_.settings();
    const auto reach = static_cast<int>(std::min(distance / settings.cell_size, 63.0F)) + 1;
    const Cell center = grid_.cell_at(position);
    const Cell last{std::min(center.x + reach, grid_.width() - 1),
                    std::min(center.y + reach, grid_.height() - 1)};
    const auto short_of_cell = [&](float offset) {
        return offset - std::clamp(offset, -0.55F * settings.cell_size, 0.55F * settings.cell_size);
    };
    for (int y = std::max(center.y - reach, 0); y <= last.y; ++y) {
        for (int x = std::max(center.x - reach, 0); x <= last.x; ++x) {
            if (truth.at({x, y}) == grid_.at({x, y})) {
                continue;
            }
            const glm::vec2 middle = to_ground(grid_.center_of({x, y}) - position, settings.up);
            const glm::vec3 offset =
                from_ground({short_of_cell(middle.x), short_of_cell(middle.y)}, settings.up);
            if (math::length(offset) <= distance) {
                visit(Cell{x, y}, offset);
            }
        }
    }
}

void MapMemory::touch(const Grid& truth, glm::vec3 position, float distance) {
    for_each_error(truth, position, distance,
                   [&](Cell cell, glm::vec3 /*offset*/) { learn(truth, cell); });
}

std::size_t MapMemory::look(const Grid& truth, const World& world, const Sight& sight,
                            const Entity& body) {
    const UpAxis up = grid_.settings().up;
    const glm::vec3 eye =
        body.position + from_ground({0, 0}, up, head_height(sight.eye_height, body));
    const glm::vec3 ahead = math::direction_of(flatten(body.facing, up));
    const float least_cosine = math::cos(sight.field_of_view / 2) - 1e-5F;
    std::size_t rays = 0;
    for_each_error(truth, eye, sight.range, [&](Cell cell, glm::vec3 offset) {
        if (math::dot(math::direction_of(offset, ahead), ahead) < least_cosine) {
            return;
        }
        ++rays;
        if (!world.is_blocked({eye, eye + offset, body.host_id})) {
            learn(truth, cell);
        }
    });
    return rays;
}

void MapMemory::learn(const Grid& truth, Cell cell) {
    grid_.set(cell, truth.at(cell));
    mark_of(cell) = Mark::fresh;
    has_marks_ = true;
    ++revision_;
}

MapMemory::Mark& MapMemory::mark_of(Cell cell) {
    const int index = cell.y * grid_.width() + cell.x;
    return marks_[static_cast<std::size_t>(index)];
}

bool MapMemory::doubt() {
    const std::uint64_t before = revision_;
    for (int y = 0; y < grid_.height(); ++y) {
        for (int x = 0; x < grid_.width(); ++x) {
            if (!grid_.is_walkable({x, y}) && mark_of({x, y}) == Mark::old) {
                grid_.set({x, y}, {.opaque = grid_.at({x, y}).opaque, .cost = doubted_cost});
                mark_of({x, y}) = Mark::doubted;
                has_marks_ = true;
                ++revision_;
            }
        }
    }
    return revision_ != before;
}

void MapMemory::settle() {
    for (int y = 0; y < grid_.height() && has_marks_; ++y) {
        for (int x = 0; x < grid_.width(); ++x) {
            if (mark_of({x, y}) == Mark::doubted) {
                grid_.set({x, y}, {.walkable = false, .opaque = grid_.at({x, y}).opaque});
                ++revision_;
            }
            mark_of({x, y}) = Mark::old;
        }
    }
    has_marks_ = false;
}

void MapMemory::fields(Archive& archive) {
    archive(grid_, marks_, revision_, has_marks_);
    if (marks_.size() !=
        static_cast<std::size_t>(grid_.width()) * static_cast<std::size_t>(grid_.height())) {
        reset(Grid());
        archive.reject();
    }
}

} // namespace wits::detail
