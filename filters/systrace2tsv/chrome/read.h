/* The Trace Event format of Chrome, Node.js, clang and others: JSON objects to events. */
#ifndef CHROME_READ_H
#define CHROME_READ_H

#include "chrome/ids.h"
#include "chrome/timeline.h"

struct chrome {
	struct trace *trace;
	struct chrome_event event;
	struct chrome_ids ids;
	struct timeline timeline;
	bool has_phases; /* some object had a ph */
	uint64_t skipped, first_skipped_line;
};

void chrome_init(struct chrome *c, struct trace *trace);

/* Consumes an element of the array of events. Returns what is wrong with its values, or NULL. */
const char *chrome_read_event(struct chrome *c, struct json *j);

/* The events that follow are of another recording, whose threads are its own. */
void chrome_restart(struct chrome *c);

/* Gives the model all the events, sums up what was odd, and frees all. */
void chrome_finish(struct chrome *c);

#endif
