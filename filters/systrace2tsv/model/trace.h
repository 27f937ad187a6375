/*
 * The third stage: one input's threads and clock, kept up to date as its events pass on to a
 * table. Nothing from here on knows what the events were read from.
 */
#ifndef TRACE_H
#define TRACE_H

#include "idmap.h"
#include "model/event.h"
#include "model/scheduler.h"
#include "writer.h"

enum {
	RECENT_THREADS = 4096
};

/* Where a name or a process id came from. A later source overrules an earlier one. */
enum evidence {
	FROM_NOWHERE,
	FROM_PAYLOAD,
	FROM_DUMP,
	FROM_MARKER,
	FROM_EVENT
};

struct thread {
	int64_t tid;
	size_t index; /* in the trace's threads */
	struct span name;
	struct thread *process; /* its main thread, whose tid is the pid; NULL if unknown */
	int64_t pid;            /* the same, without a visit to that thread */
	enum evidence name_from, process_from;
	uint64_t events, unmatched_ends;
	size_t depth; /* slices open */
	bool dead;    /* since schedule.since_ns; its tid may go to another */
	bool shown;   /* its rows are written */
	struct schedule schedule;
	struct span process_name; /* from the dump, if this is a main thread */
	max_align_t data[];       /* the table's; zero at first */
};

struct trace;

/* How a table is made. Any of the functions may be NULL. */
struct maker {
	struct table table;
	size_t state_size, thread_size;
	bool follows_scheduler;
	void (*event)(struct trace *trace, struct thread *thread, const struct event *e);
	void (*stay)(struct trace *trace, struct thread *thread, const struct stay *stay);
	void (*finish)(struct trace *trace); /* writes the last rows and frees what it holds */
	const char *needs;                   /* what a trace must have to give it rows */
};

/* What the user asked for. */
struct request {
	const struct maker *maker;
	struct writer *writer;
	struct list events; /* to keep; none is all */
	struct list args;
	bool relative, only_nnapi;
};

struct trace {
	const struct request *request;
	const char *name;
	const struct nnapi *nnapi; /* from an earlier pass, or NULL */
	void *state;               /* the table's; zero at first */
	bool stopped;              /* an error was reported, and no more events are wanted */

	struct idmap thread_ids;
	struct thread **threads; /* in order of appearance */
	size_t thread_count, thread_capacity;
	struct thread
	    *recent[RECENT_THREADS]; /* by the low bits of tid: one cache miss, not three */
	struct dict names;
	struct scheduler scheduler;

	const char *container;
	int64_t origin_ns, first_ns, last_ns;
	bool has_time, dump_came_late;
	uint64_t events, lost_events, skipped_lines, unmatched_ends, open_slices;
	uint64_t markers[128]; /* by kind */
	uint64_t *kept;        /* events by name, for request->events */
};

void trace_init(struct trace *trace, const struct request *request, const char *name,
                const struct nnapi *nnapi);
void trace_release(struct trace *trace);

/* For readers. */
void trace_event(struct trace *trace, const struct event *e);
void trace_lose(struct trace *trace, uint64_t events);
void trace_gap(struct trace *trace, int64_t cpu); /* that CPU's events are missing up to here */
void trace_list_process(struct trace *trace, int64_t pid, struct span name);
void trace_list_thread(struct trace *trace, int64_t pid, int64_t tid, struct span name);

/* Adds the thread if it is new. */
struct thread *trace_find_thread(struct trace *trace, int64_t tid);

/* A copy that lives as long as the trace. */
struct span trace_intern(struct trace *trace, struct span text);

/* Valid as long as the trace. */
static inline struct thread *
trace_thread(struct trace *trace, int64_t tid)
{
	struct thread **recent = &trace->recent[(uint64_t)tid % RECENT_THREADS];

	if (!*recent || (*recent)->tid != tid)
		*recent = trace_find_thread(trace, tid);
	return *recent;
}

static inline void *
thread_data(struct thread *thread)
{
	return thread->data;
}

#endif
