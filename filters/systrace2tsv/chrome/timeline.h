/* Timed JSON events, held until the input ends and then given to the model in time order. */
#ifndef CHROME_TIMELINE_H
#define CHROME_TIMELINE_H

#include "chrome/parse.h"
#include "model/order.h"
#include "model/trace.h"

struct timeline {
	struct trace *trace;
	uint64_t events;
	int64_t first_ns;
	struct order unpaired; /* B and E, if slices are needed */
	struct order all;
	struct event event;
	struct buffer text; /* that is put together for one event */
};

void timeline_init(struct timeline *t, struct trace *trace);

/* Does the table use the args of an event of this phase? */
bool timeline_needs_args(const struct timeline *t, char phase);

/* Its ts_ns is a time, and so is the end of an X that has one. */
void timeline_add(struct timeline *t, const struct chrome_event *e, const struct thread *thread);

/* Gives the model all the events, and frees them. */
void timeline_finish(struct timeline *t);

#endif
