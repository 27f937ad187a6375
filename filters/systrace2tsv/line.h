/* The prefix of an event line, in every layout. */
#ifndef LINE_H
#define LINE_H

#include "event.h"

enum {
	PREFIX_MAX = 48,
	PREFIX_SLOTS = 2048
};

/* A line's text up to its CPU, and what it was found to mean. */
struct prefix {
	char text[PREFIX_MAX];
	uint32_t tid;
	int32_t pid;
	uint8_t length, task_start, task_length;
};

/* All zero to begin with. */
struct line_parser {
	struct prefix known[PREFIX_SLOTS];
	bool counter_clock; /* a time without a unit was seen */
};

/*
 * Fills in the event up to its payload; false if the line is no event.
 * Eight bytes after the line must be readable.
 */
bool line_parse(struct line_parser *parser, struct span line, struct event *e);

#endif
