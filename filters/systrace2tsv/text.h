/* Lines of ftrace text to events: the second stage, between the containers and the trace. */
#ifndef TEXT_H
#define TEXT_H

#include "line.h"
#include "stream.h"
#include "trace.h"

/* Start from all zero but for the trace. */
struct text {
	struct trace *trace;
	bool found;               /* a "# tracer:" line or an event */
	bool unrecognised_layout; /* function_graph */
	uint64_t promised;        /* events, by the headers so far */
	uint64_t lost_markers, undecoded, first_skipped;
	struct line_parser parser;
};

/* Takes the line that s has just given. */
void text_line(struct text *text, const struct stream *s, struct span line);

/* Takes the rest of a stream that is plain trace text. */
void text_read(struct text *text, struct stream *s);

/* Does a file with this line in its head hold trace text? */
bool text_recognises(struct text *text, struct span line);

/* Sums up what was odd. */
void text_finish(const struct text *text);

#endif
