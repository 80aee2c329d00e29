// Memory, movement, coordination and tactics.

#include "io/archetype/faculties.hpp"

#include <wits/agent/squad.hpp>
#include <wits/agent/tactics.hpp>

namespace wits::detail {
namespace {

void read_settings(Form& form, Memory& settings) {
    form.read("tracks", settings.tracks);
    form.read("track_duration", settings.track_duration);
    form.read("sounds", settings.sounds);
    form.read("sound_duration", settings.sound_duration);
}

void read_settings(Form& form, Forgetting& settings) {
    form.read("negative", settings.negative);
    form.read("positive", settings.positive);
    if (form.has("interests")) {
        form.objects("interests", [&](Form& inner) {
            settings.interests.push_back({inner.tag("tag"), inner.number("importance")});
        });
    }
    form.read("decay", settings.decay);
    form.read("motives", settings.motives);
}

void read_settings(Form& form, Prediction& settings) {
    form.read("spread", settings.spread);
    form.read("learns", settings.learns);
    if (form.has("predictor")) {
        settings.predictor =
            std::get<Registry::Predictor>(form.pick("predictor", Category::predictor));
    }
}

void read_settings(Form& form, Belief& settings) {
    settings.about = form.tag("about", "");
    settings.speed = form.number("speed");
    form.read("hiding", settings.hiding);
    form.read("side", settings.side);
}

void read_settings(Form& form, Probes& settings) {
    settings.radius = form.number("radius");
    form.read("remembers", settings.remembers);
    form.read("height", settings.height);
    form.read("interval", settings.interval);
    form.read("duration", settings.duration);
    form.read("positive", settings.positive);
    form.read("negative", settings.negative);
    form.read("tolerance", settings.tolerance);
    form.read("dark_size", settings.dark_size);
    form.read("settle_time", settings.settle_time);
    form.read("change_duration", settings.change_duration);
    form.read("probes", settings.probes);
    form.read("objects", settings.objects);
    form.read("changes", settings.changes);
    form.read("views", settings.views);
    form.read("compares_sound", settings.compares_sound);
}

void read_settings(Form& form, Talk& settings) {
    settings.range = form.number("range");
    form.read("loss", settings.loss);
    form.read("distortion", settings.distortion);
}

void read_settings(Form& form, Radio& settings) { form.read("delay", settings.delay); }

void read_settings(Form& form, Movement& settings) {
    settings.speed = form.number("speed");
    form.read("acceleration_time", settings.acceleration_time);
    form.read_degrees("turn_rate", settings.turn_rate);
    form.read("patience", settings.patience);
    form.read("max_waypoints", settings.max_waypoints);
    form.read("shares_paths", settings.shares_paths);
}

void read_settings(Form& form, Avoidance& settings) {
    form.read("range", settings.range);
    form.read("neighbors", settings.neighbors);
    form.read("horizon", settings.horizon);
    form.read("wall_horizon", settings.wall_horizon);
    form.read("priority", settings.priority);
}

void read_settings(Form& form, Caution& settings) {
    settings.radius = form.number("radius");
    form.read("cost", settings.cost);
}

void read_settings(Form& form, LearnedMap& settings) {
    form.read("interval", settings.interval);
    form.read("retry_interval", settings.retry_interval);
}

void read_settings(Form& form, Coordination& settings) {
    form.read("claims", settings.claims);
    form.read("messages", settings.messages);
    form.read("message_duration", settings.message_duration);
}

void read_settings(Form& form, Actions& settings) { form.read("actions", settings.actions); }

void read_settings(Form& form, Tactics& settings) {
    form.read("crouch", settings.crouch);
    form.read("threat_time", settings.threat_time);
}

void read_settings(Form& form, Squad& settings) {
    settings.name = form.tag("name", "");
    settings.rank = form.integer("rank", 0);
    if (form.has("shares")) {
        settings.shares = form.tag_names("shares");
    }
    form.named_objects("roles", [&](Form& inner) {
        Role& role = settings.roles.emplace_back(Role{inner.place().key});
        inner.read("count", role.count);
        if (inner.has("suitability")) {
            role.suitability = inner.input("suitability");
        }
    });
}

void read_settings(Form& form, Capacities& settings) {
    form.read("events", settings.events);
    form.read("requests", settings.requests);
    form.read("queued_events", settings.queued_events);
    form.read("feelings", settings.feelings);
    form.read_limit("sensed_events", settings.sensed_events);
}

} // namespace

void read_faculties(Form& form, ArchetypeBuilder& builder) {
    read_faculty(form, "memory", read_settings, builder, &ArchetypeBuilder::memory);
    read_faculty(form, "forgetting", read_settings, builder, &ArchetypeBuilder::forgetting);
    read_faculty(form, "prediction", read_settings, builder, &ArchetypeBuilder::prediction);
    read_faculty(form, "belief", read_settings, builder, &ArchetypeBuilder::belief);
    read_faculty(form, "probes", read_settings, builder, &ArchetypeBuilder::probes);
    read_faculty(form, "talk", read_settings, builder, &ArchetypeBuilder::talk);
    read_faculty(form, "radio", read_settings, builder, &ArchetypeBuilder::radio);
    read_faculty(form, "movement", read_settings, builder, &ArchetypeBuilder::movement);
    read_faculty(form, "avoidance", read_settings, builder, &ArchetypeBuilder::avoidance);
    read_faculty(form, "caution", read_settings, builder, &ArchetypeBuilder::caution);
    read_faculty(form, "learned_map", read_settings, builder, &ArchetypeBuilder::learned_map);
    read_faculty(form, "coordination", read_settings, builder, &ArchetypeBuilder::coordination);
    read_faculty(form, "actions", read_settings, builder, &ArchetypeBuilder::actions);
    read_faculty<Tactics>(form, "tactics", read_settings, builder, &ArchetypeBuilder::tactics);
    read_faculty(form, "capacities", read_settings, builder, &ArchetypeBuilder::capacities);
}

void read_squad(Form& form, ArchetypeBuilder& builder) {
    read_faculty<Squad>(form, "squad", read_settings, builder, &ArchetypeBuilder::squad);
}

} // namespace wits::detail
