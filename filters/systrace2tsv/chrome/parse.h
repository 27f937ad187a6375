/* One object of the array traceEvents, as it was written. */
#ifndef CHROME_PARSE_H
#define CHROME_PARSE_H

#include "base/mem.h"
#include "input/json.h"
#include "model/event.h"

#define BAD_TIME (NO_TIME + 1) /* no number, or beyond TIME_LIMIT */

/* If an event has several ids, the one that is lowest in this list is used. */
enum id_kind {
	ID_NONE,
	ID_LOCAL,
	ID_GLOBAL,
	ID_PLAIN
};

/* The keys of the args that clang gives to each of its totals. */
enum total_key {
	KEY_COUNT = 1 << 0,
	KEY_AVERAGE = 1 << 1
};

struct chrome_event {
	bool has_keys;
	char phase;         /* or 0 */
	bool args_are_cut;  /* printed, they would reach LINE_LIMIT */
	uint8_t total_keys; /* the bits of enum total_key for the keys in its args */
	enum id_kind id_kind;
	int64_t ts_ns, dur_ns, tts_ns, tdur_ns; /* or NO_TIME, or BAD_TIME */
	struct span name, category, pid, tid, id, scope;
	struct span args;      /* see model/args.h */
	struct span args_name; /* the value of args.name */
	uint64_t samples;      /* the length of args.data.cpuProfile.samples */
};

/* Set the first one or two, and zero the rest. */
struct chrome_parser {
	bool with_args; /* if not, the event's args stay empty */

	/* For a piece of JSON. Without it, an event's text is valid only until the next event. */
	struct arena *arena;

	struct chrome_event *event;
	struct buffer name, category, pid, tid, id, scope, args, args_name;
	size_t args_size;   /* their length when they are printed */
	struct buffer path; /* the key of the argument being read */
	size_t shared;      /* the bytes of path that are those of the last key in args */
};

/* Clears the event, and makes it the one that is parsed. */
void chrome_begin(struct chrome_parser *p, struct chrome_event *e);

/*
 * Consumes members of the object that has been entered. True if it stops at the value of a key that
 * it does not know, and false at the object's end.
 */
bool chrome_parse(struct chrome_parser *p, struct json *j, struct span *unknown);

/* Consumes a value, and returns the number of its elements: 0 unless it is an array. */
uint64_t chrome_count_elements(struct json *j);

/* True for the slices in which clang -ftime-trace adds up the others of one name. */
static inline bool
chrome_is_total(const struct chrome_event *e)
{
	return e->total_keys == (KEY_COUNT | KEY_AVERAGE) && span_starts(e->name, SPAN("Total "));
}

void chrome_parser_release(struct chrome_parser *p);

#endif
