/* The text of atrace markers. */
#ifndef MARKER_H
#define MARKER_H

#include "model/event.h"

/* Sets the event's kind and mark. Any text is a marker: what has no known form is a note. */
void marker_parse(struct span text, struct event *e);

/* The same for a line of text, where a tool may have added the marker. Always true. */
static inline bool
as_marker(struct event *e, struct span text)
{
	marker_parse(text, e);
	e->is_dummy = e->ts_ns == 0 && span_starts(text, SPAN("trace_event_clock_sync:"));
	return true;
}

#endif
