#pragma once

// Everything for behavior trees on your own context type. There is nothing to link.

#include <wits/decide/composites.hpp>
#include <wits/decide/decider.hpp>
#include <wits/decide/decorators.hpp>
#include <wits/decide/events.hpp>
#include <wits/decide/task.hpp>
