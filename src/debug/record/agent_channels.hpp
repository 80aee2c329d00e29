#pragma once

#include "debug/record/channel.hpp"

#include <wits/debug/draw.hpp>

#include <functional>
#include <map>

namespace wits::detail {

struct Subject {
    const World& world;
    const Floors& floors;
    Agent agent;
    const std::string& name;
    Color color;
    const EntityNames& names;
    const std::map<Tag, std::string>& tag_names; ///< Those of RecorderSettings.
};

/// Fills each channel of a living agent, which it gets from `channel_named`.
void record_agent(const Subject& subject,
                  const std::function<Channel&(std::string_view)>& channel_named);

} // namespace wits::detail
