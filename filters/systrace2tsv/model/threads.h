/* The threads and processes of a trace, and what is known of their names. */
#ifndef THREADS_H
#define THREADS_H

#include "base/idmap.h"
#include "model/slice.h"
#include "tsv/writer.h"

enum {
	RECENT_THREADS = 4096
};

/* Where a name or a pid came from. A source lower in this list overrides a higher one. */
enum evidence {
	FROM_NOWHERE,
	FROM_PAYLOAD,
	FROM_DUMP,
	FROM_MARKER,
	FROM_EVENT,
	FROM_WHOLE_TRACE /* the reader has weighed everything in the trace */
};

/* The points from which the threads that events name are listed. */
enum since {
	SINCE_RESTART,   /* the table started afresh */
	SINCE_RECORDING, /* the previous recording ended */
	SINCE_POINTS
};

struct process {
	struct thread *main; /* the thread whose tid is the pid; it may have no events */
	struct span name;    /* empty unless it is known apart from the main thread's name */
	struct cell name_cell;
};

struct thread {
	int64_t tid;
	struct span name;
	struct process *process; /* NULL if unknown */
	int64_t pid;             /* that process's id, copied here to save a cache miss */
	enum evidence name_from, process_from;
	uint64_t events;
	bool shown; /* its rows are written */
	bool dead;  /* it died at schedule.since_ns, and its tid may be reused */
	bool is_active[SINCE_POINTS];
	struct schedule schedule;
	struct cell id_cell, name_cell; /* as rows show them */
	struct track track;
	uint64_t unmatched_ends;
	size_t index;               /* in order of appearance */
	struct span label;          /* the id to show in rows, if tid is negative */
	struct process own_process; /* the process whose pid is this tid */
	uint64_t data[];            /* the table's own data, zero at first */
};

struct thread_list {
	struct thread **all;
	size_t count, capacity;
};

/* Set the first two and zero the rest. Threads and interned text live until threads_release(). */
struct threads {
	size_t data_size;
	const struct idmap *shown; /* the tids whose rows are written, or NULL for all */

	struct thread **all; /* by index */
	size_t count, capacity;
	struct idmap indexes;                  /* maps a tid to its latest thread */
	struct thread *recent[RECENT_THREADS]; /* by the low bits of tid; saves two cache misses */
	struct dict label_keys;                /* see threads_label() */
	struct dict texts, cells;
	struct arena memory; /* of the threads */

	/* Those that were looked up since each point. No other has state to finish or to clear. */
	struct thread_list active[SINCE_POINTS];
};

void threads_release(struct threads *threads);

/* The slow path of threads_get(). */
struct thread *threads_find(struct threads *threads, int64_t tid);

/* Puts a list of active threads in order of appearance. */
void threads_sort_active(struct threads *threads, enum since point);

/* Empties such a list. */
void threads_clear_active(struct threads *threads, enum since point);

/* Returns a new thread that takes over the tid of a dead one. */
struct thread *threads_reuse(struct threads *threads, const struct thread *dead);

/*
 * Returns a negative tid or pid that stands for the key, and that rows show as `text`. This is for
 * ids that are not numbers, or that several threads share.
 */
int64_t threads_label(struct threads *threads, struct span key, struct span text);

/* Returns the thread that has this key of threads_label(), or NULL. */
struct thread *threads_find_label(struct threads *threads, struct span key);

struct span threads_intern(struct threads *threads, struct span text);

/* The slow path of threads_learn_name(). */
void threads_rename(struct threads *threads, struct thread *thread, struct span name);

/* Makes the thread's cells, and those of its process, quick to write until a name changes. */
void threads_prepare_cells(struct threads *threads, struct thread *thread);

/* An empty name changes nothing. */
void threads_name_process(struct threads *threads, int64_t pid, struct span name);

/* Returns the thread, and adds it if it is new. */
static inline struct thread *
threads_get(struct threads *threads, int64_t tid)
{
	struct thread **recent = &threads->recent[(uint64_t)tid % RECENT_THREADS];

	if (!*recent || (*recent)->tid != tid)
		*recent = threads_find(threads, tid);
	return *recent;
}

static inline struct process *
threads_process(struct threads *threads, int64_t pid)
{
	return &threads_get(threads, pid)->own_process;
}

static inline struct span
name_of_process(const struct process *process)
{
	return process->name.n ? process->name : process->main->name;
}

/* Like span_equal(), but with no call to memcmp for the usual lengths of a task's name. */
static ALWAYS_INLINE bool
is_same_name(struct span a, struct span b)
{
	if (a.n != b.n)
		return false;
	if (a.n >= 8 && a.n <= 16)
		return load_le64(a.p) == load_le64(b.p) &&
		       load_le64(a.p + a.n - 8) == load_le64(b.p + a.n - 8);
	if (a.n >= 4 && a.n < 8)
		return load_le32(a.p) == load_le32(b.p) &&
		       load_le32(a.p + a.n - 4) == load_le32(b.p + a.n - 4);
	return span_equal(a, b);
}

/* An empty name changes nothing. */
static ALWAYS_INLINE void
threads_learn_name(struct threads *threads, struct thread *thread, struct span name,
                   enum evidence from)
{
	if (from < thread->name_from || name.n == 0)
		return;
	if (!is_same_name(name, thread->name))
		threads_rename(threads, thread, name);
	thread->name_from = from;
}

static inline void
threads_learn_process(struct threads *threads, struct thread *thread, int64_t pid,
                      enum evidence from)
{
	if (from < thread->process_from)
		return;
	if (!thread->process || thread->pid != pid)
		thread->process = threads_process(threads, pid);
	thread->pid = pid;
	thread->process_from = from;
}

static inline void *
thread_data(struct thread *thread)
{
	return thread->data;
}

#endif
