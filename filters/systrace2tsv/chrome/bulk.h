/* Reads a long series of plain events on several threads. */
#ifndef CHROME_BULK_H
#define CHROME_BULK_H

#include "chrome/read.h"

/* When to try next. Set the first, and zero the rest. */
struct bulk_plan {
	bool (*is_trace_key)(struct span key); /* an object with such a key is left to the caller */
	uint64_t events_alone;                 /* since the last try */
	unsigned failures;                     /* tries in a row that soon ended */
};

/*
 * Call this after each event. Now and then it takes all the events that follow, up to anything
 * unusual, and leaves the tokenizer after the last of them.
 */
void bulk_try(struct bulk_plan *plan, struct chrome *c, struct json *j);

#endif
