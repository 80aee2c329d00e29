// Written on the public interface for senses alone.

#include <wits/sense/custom.hpp>
#include <wits/sense/smell.hpp>

#include <tuple>

namespace wits {
namespace {

struct Nose {
    Smell settings;

    Result<void> validate() const {
        if (!math::is_positive(settings.radius) || !math::is_non_negative(settings.faintest)) {
            return Error(ErrorCode::invalid_value,
                         "radius must be above zero, and faintest cannot be negative or NaN");
        }
        return {};
    }

    void sense(Sensing& sensing) const {
        const World& world = sensing.world();
        const Entity& body = sensing.body();
        const auto rank_of = [&](const Scent& scent) {
            return std::tuple(scent.strength_at(world.view().now()), scent.time, &scent);
        };
        // A trail lies on the floor, which would block the host's ray, as would a kerb.
        const glm::vec3 lift = from_ground({0, 0}, world.settings().up, body.height / 2);
        const Scent* best = nullptr;
        world.view().for_each_scent(body.position, settings.radius, [&](const Scent& scent) {
            const bool matters =
                (settings.notices.empty() || scent.tags.contains_any(settings.notices)) &&
                scent.strength_at(world.view().now()) >= settings.faintest;
            if (matters && (best == nullptr || rank_of(scent) > rank_of(*best)) &&
                !sensing.is_blocked({body.position + lift, scent.position + lift, body.host_id})) {
                best = &scent;
            }
        });
        if (best != nullptr) {
            sensing.report({best->position, best->tags, best->strength_at(world.view().now())});
        }
    }
};

} // namespace

Sense smell(const Smell& settings) {
    return make_sense("smell", Nose{settings}, settings.interval);
}

} // namespace wits
