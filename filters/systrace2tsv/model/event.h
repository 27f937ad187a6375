/* One trace event, whatever it was read from. Its text is borrowed until the next event. */
#ifndef EVENT_H
#define EVENT_H

#include "span.h"

#define NO_PID (-1)

enum {
	STATE_MAX = 15 /* bytes in a thread state such as D|K */
};

enum event_kind {
	EVENT_OTHER,
	EVENT_MARKER,
	EVENT_SWITCH,
	EVENT_WAKEUP, /* of `subject` */
	EVENT_NEW_TASK,
	EVENT_NAMING, /* says nothing we need but the name of `subject` */
	EVENT_BLOCKED_REASON
};

struct task {
	int64_t tid, prio;
	struct span comm;
};

/* What a program wrote to trace_marker. */
struct marker {
	char kind;        /* B, E, C and so on; 0 for free text */
	int64_t pid;      /* or NO_PID */
	bool from_driver; /* which may put any number in `pid` */
	struct span text, name, track;
	struct span value; /* of a counter, or the cookie of an async slice */
};

struct event {
	int64_t ts_ns;
	int64_t cpu, tid;
	int64_t pid; /* or NO_PID */
	uint64_t line;
	struct span task; /* empty if unknown */
	struct span flags, name, payload;
	bool is_dummy; /* added by a tool: its time and its task mean nothing */

	enum event_kind kind;
	union {
		struct marker marker;
		struct {
			struct task prev, next;
			struct span prev_state;
		} sched;
		struct task subject;
		struct {
			int64_t tid, iowait;
			struct span caller;
		} reason;
	};
};

#endif
