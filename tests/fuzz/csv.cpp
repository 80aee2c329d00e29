#include "fuzz/target.hpp"

#include <wits/io/mind_tables.hpp>

#include <algorithm>

void fuzz(std::string_view input) {
    using namespace wits;
    if (const Result<MotiveTable> motives = parse_motives(input); is_accepted(motives)) {
        WITS_ASSERT(motives->rows.empty() || motives->of(motives->rows.front().species),
                    "a species that was read has no motives");
    }

    const Result<KnowledgeTable> knowledge = parse_knowledge(input);
    if (!is_accepted(knowledge)) {
        return;
    }
    const KnowledgeTable again = parse_knowledge(format_knowledge(*knowledge).value()).value();
    const auto is_same = [](const KnowledgeTable::Row& a, const KnowledgeTable::Row& b) {
        return a.species == b.species && a.lesson == b.lesson;
    };
    WITS_ASSERT(std::equal(again.rows.begin(), again.rows.end(), knowledge->rows.begin(),
                           knowledge->rows.end(), is_same),
                "a table changed when it was written and read back");
}
