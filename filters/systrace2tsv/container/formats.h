/* The formats that a trace may have, and telling them apart. */
#ifndef FORMATS_H
#define FORMATS_H

#include "container/source.h"

struct format {
	const char *name; /* for `info`; NULL if its reader gives one */

	/* One of these tells it: by the head of the stream, or by one of its first lines. */
	bool (*starts)(struct stream *s);
	bool (*has_line)(struct span line);

	/* One of these reads it. The second is for a container, which may hold other formats. */
	void (*read)(struct trace *trace, struct stream *s);
	void (*unwrap)(struct source_context *source, struct stream *s);

	const char *if_empty; /* what it is if it holds no trace after all */
};

/* Consumes nothing. NULL if the stream is no trace. */
const struct format *formats_sniff(struct stream *s);

/* Gives the trace all the events, and reports what was odd about the format. */
void formats_read(const struct format *format, struct trace *trace, struct stream *s);

#endif
