#pragma once

#include <wits/core/detail/quoted_name.hpp>
#include <wits/core/result.hpp>
#include <wits/core/tag.hpp>
#include <wits/mind/description.hpp>
#include <wits/mind/detail/consequences.hpp>
#include <wits/mind/detail/knowledge.hpp>
#include <wits/mind/detail/lessons.hpp>
#include <wits/mind/detail/mind_layout.hpp>
#include <wits/mind/lesson_text.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace wits {

/// What the minds of one kind share: validated motives, instincts and settings. Copies share one
/// set of data, which any thread may read. An Archetype with motives makes its own.
class Species {
public:
    // With no move operations, a Species is never empty.
    Species(const Species&) = default;
    Species& operator=(const Species&) = default;
    ~Species() = default;

    /// An error names the motive, the instinct or the consequence that is at fault.
    static Result<Species> build(SpeciesDescription description, TagNames names = {}) {
        auto data = std::make_shared<Data>(std::move(description), std::move(names));
        for (const auto step : {&Data::add_motives, &Data::add_settings, &Data::add_instincts,
                                &Data::add_consequences}) {
            if (auto added = (*data.*step)(); !added) {
                return added.error();
            }
        }
        return Species(std::move(data));
    }

    std::span<const Motive> motives() const { return data_->description.motives; }
    const std::optional<Learning>& learning() const { return data_->description.learning; }
    const TagNames& tag_names() const { return data_->names; }

    /// Its place in motives().
    std::optional<std::size_t> find(Tag motive) const {
        const std::vector<Tag>& all = data_->motive_tags;
        const auto place = std::find(all.begin(), all.end(), motive);
        return place != all.end() ? std::optional(static_cast<std::size_t>(place - all.begin()))
                                  : std::nullopt;
    }

    /// Whether both came from the same build().
    friend bool operator==(const Species&, const Species&) = default;

private:
    friend class Mind;

    struct Data {
        Data(SpeciesDescription described, TagNames known_names)
            : description(std::move(described)), names(std::move(known_names)),
              instincts({count(LessonScope::example), count(LessonScope::rule),
                         description.motives.size()}) {}

        std::size_t count(LessonScope scope) const {
            const auto is_in = [&](const Lesson& lesson) { return lesson.scope == scope; };
            return static_cast<std::size_t>(
                std::count_if(description.instincts.begin(), description.instincts.end(), is_in));
        }

        Result<void> add_motives() {
            if (description.motives.empty() || description.motives.size() > max_motives) {
                return detail::invalid("a mind needs from 1 to 16 motives");
            }
            for (const Motive& motive : description.motives) {
                Result<void> valid = motive.validate();
                if (valid && std::count(motive_tags.begin(), motive_tags.end(), motive.name) > 0) {
                    valid = detail::invalid("each motive needs a name of its own");
                }
                if (!valid) {
                    return valid.error().within("motive " + detail::quoted_name(motive.name));
                }
                if (description.learning && description.learning->curiosity == motive.name) {
                    curiosity = motive_tags.size();
                }
                layout.motives[layout.motive_count] = Tag(motive.name);
                layout.weights[layout.motive_count++] = motive.weight;
                motive_tags.emplace_back(motive.name);
            }
            return {};
        }

        Result<void> add_settings() {
            for (const std::string& name : description.tag_names) {
                if (auto added = names.add(name); !added) {
                    return added.error();
                }
            }
            const Learning learning = description.learning.value_or(Learning{});
            layout.examples = description.learning ? learning.examples : 0;
            layout.rules = description.learning ? learning.rules : 0;
            Result<void> valid = learning.validate();
            if (!curiosity && !learning.curiosity.empty() &&
                learning.curiosity != Learning{}.curiosity) {
                valid = Error(ErrorCode::not_found,
                              "there is no motive " + detail::quoted_name(learning.curiosity));
            }
            return valid ? valid : valid.error().within("learning");
        }

        Result<void> add_instincts() {
            detail::LessonReader reader(instincts, description.motives, names);
            for (const Lesson& lesson : description.instincts) {
                if (auto added = reader.add(lesson); !added) {
                    return added.error().within("instinct '" + detail::topic_of(lesson) + "'");
                }
            }
            reader.finish();
            return {};
        }

        Result<void> add_consequences() {
            for (const Consequence& each : description.consequences) {
                if (auto added = add_consequence(each); !added) {
                    const Lesson topic{each.behavior, each.tags};
                    return added.error().within("consequence '" + detail::topic_of(topic) + "'");
                }
            }
            return {};
        }

        Result<void> add_consequence(const Consequence& given) {
            if (auto valid = given.validate(); !valid) {
                return valid;
            }
            if (auto known = detail::require_motive(given.motive, description.motives); !known) {
                return known;
            }
            const Result<Tag> behavior = detail::tag_for(given.behavior, names);
            const Result<TagSet> tags = detail::tags_for(given.tags, names);
            if (!behavior || !tags) {
                return behavior ? tags.error() : behavior.error();
            }
            for (const detail::ConsequenceRule& earlier : consequences) {
                if (earlier.behavior == *behavior && earlier.tags == *tags &&
                    earlier.motive == Tag(given.motive)) {
                    return detail::invalid("an earlier one has the same behavior, tags and motive");
                }
            }
            consequences.push_back({*behavior, *tags, given.motive, given.change, given.odds,
                                    given.delay, given.consumes});
            return {};
        }

        SpeciesDescription description;
        TagNames names;
        detail::Knowledge instincts;
        std::vector<detail::ConsequenceRule> consequences;
        std::vector<Tag> motive_tags;
        std::optional<std::size_t> curiosity;
        detail::MindLayout layout;
    };

    explicit Species(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

} // namespace wits
