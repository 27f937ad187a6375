/* What follows the prefix of an event line. */
#ifndef PAYLOAD_H
#define PAYLOAD_H

#include "model/event.h"

/*
 * Splits the event's name off its payload, and decodes the kinds that the tables know.
 * False if a scheduler's event cannot be decoded; it is then of no kind.
 * Eight bytes after the payload must be readable.
 */
bool payload_decode(struct event *e);

/* trace-cmd says this where it has no format for an event, and then prints the raw fields. */
static inline struct span
payload_fields(const struct event *e)
{
	struct span s = e->payload;

	span_take(&s, SPAN("[FAILED TO PARSE] "));
	return s;
}

#endif
