// The task, inputs and targets of wits/agent/stations.hpp, and the things that no one has claimed.

#include "io/archetype/form.hpp"

#include <wits/agent/stations.hpp>
#include <wits/decide/detail/target_source.hpp>

#include <algorithm>

namespace wits::detail {
namespace {

std::string read_wanted_offer(Form& form) {
    form.reading().mind_names.uses_stations = true;
    const std::string wanted = form.tag_name("for", "");
    const std::vector<std::string>& motives = form.reading().motive_names;
    for (const std::string& motive : motives) {
        if (are_twins(wanted, motive)) {
            form.warn("for",
                      "it differs from the motive '" + motive + "' only in case or punctuation");
        } else if (is_typo_of(wanted, motive) &&
                   std::count(motives.begin(), motives.end(), wanted) == 0) {
            form.warn("for", "it is no motive, and so counts as a behavior; did you mean '" +
                                 motive + "'?");
        }
    }
    return wanted;
}

Made read_use_station(Form& form) {
    const std::string wanted = read_wanted_offer(form);
    return tasks::use_station(wanted, form.number("pace", 1.0F));
}

Made read_each_station(Form& form) {
    return std::make_shared<const CallableTargets<ListsStations>>(
        inputs::each_station(read_wanted_offer(form)));
}

Made read_each_unclaimed(Form& form) {
    return std::make_shared<const CallableTargets<ListsUnclaimed>>(
        inputs::each_unclaimed(form.tag_name("tag", "")));
}

} // namespace

void add_stock_stations(Vocabulary& vocabulary) {
    vocabulary.stock(Category::task)(
        "use_station", "Queues for the target, and does what it offers for a behavior or a motive.",
        read_use_station);
    const auto add_input = vocabulary.stock(Category::input);
    add_input("station_appeal", "The reward that it expects from the target's best offer.",
              [](Form& form) -> Made { return inputs::station_appeal(read_wanted_offer(form)); });
    add_input("time_to_station", "Seconds of walking and waiting until it could use the target.",
              [](Form& /*form*/) -> Made { return inputs::time_to_station(); });
    const auto add_targets = vocabulary.stock(Category::targets);
    add_targets("each_station",
                "The stations that it knows of, with an offer for a behavior or a motive.",
                read_each_station);
    add_targets("each_unclaimed",
                "All that it remembers with the tag, and that no other agent has claimed.",
                read_each_unclaimed);
}

} // namespace wits::detail
