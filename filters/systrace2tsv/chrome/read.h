/* Reads the Trace Event format of Chrome, Node.js, clang and others, one JSON object at a time. */
#ifndef CHROME_READ_H
#define CHROME_READ_H

#include "chrome/timeline.h"

struct chrome {
	struct trace *trace;
	struct chrome_parser parser;
	struct chrome_event event; /* the parser's */
	struct thread *thread;     /* of the previous event; most writers group events by thread */
	uint32_t recording;        /* counts the recordings in the input, from 0 */
	size_t first_thread;       /* the index of this recording's first thread */
	struct buffer key;         /* scratch space */
	struct timeline timeline;
	bool has_phases;  /* some object had a ph */
	bool has_samples; /* some object had a member of that name, with elements */
	uint64_t skipped, first_skipped_line;

	/* Faults in the JSON are reported last, once it is known to be a trace. */
	uint64_t faults;
	struct place first_fault;
	struct quoted first_fault_text;
};

void chrome_init(struct chrome *c, struct trace *trace);

/* Takes an event that began at this place. */
void chrome_take_event(struct chrome *c, const struct chrome_event *e, struct place at);

void chrome_note_fault(struct chrome *c, struct place at, const char *text);

/* Counts something that stands among the events, and is none. */
void chrome_skip_event(struct chrome *c, uint64_t line);

/*
 * Consumes the value of a key that nothing reads, and counts it if it is recorded data. True if it
 * stops at an array traceEvents inside the value instead, which it does only before any event.
 */
bool chrome_skip_member(struct chrome *c, struct json *j, struct span key);

/* True if, after the first event, chrome_skip_member() would only skip the value that is next. */
bool chrome_ignores_member(struct json *j, struct span key);

/* Notes that the next events belong to another recording, which has threads of its own. */
void chrome_restart(struct chrome *c);

/* Gives the model all the events, warns of those that were skipped, and frees all memory. */
void chrome_finish(struct chrome *c);

#endif
