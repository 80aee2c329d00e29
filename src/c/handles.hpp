#pragma once

// From a WitsSimulation to its Session, and from a Result to a WitsStatus.

#include "c/job_board.hpp"
#include "c/session.hpp"

#include <memory>

namespace wits::c {

/// Gives a new, empty session its handle. It lives until Access::close().
Result<WitsSimulation> open_session();

/// Keeps the message for wits_last_error().
WitsStatus status_of(const Result<void>& result);

/// A number that no other call has given, and that is not 0.
std::uint64_t unique_number();

/// That of a simulation's place in the table. It is there for any handle, and on any thread.
JobBoard& job_board_of(WitsSimulation handle);

/// An error unless a simulation with this handle is alive.
Result<void> expect_open(WitsSimulation handle);

Error not_in_a_callback();

/// Holds a session for one call of the host's, against other threads and against its own callbacks.
class Access {
public:
    explicit Access(WitsSimulation handle);
    Access(const Access&) = delete;
    Access& operator=(const Access&) = delete;
    ~Access();

    const Result<Session*>& session() const { return session_; }

    /// Destroys the session, and makes its handle stale.
    void close();

private:
    Result<Session*> acquire() const;

    WitsSimulation handle_;
    Result<Session*> session_;
};

} // namespace wits::c
