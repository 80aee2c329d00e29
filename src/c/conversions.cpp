#include "c/conversions.hpp"

#include "agent/task_support.hpp"
#include "c/structs.hpp"

namespace wits::c {
namespace {

/// Whether the enumerators are 0, 1, 2 and so on in this order, as the C API's constants are.
template <class... Enum>
constexpr bool count_up(Enum... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}

static_assert(count_up(Attitude::neutral, Attitude::ally, Attitude::hostile));
static_assert(count_up(Emotion::neutral, Emotion::positive, Emotion::negative));
static_assert(count_up(Source::own_senses, Source::told, Source::hearsay));
static_assert(count_up(Alertness::unaware, Alertness::suspicious, Alertness::alert));
static_assert(count_up(Whereabouts::in_place, Whereabouts::missing, Whereabouts::passing));
static_assert(count_up(ActionStage::running, ActionStage::stopping, ActionStage::dropped));
static_assert(count_up(ChangeKind::added, ChangeKind::removed, ChangeKind::moved,
                       ChangeKind::emotion_changed, ChangeKind::sound_changed));
static_assert(count_up(WalkFailure::none, WalkFailure::no_way, WalkFailure::no_floor_at_goal,
                       WalkFailure::no_floor_under_agent, WalkFailure::out_of_reach,
                       WalkFailure::stuck, WalkFailure::search_gave_up));

// The C API has WITS_HOLDER_ANY before the first of these, and lacks ClaimStatus::none.
static_assert(count_up(Holder::nobody, Holder::self, Holder::ally, Holder::stranger));
static_assert(count_up(ClaimStatus::none, ClaimStatus::asked, ClaimStatus::waiting,
                       ClaimStatus::held));

Error reserved_is_set() { return detail::invalid("`reserved` must be 0"); }

} // namespace

Result<glm::vec3> read_point(const WitsVec3* point) {
    if (point == nullptr || !math::is_valid(from_c(*point))) {
        return detail::invalid("a point or a direction cannot be null, NaN or beyond 1e12");
    }
    return from_c(*point);
}

Result<Filter> read_filter(const char* text) {
    const Result<void> present = expect_not_null({{text, "filter"}});
    const Result<void> valid = present ? detail::check_side_in(text) : present;
    return valid ? Result(Filter(text)) : valid.error();
}

Result<Entity> read_body(const WitsBody* body, std::size_t size) {
    const Result<WitsBody> given = read_struct(body, size);
    if (!given || given->reserved != 0) {
        return given ? reserved_is_set() : given.error();
    }
    const WitsColor color = given->color;
    return Entity{.position = from_c(given->position),
                  .velocity = from_c(given->velocity),
                  .facing = has_direction(given->facing) ? from_c(given->facing) : Entity{}.facing,
                  .radius = given->radius,
                  .tags = from_c(given->tags),
                  .team = given->team,
                  .solid = given->is_solid != 0,
                  .host_id = given->host_id,
                  .height = given->height,
                  .camouflage = given->camouflage,
                  .color = color.alpha != 0 ? Color{color.red, color.green, color.blue, color.alpha}
                                            : Entity{}.color,
                  .holder = from_c(given->holder),
                  .hum = given->hum};
}

Result<Sound> read_sound(const WitsSound* sound, std::size_t size) {
    const Result<WitsSound> given = read_struct(sound, size);
    if (!given || given->reserved != 0) {
        return given ? reserved_is_set() : given.error();
    }
    if (given->loudness == 0) {
        return detail::invalid("a sound needs a `loudness` above 0; the usual one is 1");
    }
    return Sound{.position = from_c(given->position),
                 .tags = from_c(given->tags),
                 .loudness = given->loudness,
                 .maker = from_c(given->maker),
                 .reveals_maker = given->reveals_maker != 0,
                 .team = given->team};
}

Result<Event> from_c(const WitsEvent& event) {
    if (event.kind == 0) {
        return detail::invalid("an event needs a `kind`");
    }
    if (!fits_in<float>(event.value)) {
        return detail::invalid("an event's value cannot be NaN or beyond a float");
    }
    return Event{.kind = Tag::from_value(event.kind),
                 .subject = from_c(event.subject),
                 .position = from_c(event.position),
                 .value = static_cast<float>(event.value)};
}

OffMeshLink from_c(const WitsLink& link) {
    return {.link = {from_c(link.from), from_c(link.to), link.id},
            .both_ways = link.is_one_way == 0,
            .cost = or_default(link.cost, 1)};
}

Claim from_c(const WitsClaim& claim) {
    return {from_c(claim.thing), Tag::from_value(claim.name), or_default(claim.count, 1)};
}

WitsBody to_c(const Entity& entity) {
    const Color color = entity.color;
    WitsBody body{.host_id = entity.host_id,
                  .holder = to_c(entity.holder),
                  .position = to_c(entity.position),
                  .velocity = to_c(entity.velocity),
                  .facing = to_c(entity.facing),
                  .radius = entity.radius,
                  .height = entity.height,
                  .camouflage = entity.camouflage,
                  .hum = entity.hum,
                  .team = entity.team,
                  .tags = {},
                  .is_solid = to_c(entity.solid),
                  .color = {color.red, color.green, color.blue, color.alpha},
                  .reserved = 0};
    copy_tags(entity.tags, body.tags);
    return body;
}

WitsLink to_c(const Link& link) { return {to_c(link.from), to_c(link.to), link.id, 0, 0}; }

WitsTrack to_c(const Track& track) {
    WitsTrack item{.entity = to_c(track.id),
                   .host_id = track.entity.host_id,
                   .last_seen = track.last_seen,
                   .position = to_c(track.entity.position),
                   .velocity = to_c(track.entity.velocity),
                   .tags = {},
                   .is_visible = to_c(track.visible),
                   .holder = to_c(track.entity.holder),
                   .facing = to_c(track.entity.facing),
                   .team = track.entity.team,
                   .attitude = to_c(track.attitude),
                   .emotion = to_c(track.emotion),
                   .source = to_c(track.source),
                   .is_searched = to_c(track.searched),
                   .is_missing = to_c(track.is_missing),
                   .first_seen = track.first_seen};
    copy_tags(track.entity.tags, item.tags);
    return item;
}

WitsFocus to_c(const Focus& focus) {
    return {to_c(focus.id), focus.awareness, to_c(focus.alertness)};
}

WitsHeard to_c(const HeardSound& sound) {
    WitsHeard item{.maker = to_c(sound.maker),
                   .position = to_c(sound.position),
                   .level = sound.level,
                   .tags = {},
                   .attitude = to_c(sound.attitude),
                   .is_investigated = to_c(sound.investigated),
                   .time = sound.time};
    copy_tags(sound.tags, item.tags);
    return item;
}

WitsFelt to_c(const FeltStimulus& stimulus) {
    return {.source = to_c(stimulus.source),
            .kind = stimulus.kind.value(),
            .strength = stimulus.strength,
            .direction = to_c(stimulus.direction),
            .is_answered = to_c(stimulus.answered),
            .time = stimulus.time};
}

WitsProbe to_c(const MemoryProbe& probe) {
    return {to_c(probe.center), to_c(probe.mood), probe.last_visit};
}

WitsObject to_c(const RememberedObject& object) {
    WitsObject item{.entity = to_c(object.id),
                    .tags = {},
                    .position = to_c(object.position),
                    .emotion = to_c(object.emotion),
                    .whereabouts = to_c(object.whereabouts),
                    .source = to_c(object.source),
                    .last_seen = object.last_seen};
    copy_tags(object.tags, item.tags);
    return item;
}

WitsChange to_c(const Change& change) {
    WitsChange item{.object = to_c(change.object),
                    .cause = to_c(change.cause),
                    .kind = to_c(change.kind),
                    .tags = {},
                    .position = to_c(change.position),
                    .from = to_c(change.from),
                    .is_alarming = to_c(change.response() == Response::alarmed),
                    .is_explained = to_c(change.explained),
                    .time = change.time};
    copy_tags(change.tags, item.tags);
    return item;
}

WitsTicket to_c(const ClaimTicket& ticket) {
    const Claim& claim = ticket.claim;
    return {.claim = {to_c(claim.thing), claim.name.value(), claim.count},
            .status = to_c(ticket.status()) - 1,
            .ahead = ticket.ahead};
}

WitsMember to_c(const SquadMember& member) {
    return {to_c(member.id), to_c(member.position), member.role.value()};
}

WitsEvent to_c(const Event& event, const World& world, const Agent& agent) {
    return {.agent = to_c(agent.id()),
            .subject = to_c(event.subject),
            .host_id = host_id_of(world, agent, agent.id()),
            .subject_host_id = host_id_of(world, agent, event.subject),
            .kind = event.kind.value(),
            .position = to_c(event.position),
            .value = static_cast<double>(event.value),
            .sender = to_c(event.sender)};
}

std::uint64_t host_id_of(const World& world, const Agent& observer, EntityId subject) {
    if (!subject) {
        return 0;
    }
    if (const Entity* entity = world.find(subject)) {
        return entity->host_id;
    }
    for (const Track& track : observer.tracks()) {
        if (track.id == subject) {
            return track.entity.host_id;
        }
    }
    return 0;
}

} // namespace wits::c
