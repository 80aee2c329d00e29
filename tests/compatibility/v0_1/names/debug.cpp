#include "../headers.hpp"
#include "usage.hpp"

namespace v0_1 {

using namespace wits;

static_assert(std::is_same_v<Recording, std::vector<std::byte>>);

void use_debug_describe_header() {
    gives<std::string>(describe(any<Tag>(), any<const TagNames>()));
    gives<std::string>(describe(any<EntityId>(), any<const TagSet>(), any<const Agent>()));
    gives<std::string>(describe(any<EntityId>(), any<const TagSet>(), any<const Agent>(),
                                any<const EntityNames>()));
    gives<std::string>(describe(any<Target>(), any<const Agent>()));
    gives<std::string>(describe(any<Target>(), any<const Agent>(), any<const EntityNames>()));
    gives<std::vector<BlackboardValue>>(describe_blackboard(any<const Agent>()));
    gives<std::vector<BlackboardValue>>(
        describe_blackboard(any<const Agent>(), any<const EntityNames>()));
    gives<const char*>(to_string(any<Emotion>()));
    gives<const char*>(to_string(any<Source>()));
    gives<const char*>(to_string(any<ChangeKind>()));
}

void use_debug_draw_header() {
    gives<Color>(color_of(any<Emotion>()));
    draw_level(any<const World>(), any<DebugDraw>());
    gives<std::span<const OverlayKind>>(overlay_kinds());
    draw_agent(any<const World>(), any<const Agent>(), any<DebugDraw>());
    draw_agent(any<const World>(), any<const Agent>(), any<DebugDraw>(), any<Color>(),
               any<const Overlays>());
    draw_body(any<const Entity>(), any<UpAxis>(), any<DebugDraw>(), any<Color>());
    draw_beliefs(any<const Agent>(), any<DebugDraw>());
    draw_beliefs(any<const Agent>(), any<DebugDraw>(), any<const EntityNames>());
    draw_misbeliefs(any<const World>(), any<const Agent>(), any<DebugDraw>());
    draw_misbeliefs(any<const World>(), any<const Agent>(), any<DebugDraw>(),
                    any<const EntityNames>());
}

void use_label_placer() {
    gives<LabelPlacer>(LabelPlacer(any<glm::vec2>()));
    gives<std::optional<glm::vec2>>(any<LabelPlacer>().place(any<glm::vec2>(), any<glm::vec2>()));
}

void use_debug_recorder_header() {
    gives<Result<InspectorPage>>(make_inspector_page(any<std::span<const std::byte>>()));
}

void use_recorder() {
    gives<Recorder>(Recorder(any<const Simulation>()));
    gives<Recorder>(Recorder(any<const Simulation>(), any<RecorderSettings>()));
    gives<Recorder>(Recorder(std::move(any<Recorder>())));
    any<Recorder>() = std::move(any<Recorder>());
    gives<Result<void>>(any<Recorder>().follow(any<const Agent>()));
    gives<Result<void>>(
        any<Recorder>().follow(any<const Agent>(), any<std::string>(), any<Color>()));
    any<Recorder>().unfollow(any<const Agent>());
    any<Recorder>().capture();
    any<Recorder>().flush();
    any<Recorder>().redraw_scenery();
    gives<Recording>(any<Recorder>().recording());
}

void use_svg_canvas() {
    gives<SvgCanvas>(SvgCanvas(any<SvgSettings>()));
    any<SvgCanvas>().polyline(any<std::span<const glm::vec3>>(), any<Color>());
    any<SvgCanvas>().polygon(any<std::span<const glm::vec3>>(), any<Color>());
    any<SvgCanvas>().circle(any<glm::vec3>(), any<float>(), any<Color>());
    any<SvgCanvas>().point(any<glm::vec3>(), any<Color>());
    any<SvgCanvas>().text(any<glm::vec3>(), any<std::string_view>(), any<Color>());
    gives<Result<void>>(any<const SvgCanvas>().save(any<const std::string>()));
}

void check_debug_fields() {
    starts_with("BlackboardValue", //
                field<std::string>(&BlackboardValue::name),
                field<std::string>(&BlackboardValue::text));
    starts_with("Overlays", //
                field<bool>(&Overlays::sight), field<bool>(&Overlays::hearing),
                field<bool>(&Overlays::tracks), field<bool>(&Overlays::path),
                field<bool>(&Overlays::awareness), field<bool>(&Overlays::predictions),
                field<bool>(&Overlays::belief), field<bool>(&Overlays::probes),
                field<bool>(&Overlays::field), field<bool>(&Overlays::steering),
                field<bool>(&Overlays::position));
    starts_with("OverlayKind", //
                field<const char*>(&OverlayKind::name), field<bool Overlays::*>(&OverlayKind::flag),
                field<Color>(&OverlayKind::color), field<const char*>(&OverlayKind::meaning));
    starts_with("RecorderSettings", //
                field<std::string>(&RecorderSettings::title),
                field<float>(&RecorderSettings::interval),
                field<float>(&RecorderSettings::resolution),
                field<std::size_t>(&RecorderSettings::capacity),
                field<std::function<void(std::span<const std::byte>)>>(&RecorderSettings::stream),
                field<EntityNames>(&RecorderSettings::names),
                field<std::vector<std::string>>(&RecorderSettings::tag_names),
                field<std::function<void(DebugDraw&)>>(&RecorderSettings::draw_scenery),
                field<std::function<void(DebugDraw&)>>(&RecorderSettings::draw_props));
    field<std::string>(&InspectorPage::html);
    starts_with("SvgSettings", //
                field<glm::vec3>(&SvgSettings::low), field<glm::vec3>(&SvgSettings::high),
                field<UpAxis>(&SvgSettings::up), field<std::string>(&SvgSettings::title),
                field<float>(&SvgSettings::size));
}

} // namespace v0_1
