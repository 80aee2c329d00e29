#pragma once

#include "debug/record/gzip.hpp"

#include <deque>
#include <memory>

namespace wits::detail {

/// Compresses a recording's lines, and streams them or keeps the latest. The frames are in chunks,
/// each of which can be read without those before it.
class Tape {
public:
    /// `settings` must outlive it.
    Tape(const RecorderSettings& settings, std::string_view header);
    Tape(const Tape&) = delete;
    Tape& operator=(const Tape&) = delete;
    ~Tape() { end_chunk(); }

    /// Whether the next frame must not build on earlier ones.
    bool starts_chunk() const { return frames_in_chunk_ == 0; }

    /// For the frames from now on.
    void set_level(std::string_view line);
    void add_frame(std::string_view line);
    Recording contents() const;

private:
    struct Chunk {
        std::shared_ptr<const Recording> level;
        Recording frames{};
    };

    void append(const Recording& bytes);
    void end_chunk();
    void drop_old_chunks();

    const RecorderSettings& settings_;
    GzipWriter writer_;
    Recording header_;
    std::shared_ptr<const Recording> level_;
    std::deque<Chunk> chunks_;
    std::size_t kept_bytes_ = 0;
    std::size_t frames_in_chunk_ = 0;
};

} // namespace wits::detail
