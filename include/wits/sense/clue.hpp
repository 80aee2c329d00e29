#pragma once

#include <wits/core/archive.hpp>
#include <wits/core/tag.hpp>

#include <glm/vec3.hpp>

#include <memory>

namespace wits {

/// What a sense found out about a place, with no entity to it.
struct Clue {
    glm::vec3 position{0};
    TagSet tags{};
    float strength = 1;
    bool followed = false; ///< Whether the agent has been there since.

    void fields(Archive& archive) { archive(position, tags, strength, followed); }
};

namespace detail {
class SenseBase;
}

/// A sense beyond sight and hearing, from smell() or make_sense(). It is a cheap value.
class Sense {
public:
    explicit Sense(std::shared_ptr<const detail::SenseBase> body) : body_(std::move(body)) {}

    /// Internal.
    const detail::SenseBase& body() const { return *body_; }

private:
    std::shared_ptr<const detail::SenseBase> body_;
};

/// A nose for the trails that World::leave() lays.
struct Smell {
    float radius = 0;
    TagSet notices{};      ///< Scents with any of these tags. If empty, all.
    float faintest = 0;    ///< It misses what is weaker than this.
    float interval = 0.2F; ///< Seconds.
};

/// The sense "smell". Its clue is the strongest scent in range that no wall hides, and of equal
/// ones the newest, so that going from clue to clue follows a trail.
Sense smell(const Smell& settings);

} // namespace wits
