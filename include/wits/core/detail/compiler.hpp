#pragma once

/// Keeps a rare path out of a hot one, whose registers it would otherwise take.
#ifdef _MSC_VER
#define WITS_NOINLINE __declspec(noinline)
#else
#define WITS_NOINLINE __attribute__((noinline))
#endif
