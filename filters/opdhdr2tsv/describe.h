/* The two lines with which OProfile's reports begin. */
#ifndef DESCRIBE_H
#define DESCRIBE_H

#include "cpus.h"
#include "events.h"

/* Event files, read when they are first needed. All zero but the directory is a new catalog. */
struct catalog {
	const char *directory; /* NULL: that of an installed OProfile */

	struct dict cpus; /* by name; an id indexes the sets */
	struct event_set *sets;
	size_t set_capacity;
};

/* Each appends its line, or nothing if the processor is unknown or has no event files. */
void describe_cpu(struct buffer *to, const struct header *h);
void describe_event(struct buffer *to, struct catalog *c, const struct header *h, struct span name);

/* For a file whose path names no event. Empty if the event files do not either. */
struct span catalog_event_name(struct catalog *c, const struct header *h);

void catalog_release(struct catalog *c);

#endif
