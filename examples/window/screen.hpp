#pragma once

#include <wits/core/result.hpp>

#include <SDL.h>
#include <imgui.h>

#include <vector>

namespace window {

/// Owns the SDL window, its OpenGL context and Dear ImGui's.
class Screen {
public:
    Screen() = default;
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen();

    wits::Result<void> open();
    void set_title(const std::string& title);

    /// The events since the last frame, which ImGui has been given too.
    static std::vector<SDL_Event> begin_frame();

    /// `map` goes under ImGui's windows.
    void end_frame(std::vector<ImDrawList*> map);

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::string title_;
};

} // namespace window
