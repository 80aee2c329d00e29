#pragma once

#include <wits/memory/settings.hpp>

#include "agent/faculties/faculty.hpp"

namespace wits::detail {

/// Lets agents pass on their tracks, their probes and their lessons. A talk happens in the publish.
class TalkFaculty final : public FacultyWith<Talk> {
public:
    static constexpr std::size_t slot = faculty_slot("talk");

    Result<void> check(const ArchetypeDescription& /*archetype*/) const override {
        return check_settings("talk");
    }
    void declare(ArchetypeData& archetype) const override;
};

} // namespace wits::detail
