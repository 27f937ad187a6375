/* A kernel profile in memory. Nearly all counters are 0, so only the others are kept. */
#ifndef PROFILE_H
#define PROFILE_H

#include "input/stream.h"

struct hit {
	uint64_t counter; /* it covers `step` bytes, from counter * step into the kernel's text */
	uint32_t ticks;
};

/* All zero is an empty profile. */
struct profile {
	bool big_endian; /* how step and ticks were read; the file does not say */
	bool cut;        /* known to have lost its end */
	uint32_t step;
	uint64_t counters;
	struct hit *hits; /* by rising counter; without the last counter */
	size_t hit_count, hit_capacity;
	uint32_t outside; /* the last counter, where kernels put ticks from outside their text */
};

/* Does the stream start as a profile does? Consumes nothing. */
bool at_profile(struct stream *s);

/* Reads it in the byte order that gives the smaller step. False if there is no counter. */
bool profile_read(struct profile *p, struct stream *s);

void profile_set_order(struct profile *p, bool big_endian);

/* The step if the file has that byte order. */
uint32_t profile_step_as(const struct profile *p, bool big_endian);

/* Takes away the ticks of an earlier snapshot. False, with an error, if it cannot be one. */
bool profile_subtract(struct profile *p, struct profile *earlier, struct place at);

/* Those of the last counter included. */
uint64_t profile_ticks(const struct profile *p);

void profile_release(struct profile *p);

#endif
