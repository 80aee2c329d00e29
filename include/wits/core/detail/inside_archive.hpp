#pragma once

#include <wits/core/archive.hpp>

#include <cstdint>
#include <span>
#include <utility>

namespace wits::detail {

/// What wits's own `fields` functions, and its saves, may do with an Archive beyond what a game
/// may.
class InsideArchive {
public:
    explicit InsideArchive(Archive& archive) : archive_(archive) {}

    /// An Archive for one part of a save.
    static Archive writing(SaveStream& stream) { return with(Archive::Mode::write, &stream); }
    static Archive reading(SaveStream& stream) { return with(Archive::Mode::read, &stream); }

    /// One that does nothing but show the ids to its translator.
    static Archive finding_ids() { return with(Archive::Mode::find_ids, nullptr); }

    template <class T>
    static void undo_read(T& value, std::span<const std::byte> before) {
        Archive::undo_read(value, before);
    }

    bool is_rejected() const { return archive_.rejected_; }

    /// Says that what was just read has been cut or converted to fit, which a load reports.
    void note_cut() {
        if (archive_.stream_ != nullptr) {
            archive_.stream_->note_cut();
        }
    }

    /// From here on, what is read comes from a save, and so may be anything at all.
    void distrust() { archive_.is_checking_ = archive_.bounds_numbers_ = archive_.is_reading(); }

    /// From here on, the bytes never leave the program, and are never compared.
    void begin_snapshot(SnapshotShelf& shelf) { archive_.shelf_ = &shelf; }

    /// Null unless this is a snapshot.
    SnapshotShelf* shelf() const { return archive_.shelf_; }

    bool is_hashing() const { return archive_.mode_ == Archive::Mode::hash; }

    /// Visits fields whose numbers may be huge, infinite or NaN even in a save.
    template <class... Fields>
    void unbounded(Fields&... fields) {
        const bool before = std::exchange(archive_.bounds_numbers_, false);
        archive_(fields...);
        archive_.bounds_numbers_ = before;
    }

    /// Visits plain data, or vectors of it, whose `fields` do nothing but list and check.
    /// A snapshot copies their bytes in one go.
    template <class... Fields>
    void plain(Fields&... fields) {
        if (shelf() != nullptr) {
            (archive_.copy_bytes(fields), ...);
        } else {
            archive_(fields...);
        }
    }

    /// Visits a count of the world's publishes.
    void world_tick(std::uint64_t& tick) {
        archive_(tick);
        if (translator() != nullptr) {
            translator()->world_tick(tick);
        }
    }

    IdTranslator* translator() const { return archive_.translator_; }
    void set_translator(IdTranslator* translator) { archive_.translator_ = translator; }

private:
    static Archive with(Archive::Mode mode, SaveStream* stream) {
        Archive archive(mode);
        archive.stream_ = stream;
        return archive;
    }

    Archive& archive_;
};

inline InsideArchive inside(Archive& archive) { return InsideArchive(archive); }

} // namespace wits::detail
