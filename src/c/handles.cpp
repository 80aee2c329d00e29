// With callback.cpp, this has the only mutable globals of wits. A handle that outlives its
// simulation can be recognized only by something else that does, and a null handle has nowhere else
// to leave its message.

#include "c/handles.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

namespace wits::c {
namespace {

constexpr std::uint64_t slot_count = 1024;

struct Slot {
    std::atomic<bool> is_taken{false};
    std::atomic<std::uint64_t> handle{0};
    std::atomic<const void*> caller{nullptr}; ///< Stands for the thread that is in a call.
    Session* session = nullptr;
    JobBoard jobs;
};

std::array<Slot, slot_count> slots;
std::atomic<std::uint64_t> numbers_given{0};

/// An array, since a thread-local with a destructor would keep the library from being unloaded.
thread_local std::array<char, 4096> last_error{};

const void* this_thread() { return last_error.data(); }

Slot& slot_of(WitsSimulation handle) {
    return slots[static_cast<std::size_t>(handle.bits % slot_count)];
}

Error stale_simulation() {
    return Error::literal(ErrorCode::not_found,
                          "the simulation's handle is null, or it has been destroyed");
}

void keep_message(std::string_view message) {
    std::size_t length = std::min(message.size(), last_error.size() - 1);
    const auto continues_a_character = [&] {
        return length < message.size() && (static_cast<unsigned char>(message[length]) >> 6U) == 2;
    };
    while (length > 0 && continues_a_character()) {
        --length;
    }
    std::memcpy(last_error.data(), message.data(), length);
    last_error[length] = '\0';
}

} // namespace

std::uint64_t unique_number() { return ++numbers_given; }

Result<WitsSimulation> open_session() {
    auto session = std::make_unique<Session>();
    for (std::size_t index = 0; index < slot_count; ++index) {
        Slot& slot = slots[index];
        if (!slot.is_taken.exchange(true)) {
            const WitsSimulation handle{unique_number() * slot_count + index};
            session->handle = handle;
            slot.session = session.release();
            slot.handle = handle.bits;
            return handle;
        }
    }
    return Error::literal(ErrorCode::over_limit,
                          "1,024 simulations are alive; call wits_destroy on those that are done");
}

WitsStatus status_of(const Result<void>& result) {
    if (result) {
        return WITS_OK;
    }
    keep_message(result.error().message());
    switch (result.error().code()) {
    case ErrorCode::invalid_value: break;
    case ErrorCode::not_found: return WITS_NOT_FOUND;
    case ErrorCode::over_limit: return WITS_OVER_LIMIT;
    case ErrorCode::wrong_time: return WITS_WRONG_TIME;
    case ErrorCode::bad_data: return WITS_BAD_DATA;
    }
    return WITS_INVALID_VALUE;
}

JobBoard& job_board_of(WitsSimulation handle) { return slot_of(handle).jobs; }

Result<void> expect_open(WitsSimulation handle) {
    const bool is_open = handle.bits != 0 && slot_of(handle).handle == handle.bits;
    return is_open ? Result<void>() : stale_simulation();
}

Error not_in_a_callback() {
    return Error::literal(ErrorCode::wrong_time,
                          "a callback cannot make this call; note it, and make it afterwards");
}

Access::Access(WitsSimulation handle) : handle_(handle), session_(acquire()) {}

Access::~Access() {
    if (session_) {
        slot_of(handle_).caller = nullptr;
    }
}

Result<Session*> Access::acquire() const {
    if (const Result<void> open = expect_open(handle_); !open) {
        return open.error();
    }
    Slot& slot = slot_of(handle_);
    const void* caller = nullptr;
    if (!slot.caller.compare_exchange_strong(caller, this_thread())) {
        return caller == this_thread() ? not_in_a_callback()
                                       : Error::literal(ErrorCode::wrong_time,
                                                        "another thread is using this simulation");
    }
    if (slot.handle != handle_.bits) { // Another thread has just destroyed it.
        slot.caller = nullptr;
        return stale_simulation();
    }
    return slot.session;
}

void Access::close() {
    Slot& slot = slot_of(handle_);
    delete *session_;
    session_ = stale_simulation();
    slot.handle = 0;
    slot.session = nullptr;
    slot.caller = nullptr;
    slot.is_taken = false;
}

} // namespace wits::c

const char* wits_last_error() { return wits::c::last_error.data(); }
