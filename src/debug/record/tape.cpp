#include "debug/record/tape.hpp"

namespace wits::detail {

Tape::Tape(const RecorderSettings& settings, std::string_view header)
    : settings_(settings), header_(writer_.finish(header)) {
    if (settings_.stream) {
        settings_.stream(header_);
    }
}

void Tape::set_level(std::string_view line) {
    end_chunk();
    level_ = std::make_shared<const Recording>(writer_.finish(line));
    if (settings_.stream) {
        settings_.stream(*level_);
    }
}

void Tape::add_frame(std::string_view line) {
    constexpr std::size_t most_frames = 200;
    if (starts_chunk() && !settings_.stream) {
        // An earlier level counts toward the capacity, once it has been replaced.
        const bool is_new_level = !chunks_.empty() && chunks_.back().level != level_;
        kept_bytes_ += is_new_level ? chunks_.back().level->size() : 0;
        chunks_.push_back({level_});
    }
    append(writer_.write(line));
    const bool is_large = !chunks_.empty() && chunks_.back().frames.size() > settings_.capacity / 4;
    if (++frames_in_chunk_ == most_frames || is_large) {
        end_chunk();
    }
    drop_old_chunks();
}

void Tape::append(const Recording& bytes) {
    if (settings_.stream) {
        settings_.stream(bytes);
    } else {
        chunks_.back().frames.insert(chunks_.back().frames.end(), bytes.begin(), bytes.end());
        kept_bytes_ += bytes.size();
    }
}

void Tape::end_chunk() {
    if (frames_in_chunk_ > 0) {
        append(writer_.finish());
        frames_in_chunk_ = 0;
    }
}

void Tape::drop_old_chunks() {
    while (kept_bytes_ > settings_.capacity && chunks_.size() > 1) {
        kept_bytes_ -= chunks_[0].frames.size();
        kept_bytes_ -= chunks_[0].level != chunks_[1].level ? chunks_[0].level->size() : 0;
        chunks_.pop_front();
    }
}

Recording Tape::contents() const {
    Recording all = header_;
    const auto add = [&](const Recording& bytes) {
        all.insert(all.end(), bytes.begin(), bytes.end());
    };
    const Recording* level = nullptr;
    for (const Chunk& chunk : chunks_) {
        if (chunk.level.get() != level) {
            level = chunk.level.get();
            add(*level);
        }
        add(chunk.frames);
    }
    if (!chunks_.empty() && frames_in_chunk_ > 0) {
        add(writer_.ending());
    }
    return all;
}

} // namespace wits::detail
