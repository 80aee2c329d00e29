#include "io/archetype/faculties.hpp"
#include "io/archetype/limits.hpp"

#include <wits/core/detail/quoted_name.hpp>
#include <wits/io/mind_tables.hpp>
#include <wits/mind/species.hpp>
#include <wits/mind/starter_motives.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace wits::detail {
namespace {

void read_settings(Form& form, Learning& settings) {
    form.read("examples", settings.examples);
    form.read("rules", settings.rules);
    form.read("settle_time", settings.settle_time);
    settings.curiosity = form.text("curiosity", settings.curiosity);
    form.read("novelty", settings.novelty);
    form.read("tries", settings.tries);
    form.read("doubt_time", settings.doubt_time);
    form.read("trust", settings.trust);
    form.read("longest_delay", settings.longest_delay);
}

void read_settings(Form& form, Motive& settings) {
    form.read("kind", settings.kind,
              {to_string(MotiveKind::satiable), to_string(MotiveKind::signed_level)});
    form.read("level", settings.level);
    form.read("weight", settings.weight);
    form.read("drift", settings.drift);
    form.read("toward", settings.toward);
    form.read("tier", settings.tier,
              {to_string(Tier::none), to_string(Tier::need), to_string(Tier::want),
               to_string(Tier::desire)});
    form.read("urgent", settings.urgent);
    form.read("variation", settings.variation);
    form.accept(settings.validate());
}

void check_motive_of(Form& form, const std::string& motive) {
    const std::vector<std::string>& motives = form.reading().motive_names;
    if (std::find(motives.begin(), motives.end(), motive) == motives.end()) {
        form.refuse("motive",
                    "there is no motive " + quoted_name(motive) + suggestion_for(motive, motives));
    }
}

/// What an instinct and a consequence have in common.
template <class Row>
Row read_effect_row(Form& form, Mentions& behaviors) {
    Row row{form.tag_name("behavior")};
    row.tags = form.has("tags") ? form.tag_names("tags") : row.tags;
    row.motive = form.text("motive");
    row.change = form.number("change");
    form.read("odds", row.odds);
    form.read("delay", row.delay);
    form.mention("behavior", behaviors);
    form.mention("tags", form.reading().mind_names.tags);
    return row;
}

Lesson read_instinct(Form& form) {
    auto lesson = read_effect_row<Lesson>(form, form.reading().mind_names.innate);
    form.read("scope", lesson.scope,
              {to_string(LessonScope::rule), to_string(LessonScope::example)});
    form.read("count", lesson.count);
    form.read("trust", lesson.trust);
    form.read("at_least", lesson.at_least);
    lesson.sometimes = form.has("sometimes") ? form.tag_names("sometimes") : lesson.sometimes;
    form.accept(lesson.validate());
    check_motive_of(form, lesson.motive);
    return lesson;
}

Consequence read_consequence(Form& form) {
    auto consequence = read_effect_row<Consequence>(form, form.reading().mind_names.consequential);
    form.read("consumes", consequence.consumes);
    form.accept(consequence.validate());
    check_motive_of(form, consequence.motive);
    return consequence;
}

/// Empty if the file names none, or after a mistake.
template <class Table>
std::optional<Table> read_table(Form& form, std::string_view name, Documents* documents,
                                Result<Table> (*parse)(std::string_view, std::string_view)) {
    const Json* reference = form.value(name, text_schema, false);
    if (reference == nullptr || !form.is_sound()) {
        return std::nullopt;
    }
    const Result<Documents::Text> text = documents->read_beside(*reference);
    Result<Table> table = text ? parse(text->contents, text->path) : text.error();
    if (!table) {
        form.reading().fail(table.error());
        return std::nullopt;
    }
    return std::move(*table);
}

/// Reads the parts of a file that make a mind, and warns of the slips among them.
class MindReader {
public:
    MindReader(Form& form, std::string species, Documents* documents)
        : form_(form), reading_(form.reading()), species_(std::move(species)),
          documents_(documents) {}

    void read(ArchetypeBuilder& builder) {
        read_motive_list();
        for (const Motive& motive : motives_) {
            reading_.motive_names.push_back(motive.name);
        }
        if (!motives_.empty()) {
            builder.motives(motives_);
        }
        builder.instincts(read_instincts());
        if (form_.has("consequences")) {
            std::vector<Consequence> consequences;
            std::set<std::tuple<std::string, std::set<std::string>, std::string>> causes;
            form_.objects("consequences", [&](Form& inner) {
                const Consequence added = read_consequence(inner);
                if (!causes
                         .emplace(added.behavior, std::set(added.tags.begin(), added.tags.end()),
                                  added.motive)
                         .second) {
                    inner.refuse("motive", "an earlier one has the same behavior, tags and motive");
                }
                note_effect(consequences.emplace_back(added));
            });
            builder.consequences(std::move(consequences));
        }
        form_.object("learning", [&](Form& inner) {
            Learning settings;
            read_settings(inner, settings);
            inner.accept(settings.validate());
            builder.learning(settings);
            warn_of_twins_of(settings.curiosity);
        });
        warn_of_motives();
        if (!form_.has("motive_table") && !form_.has("knowledge_table")) {
            form_.warn("species", "it chooses the rows of a table, but the file names no table");
        }
    }

private:
    template <class Row>
    void note_effect(const Row& row) {
        if (row.change > 0) {
            raised_.insert(row.motive);
        }
    }

    /// The rows of other species are none of its business, unless they were meant for it.
    template <class Table>
    void warn_of_lost_rows(const Table& table) {
        std::set<std::string_view> reported;
        for (const auto& row : table.rows) {
            if (are_twins(row.species, species_) && reported.size() < 16 &&
                reported.insert(row.species).second) {
                reading_.warnings.push_back(
                    fmt::format("{}: the species {} differs from {} only in case or punctuation, "
                                "so this row is left out",
                                row.place, in_quotes(row.species), in_quotes(species_)));
            }
        }
    }

    /// Those of the table or the starter set, changed and added to by name.
    void read_motive_list() {
        if (const auto table = read_table(form_, "motive_table", documents_, parse_motives)) {
            const Result<std::vector<Motive>> rows = table->of(species_);
            motives_ = rows ? *rows : motives_;
            if (!rows) {
                form_.refuse("motive_table", rows.error().message());
            }
            warn_of_lost_rows(*table);
            for (const MotiveTable::Row& row : table->rows) {
                table_species_.insert(row.species);
                if (row.species == species_) {
                    places_[row.motive.name] = row.place;
                }
            }
        }
        if (form_.flag("starter_motives", false)) {
            motives_ = starter_motives();
            if (form_.has("motive_table")) {
                form_.refuse("starter_motives", "give either this or 'motive_table'");
            }
        }
        form_.named_objects("motives", [&](Form& inner) { read_motive(inner); });
    }

    void read_motive(Form& form) {
        const std::string& name = form.place().key;
        const auto known = std::find_if(motives_.begin(), motives_.end(),
                                        [&](const Motive& motive) { return motive.name == name; });
        read_settings(form, known != motives_.end() ? *known : motives_.emplace_back(Motive{name}));
        places_[name] = form.place().where();
        if (form.place().find("toward") != nullptr) {
            raised_.insert(name);
        }
        if (motives_.size() > max_motives) {
            reading_.fail_at_limit(form.place(), max_motives, "motives");
        }
    }

    std::vector<Lesson> read_instincts() {
        const auto table = read_table(form_, "knowledge_table", documents_, parse_knowledge);
        std::vector<Lesson> instincts;
        if (table) {
            take_rows(*table, instincts);
        }
        if (form_.has("instincts")) {
            form_.objects("instincts",
                          [&](Form& inner) { instincts.push_back(read_instinct(inner)); });
        }
        if (instincts.size() > limits::parts) {
            reading_.fail_at_limit(form_.place(), limits::parts, "instincts");
        }
        if (table && form_.is_sound() && !motives_.empty()) {
            const Result<Species> fits = Species::build({motives_, table->of(species_)});
            if (!fits) {
                form_.refuse("knowledge_table", fits.error().message());
            }
        }
        for (const Lesson& instinct : instincts) {
            note_effect(instinct);
        }
        return instincts;
    }

    void take_rows(const KnowledgeTable& table, std::vector<Lesson>& instincts) {
        warn_of_lost_rows(table);
        warn_of_mistyped_species(table);
        for (const KnowledgeTable::Row& row : table.rows) {
            if (row.species == species_) {
                instincts.push_back(row.lesson);
                reading_.mind_names.innate.add(row.lesson.behavior, row.place);
                for (const std::string& tag : row.lesson.tags) {
                    reading_.mind_names.tags.add(tag, row.place);
                }
            }
        }
        if (instincts.empty()) {
            form_.warn("knowledge_table", "it has no row for the species " + quoted_name(species_) +
                                              "; set 'species' to use another's");
        }
    }

    /// A species that has motives of its own is meant, however like this one its name is.
    void warn_of_mistyped_species(const KnowledgeTable& table) {
        Mentions strangers("species");
        for (const KnowledgeTable::Row& row : table.rows) {
            if (!table_species_.empty() && !table_species_.contains(row.species)) {
                strangers.add(row.species, row.place);
            }
        }
        Mentions own("species");
        own.add(species_, "");
        strangers.warn_of_strangers(own, "has no motives, so this row is left out",
                                    reading_.warnings, true);
    }

    std::string place_of(const Motive& motive) const {
        const auto found = places_.find(motive.name);
        return found != places_.end() ? found->second : "the starter motives";
    }

    void warn_of_twins_of(const std::string& curiosity) {
        const std::vector<std::string>& names = reading_.motive_names;
        for (const Motive& motive : motives_) {
            if (are_twins(motive.name, curiosity) &&
                std::count(names.begin(), names.end(), curiosity) == 0) {
                reading_.warnings.push_back(
                    fmt::format("{}: the motive {} differs from {} only in case or punctuation, so "
                                "new things do not relieve it",
                                place_of(motive), in_quotes(motive.name), in_quotes(curiosity)));
            }
        }
    }

    void warn_of_motives() {
        Mentions names("motive");
        for (const Motive& motive : motives_) {
            names.add(motive.name, place_of(motive));
        }
        names.warn_of_twins(reading_.warnings);
        for (const Motive& motive : motives_) {
            if (const std::string slip = slip_in_drift_of(motive, raised_.contains(motive.name));
                !slip.empty()) {
                reading_.warnings.push_back(place_of(motive) + ": " + slip);
            }
        }
    }

    Form& form_;
    Reading& reading_;
    std::string species_;
    Documents* documents_;
    std::vector<Motive> motives_;
    std::map<std::string, std::string> places_; ///< Where each motive was last described.
    std::set<std::string> table_species_;       ///< Those that the table of motives has.
    std::set<std::string> raised_;              ///< The motives that may leave 0 and drift back.
};

} // namespace

void read_motives(Form& form, ArchetypeBuilder& builder, const std::string& species,
                  Documents* documents) {
    MindReader(form, form.has("species") ? form.text("species") : species, documents).read(builder);
}

} // namespace wits::detail
