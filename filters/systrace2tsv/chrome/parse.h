/* One object of the array traceEvents, as it was written. */
#ifndef CHROME_PARSE_H
#define CHROME_PARSE_H

#include "input/json.h"
#include "model/event.h"

#define BAD_TIME (NO_TIME + 1) /* no number, or beyond TIME_LIMIT */

/* In the order of preference. */
enum id_kind {
	ID_NONE,
	ID_LOCAL,
	ID_GLOBAL,
	ID_PLAIN
};

/* Start from all zero. Each event takes over the memory of the last. */
struct chrome_event {
	bool has_keys;
	char phase;                             /* or 0 */
	int64_t ts_ns, dur_ns, tts_ns, tdur_ns; /* or NO_TIME, or BAD_TIME */
	enum id_kind id_kind;
	struct buffer name, category, pid, tid, id, scope;
	struct buffer args;      /* see model/args.h. They stop growing at LINE_LIMIT */
	struct buffer args_name; /* the value of args.name */
	struct buffer path;      /* the key of the argument being read */
};

/* Consumes the object that json_peek() has shown. Without `with_args`, e->args stays empty. */
void chrome_parse(struct chrome_event *e, struct json *j, bool with_args);

void chrome_event_release(struct chrome_event *e);

#endif
