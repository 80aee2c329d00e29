#include "window/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace window {
namespace {

void show_time_controls(Session& session, scenes::Controls& controls) {
    if (ImGui::Button("Rewind")) {
        session.rewind();
    }
    ImGui::SameLine();
    if (ImGui::Button(session.is_paused ? "Play###play" : "Pause###play", {64, 0})) {
        session.is_paused = !session.is_paused;
    }
    ImGui::SameLine();
    if (ImGui::Button("Step")) {
        session.step(controls);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(130);
    ImGui::SliderFloat("##speed", &session.speed, 0.125F, 16, "speed %.2f",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    int index = static_cast<int>(session.snapshot_index());
    const std::string clock = fmt::format("{:.2f} s", session.scene().simulation().now());
    if (ImGui::SliderInt("##past", &index, 0, static_cast<int>(session.snapshot_count()) - 1,
                         clock.c_str(), ImGuiSliderFlags_NoInput)) {
        session.go_to_snapshot(static_cast<std::size_t>(index));
    }
}

/// Returns the meaning of the one under the mouse, or null.
const char* show_overlay_switches(View& view) {
    const char* meaning = nullptr;
    for (const wits::OverlayKind& kind : wits::overlay_kinds()) {
        const float needed = ImGui::CalcTextSize(kind.name).x + ImGui::GetFrameHeight() + 4;
        if (&kind != wits::overlay_kinds().data() &&
            ImGui::GetItemRectMax().x + needed + 16 < ImGui::GetWindowWidth()) {
            ImGui::SameLine();
        }
        ImGui::PushStyleColor(ImGuiCol_CheckMark, packed(kind.color.with_alpha(255)));
        ImGui::Checkbox(kind.name, &(view.overlays.*kind.flag));
        ImGui::PopStyleColor();
        const ImVec2 low(ImGui::GetItemRectMin().x + ImGui::GetFrameHeight() + 4,
                         ImGui::GetItemRectMax().y - 2);
        ImGui::GetWindowDrawList()->AddRectFilled(low, {ImGui::GetItemRectMax().x, low.y + 3},
                                                  packed(kind.color));
        meaning = ImGui::IsItemHovered() ? kind.meaning : meaning;
    }
    return meaning;
}

} // namespace

void show_text(std::string_view text, wits::Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void show_controls(Session& session, View& view, scenes::Controls& controls) {
    show_time_controls(session, controls);
    const char* meaning = show_overlay_switches(view);
    ImGui::Checkbox("Overlays for all (O)", &view.shows_everyone);
    ImGui::SameLine();
    ImGui::Checkbox("Only what the chosen agent believes (B)", &view.beliefs_only);
    show_text(meaning != nullptr ? meaning
                                 : "Space pauses, comma rewinds, period steps, + and - set the "
                                   "speed. Right-drag pans, the wheel zooms, F fits.",
              muted);
}

void show_scene(Session& session) {
    ImGui::SetNextItemWidth(-78);
    if (ImGui::BeginCombo("##scene", std::string(session.info().name).c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const scenes::SceneInfo& info : scenes::all_scenes()) {
            if (ImGui::Selectable(std::string(info.name).c_str(), &info == &session.info())) {
                session.open(info);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (ImGui::Button("Restart", {-1, 0})) {
        session.open(session.info());
    }
    show_text(fmt::format("Here {}.", session.info().summary), muted);
    const std::string progress = session.scene().progress_of_play();
    if (const std::string_view help = session.scene().how_to_play(); !help.empty()) {
        show_text(help);
    }
    if (!progress.empty()) {
        show_text(progress, wits::palette::blue);
    }
    if (!session.notice().empty()) {
        show_text(session.notice(), wits::palette::red);
    }
}

void show_floor_chooser(const scenes::Scene& scene, View& view) {
    const int count = static_cast<int>(view.floors->count());
    if (count == 1) {
        return;
    }
    int number = static_cast<int>(view.shown_floor(scene)) + 1;
    bool follows = !view.picked_floor;
    ImGui::SetNextItemWidth(130);
    const bool has_slid =
        ImGui::SliderInt("##floor", &number, 1, count, fmt::format("floor %d of {}", count).c_str(),
                         ImGuiSliderFlags_NoInput);
    ImGui::SameLine();
    if (ImGui::Checkbox("Follow the agent (Home)", &follows) || has_slid) {
        view.picked_floor = follows && !has_slid
                                ? std::nullopt
                                : std::optional(static_cast<std::size_t>(number - 1));
    }
    show_text("Page Up and Page Down change the floor.", muted);
}

void show_story(Session& session) {
    if (!ImGui::CollapsingHeader("Story", ImGuiTreeNodeFlags_DefaultOpen)) {
        return;
    }
    int shown = 0;
    for (auto line = session.story().rbegin(); line != session.story().rend() && shown < 12;
         ++line) {
        if (line->time <= session.scene().simulation().now()) {
            show_text(fmt::format("{:.1f} s  {}", line->time, line->text));
            ++shown;
        }
    }
}

} // namespace window
