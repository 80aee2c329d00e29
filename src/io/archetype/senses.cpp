#include "io/archetype/faculties.hpp"

#include <wits/sense/custom.hpp>

namespace wits::detail {
namespace {

void read_settings(Form& form, Periphery& settings) {
    form.read_view_angle("field_of_view", settings.field_of_view);
    form.read("range", settings.range);
    form.read("clarity", settings.clarity);
}

void read_settings(Form& form, Gaze& settings) {
    form.read_degrees("yaw", settings.yaw);
    form.read_degrees("pitch", settings.pitch);
    form.read_degrees("turn_rate", settings.turn_rate);
}

void read_settings(Form& form, Sight& settings) {
    settings.range = form.number("range");
    form.read_view_angle("field_of_view", settings.field_of_view);
    form.read("notices", settings.notices);
    form.read("interval", settings.interval);
    form.read("alert_interval", settings.alert_interval);
    form.read("eye_height", settings.eye_height);
    form.object("periphery", [&](Form& inner) { read_settings(inner, settings.periphery); });
    form.read("dark_range", settings.dark_range);
    form.read("samples", settings.samples);
    form.read_limit("rays", settings.rays);
    form.read("reuse", settings.reuse);
    form.read("close_range", settings.close_range);
    form.object("gaze", [&](Form& inner) { read_settings(inner, settings.gaze); });
}

void read_settings(Form& form, Hearing& settings) {
    settings.radius = form.number("radius");
    form.read("notices", settings.notices);
    form.read("muffling", settings.muffling);
    form.read("masking", settings.masking);
    form.read("ear_height", settings.ear_height);
    form.read("door_muffling", settings.door_muffling);
    form.read("round_corners", settings.round_corners);
}

void read_settings(Form& form, Stimuli& settings) {
    form.read("duration", settings.duration);
    form.read("stimuli", settings.stimuli);
}

void read_settings(Form& form, Awareness& settings) {
    form.read("rise_time", settings.rise_time);
    form.read("fade_time", settings.fade_time);
    form.read("suspicious_at", settings.suspicious_at);
    form.read("motion", settings.motion);
    form.read("looming", settings.looming);
    form.read("warmth", settings.warmth);
    form.read("threat", settings.threat);
    form.read("narrowing", settings.narrowing);
}

void read_settings(Form& form, ErrorSize& settings) {
    form.read("base", settings.base);
    form.read("growth", settings.growth);
}

void read_settings(Form& form, Noise& settings) {
    form.object("position", [&](Form& inner) { read_settings(inner, settings.position); });
    form.object("velocity", [&](Form& inner) { read_settings(inner, settings.velocity); });
    form.read("distribution", settings.distribution, {"normal", "uniform"});
    form.read("drift_time", settings.drift_time);
    form.read("vertical", settings.vertical);
}

Feeling read_feeling(Form& form) {
    constexpr std::uint64_t largest_exact = std::uint64_t{1} << 53U;
    Feeling feeling;
    feeling.emotion =
        static_cast<Emotion>(form.choice("emotion", {"neutral", "positive", "negative"}));
    feeling.tag = form.tag("tag", "");
    if (form.has("held_by")) {
        feeling.held_by =
            static_cast<Holder>(form.choice("held_by", {"nobody", "self", "ally", "stranger"}));
    }
    feeling.host_id = form.count("host_id", 0, largest_exact - 1);
    form.accept(feeling.validate());
    return feeling;
}

Made read_smell(Form& form) {
    Smell settings;
    settings.radius = form.number("radius");
    form.read("notices", settings.notices);
    form.read("faintest", settings.faintest);
    form.read("interval", settings.interval);
    Sense nose = smell(settings);
    form.accept(inside(nose).validate());
    return nose;
}

} // namespace

void add_stock_senses(Vocabulary& vocabulary) {
    vocabulary.stock(Category::sense)("smell", "A nose for trails.", read_smell);
}

void read_senses(Form& form, ArchetypeBuilder& builder) {
    read_faculty(form, "sight", read_settings, builder, &ArchetypeBuilder::sight);
    read_faculty(form, "hearing", read_settings, builder, &ArchetypeBuilder::hearing);
    read_faculty(form, "stimuli", read_settings, builder, &ArchetypeBuilder::stimuli);
    read_faculty(form, "awareness", read_settings, builder, &ArchetypeBuilder::awareness);
    read_faculty(form, "noise", read_settings, builder, &ArchetypeBuilder::noise);
    builder.reaction_time(read_interval(form, "reaction_time"));
    if (form.has("senses")) {
        for (const Made& sense : form.picks("senses", Category::sense)) {
            builder.sense(std::get<Sense>(sense));
        }
    }
    if (form.has("feelings")) {
        std::vector<Feeling> feelings;
        form.objects("feelings", [&](Form& inner) { feelings.push_back(read_feeling(inner)); });
        builder.feelings(std::move(feelings));
    }
}

} // namespace wits::detail
