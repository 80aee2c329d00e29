#pragma once

#include <wits/core/detail/save_stream.hpp>

#include "agent/save/section.hpp"

#include <cstring>
#include <span>
#include <utility>

namespace wits::detail {

/// What the readers of both format versions share: a place in the bytes, and the outcome.
class SectionReader : public SaveStream {
public:
    SectionReader(const SectionReader&) = delete;
    SectionReader& operator=(const SectionReader&) = delete;

    std::size_t bytes_left() const final { return bytes_.size() - offset_; }
    void note_cut() final { outcome_.is_cut = true; }

    ReadOutcome finish(bool is_rejected) && {
        outcome_.is_read = !is_rejected && bytes_left() == 0;
        return std::move(outcome_);
    }

protected:
    SectionReader(std::span<const std::uint8_t> bytes, const ReadOptions& options)
        : bytes_(bytes), resets_missing_fields_(options.resets_missing_fields) {}
    ~SectionReader() = default;

    /// False if the bytes run out.
    bool take(void* data, std::size_t size) {
        if (size > bytes_left()) {
            return false;
        }
        if (size > 0) {
            std::memcpy(data, &bytes_[offset_], size);
            offset_ += size;
        }
        return true;
    }

    std::span<const std::uint8_t> bytes_;
    std::size_t offset_ = 0;
    bool resets_missing_fields_;
    ReadOutcome outcome_;
};

} // namespace wits::detail
