/* The running kernel's profile. */
#ifndef LIVE_H
#define LIVE_H

#include <stdbool.h>

#define LIVE_PROFILE "/proc/profile"

/* Is this operand the live profile, under whatever name? "-" is standard input. */
bool live_is(const char *path);

/* False, with an error that says how to turn it on, if profiling is off. */
bool live_available(void);

/* Each reports its own failure. Setting the multiplier resets the counters too. */
void live_reset(void);
void live_set_multiplier(int multiplier);

#endif
