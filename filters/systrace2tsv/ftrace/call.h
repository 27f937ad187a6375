/* The calls that the function_graph tracer records, in each of their spellings. */
#ifndef CALL_H
#define CALL_H

#include "model/event.h"

/*
 * Both set the event's kind and mark: EVENT_BEGIN, EVENT_END, or EVENT_COMPLETE for a leaf.
 * graph_threads_call() makes of these what the model takes.
 */

/* From "    fn() {" and its like, with the indentation. */
bool call_parse(struct span text, int64_t dur_ns, struct event *e);

/* From the payload of an event of which call_is_event() holds. */
bool call_decode(struct event *e);

/* The column "+ 52.759 us   |", or its blanks and bar, which give NO_TIME. */
bool call_take_duration(struct span *s, int64_t *dur_ns);

/* Digits, perhaps with a fraction, in a unit of so many nanoseconds. */
bool call_take_time(struct span *s, uint64_t unit_ns, int64_t *ns);

static inline bool
call_is_event(struct span name)
{
	return name.n && (name.p[0] == 'f' || name.p[0] == 'g') &&
	       (span_is(name, "funcgraph_entry") || span_is(name, "funcgraph_exit") ||
	        span_is(name, "fgraph_retaddr_entry") || span_is(name, "graph_ent") ||
	        span_is(name, "graph_ret"));
}

/* These lines are mostly indentation, so it is passed eight bytes at a time. */
static inline struct span
after_spaces(struct span s)
{
	for (; s.n >= 8; s = span_from(s, 8)) {
		uint64_t others = load_le64(s.p) ^ EVERY_BYTE(' ');

		if (others)
			return span_from(s, (size_t)__builtin_ctzll(others) / 8);
	}
	while (span_take(&s, SPAN(" ")))
		;
	return s;
}

/* Removes the text, and any spaces before it, if it is there. */
static ALWAYS_INLINE bool
take_padded(struct span *s, struct span text)
{
	struct span rest = after_spaces(*s);

	if (!span_take(&rest, text))
		return false;
	*s = rest;
	return true;
}

#endif
