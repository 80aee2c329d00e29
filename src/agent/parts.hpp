#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/detail/inside_archive.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace wits::detail {

/// One piece of the state of an agent or a simulation, which a load or a reload keeps or resets as
/// a whole.
struct Part {
    std::string_view name;
    std::string_view key{}; ///< Tells apart those of one name, such as a blackboard's values.

    /// Raise it, and add a step to save/migrations.cpp, when the part's fields change in any way
    /// other than by adding, removing or reordering named ones.
    std::uint32_t version = 1;

    /// A hash of the settings that give its values their meaning. What was written under another
    /// shape is of no use.
    std::uint64_t shape = 0;

    bool is_minor = false;     ///< Whether it may start afresh with no report, as derived work may.
    bool stays_behind = false; ///< Whether it is left out of the save of a single agent.

    /// Such as "blackboard/health".
    std::string full_name() const {
        return std::string(name) + (key.empty() ? "" : "/") + std::string(key);
    }
};

/// Is shown the parts of an agent or a simulation, in a fixed order. That one list feeds the hash,
/// the snapshot, the save and the reload.
class PartVisitor {
public:
    /// Refers to a callable that takes an Archive.
    struct Contents {
        void* callable;
        void (*call)(void*, Archive&);

        void fields(Archive& archive) const { call(callable, archive); }
    };

    template <class Visit>
    void add_with(const Part& part, Visit visit_fields) {
        visit(part, {&visit_fields, [](void* callable, Archive& archive) {
                         (*static_cast<Visit*>(callable))(archive);
                     }});
    }

    template <class... Fields>
    void add(const Part& part, Fields&... fields) {
        add_with(part, [&](Archive& archive) { archive(fields...); });
    }

protected:
    ~PartVisitor() = default;

private:
    virtual void visit(const Part& part, Contents contents) = 0;
};

using PartContents = PartVisitor::Contents;

/// Calls `function(const Part&, PartContents)` for each part that `owner.list_parts` lists.
template <class Owner, class Function>
void for_each_part(Owner& owner, Function function) {
    class Caller final : public PartVisitor {
    public:
        explicit Caller(Function& called) : function_(called) {}

    private:
        void visit(const Part& part, Contents contents) override { function_(part, contents); }

        Function& function_;
    };
    Caller caller(function);
    owner.list_parts(caller);
}

/// Passes each part to one archive, back to back.
template <class Owner>
void archive_parts(Owner& owner, Archive& archive) {
    for_each_part(owner, [&](const Part& /*part*/, PartContents contents) { archive(contents); });
}

/// A shape from a few numbers.
template <class... Numbers>
std::uint64_t shape_of(Numbers... numbers) {
    return hash_state(std::array{static_cast<double>(numbers)...});
}

} // namespace wits::detail
