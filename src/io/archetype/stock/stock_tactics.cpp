// Position queries, the tasks that use them, and those of squads.

#include "io/archetype/form.hpp"
#include "tactics/query_data.hpp"

#include <wits/agent/squad.hpp>
#include <wits/agent/tactics.hpp>

namespace wits::detail {
namespace {

Anchor anchor_in(Form& form, std::string_view name, Anchor anchor) {
    form.read(name, anchor, {"self", "target", "threats", "place", "allies", "allies_spots"});
    return anchor;
}

Made read_around(Form& form) {
    const float radius = form.number("radius");
    const Anchor center = anchor_in(form, "center", Anchor::self);
    return where::around(center, radius, form.number("spacing", 0.0F));
}

Made read_ring(Form& form) {
    const float radius = form.number("radius");
    const Anchor center = anchor_in(form, "center", Anchor::target);
    std::uint32_t count = 24;
    form.read("count", count);
    return where::ring(center, radius, count);
}

Made read_cover_spots(Form& form) {
    const float radius = form.number("radius");
    return where::cover_spots(anchor_in(form, "center", Anchor::self), radius);
}

Made read_marked(Form& form) {
    const float radius = form.number("radius");
    const std::string tag = form.tag_name("tag", "");
    return where::marked(tag, radius, anchor_in(form, "center", Anchor::self));
}

Made read_remembered_spots(Form& form) {
    const float radius = form.number("radius");
    return where::remembered(form.tag_name("tag", ""), radius);
}

Made read_angle_to_facing(Form& /*form*/) {
    TestData in_degrees = *inside(where::angle_to_facing());
    in_degrees.unit = degrees(1);
    return PositionTest(std::make_shared<const TestData>(std::move(in_degrees)));
}

void add_stock_generators(Vocabulary::Stock add) {
    add("around", "The center's own place, and a lattice round it on every floor.", read_around);
    add("ring", "Points on a circle.", read_ring);
    add("cover_spots", "The places right behind something that blocks sight.", read_cover_spots);
    add("marked", "The spots that the game has marked with the tag.", read_marked);
    add("remembered", "The floor by each remembered thing with the tag.", read_remembered_spots);
}

void add_stock_position_tests(Vocabulary::Stock add) {
    add("distance", "In a straight line to the nearest.",
        [](Form& form) -> Made { return where::distance(anchor_in(form, "from", Anchor::self)); });
    add("path_length", "Of the shortest walk there.",
        [](Form& /*form*/) -> Made { return where::path_length(); });
    add("line_of_sight", "1 if it could see any of them from there, and otherwise 0.",
        [](Form& form) -> Made {
            return where::line_of_sight(anchor_in(form, "to", Anchor::threats));
        });
    add("line_of_fire", "1 if it could see the target by standing up or leaning out.",
        [](Form& /*form*/) -> Made { return where::line_of_fire(); });
    add("cover", "1 if it is hidden from all threats standing, and 0.5 if only crouching.",
        [](Form& /*form*/) -> Made { return where::cover(); });
    add("angle_to_facing", "In degrees: 0 ahead of the target, and 180 behind it.",
        read_angle_to_facing);
    add("height", "How far it lies above.",
        [](Form& form) -> Made { return where::height(anchor_in(form, "above", Anchor::target)); });
    add("light", "From 0 for pitch dark to 1.",
        [](Form& /*form*/) -> Made { return where::light(); });
    add("danger", "1 at a remembered danger, and 0 from the radius on.",
        [](Form& form) -> Made { return where::danger(form.number("radius")); });
    add("way_past_threats", "How near the walk there comes to a threat.",
        [](Form& /*form*/) -> Made { return where::way_past_threats(); });
    add("way_in_view", "The share of the walk there that a threat can see.",
        [](Form& /*form*/) -> Made { return where::way_in_view(); });
}

PositionTest position_test_in(Form& form) {
    const auto test = std::get<PositionTest>(form.pick("test", Category::test));
    return form.flag("only_when_choosing", false) ? test.only_when_choosing() : test;
}

void read_requirement(Form& form, PositionQuery& query) {
    const PositionTest test = position_test_in(form);
    std::optional<float> least;
    std::optional<float> most;
    form.read("at_least", least);
    form.read("at_most", most);
    if (!least && !most) {
        form.refuse({}, "give 'at_least', 'at_most' or both");
    }
    if (least) {
        query.at_least(test, *least);
    }
    if (most) {
        query.at_most(test, *most);
    }
}

PositionQuery read_query(Form& form) {
    PositionQuery query(form.text("query", "position"));
    for (const Made& source : form.picks("from", Category::generator)) {
        query.from(std::get<PositionGenerator>(source));
    }
    if (form.has("require")) {
        form.objects("require", [&](Form& inner) { read_requirement(inner, query); },
                     {.definition = "requirement"});
    }
    if (form.has("consider")) {
        const auto read = [&](Form& inner) {
            const PositionTest test = position_test_in(inner);
            query.consider(test, read_curve(inner));
        };
        form.objects("consider", read, {.allows_shorthand = true, .definition = "position_score"});
    }
    if (form.has("longest_walk")) {
        query.longest_walk(form.number("longest_walk"));
    }
    if (form.has("most_candidates")) {
        query.most_candidates(
            static_cast<std::uint32_t>(form.count("most_candidates", 1024, UINT32_MAX)));
    }
    return query;
}

MoveToBestOptions query_options(Form& form) {
    MoveToBestOptions options{form.tag_name("threats", "@hostile")};
    if (form.has("place")) {
        options.place = form.key<glm::vec3>("place");
    }
    return options;
}

Made read_move_to_best(Form& form) {
    const PositionQuery query = read_query(form);
    MoveToBestOptions options = query_options(form);
    form.read("pace", options.pace);
    form.read("crouch", options.crouch);
    return tasks::move_to_best(query, options);
}

Made read_find_position(Form& form) {
    PositionQuery query = read_query(form);
    if (form.flag("anywhere", false)) {
        query.anywhere();
    }
    const auto into = form.key<glm::vec3>("into");
    return tasks::find_position(query, into, query_options(form));
}

PositionOptions position_options(Form& form, bool aims) {
    PositionOptions options;
    form.read_amount("radius", options.radius);
    form.read("pace", options.pace);
    if (aims) {
        form.read_amount("range", options.range);
    }
    return options;
}

template <AgentTask (*Make)(std::string_view, const PositionOptions&), bool Aims>
Made read_position_task(Form& form) {
    const std::string threats = form.tag_name("threats", "@hostile");
    return Make(threats, position_options(form, Aims));
}

Made read_keep_distance(Form& form) {
    const std::string threats = form.tag_name("threats", "@hostile");
    const float least = form.number("least");
    const float most = form.number("most");
    return tasks::keep_distance(threats, least, most, {.pace = form.number("pace", 1.0F)});
}

Made read_surround(Form& form) {
    const float distance = form.number("distance");
    const std::string threats = form.tag_name("threats", "@hostile");
    return tasks::surround(threats, distance, {.pace = form.number("pace", 1.0F)});
}

Made read_lean_out(Form& form) {
    const AgentTask task = form.task("do");
    return tasks::lean_out(form.tag_name("threats", "@hostile"), task);
}

Made read_follow_leader(Form& form) {
    const float spacing = form.number("spacing");
    const bool is_custom = form.has("offsets");
    const bool has_shape = form.has("formation");
    const std::array stock{Formation::wedge(spacing), Formation::line(spacing),
                           Formation::column(spacing)};
    Formation formation = stock.at(form.choice("formation", {"wedge", "line", "column"}, 0));
    if (is_custom) {
        std::vector<glm::vec2> offsets;
        for (const glm::vec3 point : form.points("offsets")) {
            offsets.emplace_back(point.x, point.y);
            if (point.z != 0) {
                form.refuse("offsets", "an offset is [to the right, behind]");
            }
        }
        formation = Formation::of(offsets, spacing);
    }
    if (is_custom && has_shape) {
        form.refuse({}, "give either 'formation' or 'offsets'");
    }
    form.accept(formation.validate());
    return tasks::follow_leader(formation, form.number("pace", 1.5F));
}

void add_stock_tactical_tasks(Vocabulary::Stock add) {
    add("threatened", "Whether it has lately seen, heard or been hit by a threat.",
        [](Form& form) -> Made { return tasks::threatened(form.tag_name("threats", "@hostile")); });
    add("take_cover", "Goes to near cover from all threats.",
        read_position_task<tasks::take_cover, false>);
    add("find_firing_position", "Goes where it can see the target from within range.",
        read_position_task<tasks::find_firing_position, true>);
    add("flank", "Goes where it can see the target from the side or from behind.",
        read_position_task<tasks::flank, true>);
    add("hide", "Goes where no threat can see it.", read_position_task<tasks::hide, false>);
    add("keep_distance", "Stays between two distances from the target.", read_keep_distance);
    add("surround", "Takes its share of a circle round the target.", read_surround);
    add("lean_out", "Comes out of cover, runs a task, and goes back.", read_lean_out);
    add("move_to_best", "Goes to the best spot of a position query.", read_move_to_best);
    add("find_position", "Puts the best spot of a position query under a blackboard key.",
        read_find_position);
    add("is_leader", "Whether it leads its squad.",
        [](Form& /*form*/) -> Made { return tasks::is_leader(); });
    add("has_role", "Whether its squad has given it the role.",
        [](Form& form) -> Made { return tasks::has_role(form.tag_name("role")); });
    add("follow_leader", "Keeps its place in a formation behind its squad's leader.",
        read_follow_leader);
}

void add_stock_tactical_inputs(Vocabulary::Stock add) {
    add("threatened", "Whether it has lately seen, heard or been hit by a threat.",
        [](Form& form) -> Made {
            return inputs::threatened(form.tag_name("threats", "@hostile"));
        });
    add("in_position", "Whether it is on the spot that it has chosen.",
        [](Form& /*form*/) -> Made { return inputs::in_position(); });
    add("is_leader", "Whether it leads its squad.",
        [](Form& /*form*/) -> Made { return inputs::is_leader(); });
    add("has_role", "Whether its squad has given it the role.",
        [](Form& form) -> Made { return inputs::has_role(form.tag_name("role")); });
    add("squad_size", "How many members its squad has.",
        [](Form& /*form*/) -> Made { return inputs::squad_size(); });
}

} // namespace

void add_stock_tactics(Vocabulary& vocabulary) {
    add_stock_generators(vocabulary.stock(Category::generator));
    add_stock_position_tests(vocabulary.stock(Category::test));
    add_stock_tactical_tasks(vocabulary.stock(Category::task));
    add_stock_tactical_inputs(vocabulary.stock(Category::input));
}

} // namespace wits::detail
