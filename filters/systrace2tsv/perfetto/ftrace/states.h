/* Converts the kernel's bit mask of a thread's state to letters. */
#ifndef STATES_H
#define STATES_H

#include "format/perfetto/dispatch.h"
#include "model/activity.h"

#define STATE_MASKS 0x2000 /* no kernel uses a higher bit */

/* All zero stands for a kernel whose version the trace does not give. */
struct kernel_version {
	uint64_t major, minor;
};

/* Set the version, and zero the rest. */
struct states {
	struct kernel_version version;
	struct state known[STATE_MASKS]; /* the letters of each mask, filled in on first use */
};

/* Sets the version, if this packet of system information gives one. */
void states_read_version(struct kernel_version *version, const struct packet *packet);

/* Returns letters such as S, D|K or R+, which point into `states`. */
struct span states_letters(struct states *states, uint64_t mask);

#endif
