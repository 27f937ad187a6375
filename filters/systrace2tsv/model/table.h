/* The interface between the model and a table: what the table asks for, and the calls it gets. */
#ifndef TABLE_H
#define TABLE_H

#include "base/idmap.h"
#include "model/event.h"
#include "tsv/writer.h"

struct interval;
struct request;
struct slice;
struct thread;
struct trace;

/* What a table uses. The model and the readers may skip the work for everything else. */
enum need {
	NEED_SLICES = 1 << 0, /* slices on the tracks of threads */
	NEED_ASYNC = 1 << 1,  /* slices on all other tracks, and instants */
	NEED_COUNTERS = 1 << 2,
	NEED_MARKERS = 1 << 3,
	NEED_SCHEDULER = 1 << 4,
	NEED_FRAMES = 1 << 5,
	NEED_EVERY_EVENT = 1 << 6,
	NEED_OFF_CPU = 1 << 7, /* interval() is also called for intervals off the CPU */
	NEED_READINGS = 1 << 15,
	NEED_LOGS = 1 << 16,

	/* These depend on the columns that the user chose. */
	NEED_PAYLOAD = 1 << 8,
	NEED_ARGS = 1 << 9,
	NEED_STACK = 1 << 10,
	NEED_PHASES = 1 << 11,     /* NNAPI phases, for which begin() is called */
	NEED_FIRST_PASS = 1 << 12, /* the input is read twice, first to find the NNAPI threads */
	NEED_REASONS = 1 << 13,    /* why threads were blocked */
	NEED_WAKERS = 1 << 14      /* which wake-ups came from interrupts */
};

/* The definition of a table. Any of the functions may be NULL. */
struct table_ops {
	unsigned needs;
	const struct event_keys *fields; /* NULL, or a list that ends with an empty entry */
	const char *source;              /* completes the warning "no rows: the trace has no ..." */
	const char *advice;              /* what to record for it to have rows, or NULL */
	size_t state_size, thread_size;  /* the bytes of trace.state, and of each thread_data() */
	bool needs_every_cpu; /* a row pairs events that may be on different CPUs; see wrap.h */
	bool takes_args;      /* --args adds columns to it */

	/* Returns the further needs of the columns and options that the user chose. */
	unsigned (*column_needs)(const struct request *request);

	/* `thread` is NULL for a reading and a log line. */
	void (*event)(struct trace *trace, struct thread *thread, const struct event *e);
	void (*interval)(struct trace *trace, struct thread *thread,
	                 const struct interval *interval);

	/* Called when a slice begins on a thread, under NEED_PHASES. `parent` may be NULL. */
	void (*begin)(struct trace *trace, struct slice *slice, struct slice *parent);

	/* Called when a slice has ended, after its children. Slices that never end come last. */
	void (*slice)(struct trace *trace, const struct slice *slice);
	void (*async)(struct trace *trace, const struct slice *slice);

	void (*loss)(struct trace *trace, int64_t cpu); /* the kernel marks lost events here */
	void (*finish)(struct trace *trace); /* writes the last rows, and frees the table's state */
};

/* What the user asked for. */
struct request {
	const struct table_ops *ops;
	unsigned needs;
	struct list events;        /* the event names of -e; an empty list keeps all events */
	const struct idmap *shown; /* the tids whose rows are written, or NULL for all */
	bool relative;             /* count time from the first event */
	bool close_open;           /* end open slices and calls at the last event */

	/* Mostly for the table's own use. */
	const struct table *table;
	struct writer *writer;
	struct list args;          /* the keys of --args, whose columns follow the table's own */
	const struct nnapi *nnapi; /* the result of the first pass, or NULL */
};

/* All that the scheduler and the tracks know of their trace. They only pass `trace` on. */
struct context {
	const struct request *request;
	const char *name; /* of the input, for messages */
	struct trace *trace;
	bool *stopped; /* set this after an error, to stop the reader */
};

/* Returns the entry for this event in a table's list of fields, or NULL. */
static inline const struct event_keys *
find_event_keys(const struct event_keys *list, struct span name)
{
	for (; list && list->event; list++)
		if (name.n && name.p[0] == list->event[0] && span_is(name, list->event))
			return list;
	return NULL;
}

static inline bool
context_needs(const struct context *context, unsigned any)
{
	return context->request->needs & any;
}

#endif
