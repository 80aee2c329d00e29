#pragma once

#include "c/host_words.hpp"

#include <array>

namespace wits::c {

/// One value of an action's own state. It has its name, so that a save still loads after a patch
/// has added, removed or reordered the action's values.
struct ActionValue {
    Tag name{};
    std::uint8_t type = 0;
    // Those that the type does not use are zero, so that equal values have equal hashes.
    double number = 0;
    glm::vec3 vector{0};
    Tag tag{};
    EntityId entity{};

    static ActionValue of(Tag name, const WitsValue& value) {
        ActionValue kept{.name = name, .type = static_cast<std::uint8_t>(value.type)};
        switch (value.type) {
        case WITS_TYPE_BOOL: kept.number = value.number != 0 ? 1 : 0; break;
        case WITS_TYPE_VECTOR: kept.vector = from_c(value.vector); break;
        case WITS_TYPE_TAG: kept.tag = Tag::from_value(value.tag); break;
        case WITS_TYPE_ENTITY: kept.entity = from_c(value.entity); break;
        default: kept.number = value.number; break;
        }
        return kept;
    }

    WitsValue value() const { return {number, to_c(entity), to_c(vector), tag.value(), type}; }

    void fields(Archive& archive) { archive(name, type, number, vector, tag, entity); }
};

/// The values of a running action, with room for `Capacity`. A save has only those in use, so it
/// still fits after a patch has changed their number.
template <std::size_t Capacity>
class ActionValues {
public:
    using HostValues = std::array<WitsValue, Capacity>;

    /// In the order of the declarations. One that it does not have is its fallback.
    HostValues read(std::span<const DeclaredValue> declared) const {
        HostValues values{};
        for (std::size_t i = 0; i < declared.size(); ++i) {
            values[i] = declared[i].fallback;
            for (const ActionValue& kept : std::span(values_).first(count_)) {
                if (kept.name == declared[i].tag && kept.type == values[i].type) {
                    values[i] = kept.value();
                }
            }
        }
        return values;
    }

    /// Returns false, and keeps none, if the host has changed a type or stored a NaN.
    bool keep(std::span<const DeclaredValue> declared, const HostValues& values) {
        for (std::size_t i = 0; i < declared.size(); ++i) {
            if (values[i].type != declared[i].fallback.type || !is_valid_value(values[i])) {
                return false;
            }
        }
        count_ = declared.size();
        for (std::size_t i = 0; i < count_; ++i) {
            values_[i] = ActionValue::of(declared[i].tag, values[i]);
        }
        return true;
    }

    void fields(Archive& archive) {
        const std::size_t stored = archive.length(count_);
        if (stored > Capacity) {
            archive.reject();
            return;
        }
        for (ActionValue& value : std::span(values_).first(stored)) {
            archive(value);
        }
        if (archive.is_reading()) {
            count_ = stored;
        }
    }

private:
    std::array<ActionValue, Capacity> values_{};
    std::size_t count_ = 0;
};

} // namespace wits::c
