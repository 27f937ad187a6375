/* The tables, and the cells that several of them have. */
#ifndef TABLES_H
#define TABLES_H

#include "model/trace.h"

extern const struct maker slices_maker, events_maker, marks_maker, counters_maker, async_maker,
    sched_maker, states_maker, threads_maker, info_maker;

/* The columns of `events` and then one for each of the keys, in an array to free. */
struct column *events_columns(const struct list *args);

/* clang-format off */
#define TS_COLUMN(what) { "ts_ns", BY_DEFAULT, "when " what }
#define END_COLUMN { "end_ns", ON_REQUEST, "when it ended" }
#define CPU_COLUMN { "cpu", BY_DEFAULT, "number of the CPU" }
#define PID_COLUMN { "pid", BY_DEFAULT, "process id" }
#define PROCESS_COLUMN { "process", BY_DEFAULT, "name of the process" }
#define TID_COLUMN { "tid", BY_DEFAULT, "thread id" }
#define THREAD_COLUMN { "thread", BY_DEFAULT, "name of the thread" }
#define OWNER_COLUMNS PID_COLUMN, PROCESS_COLUMN, TID_COLUMN, THREAD_COLUMN
#define LINE_COLUMN(use, what) { "line", use, "line of the input " what }
/* clang-format on */

/* The cells of OWNER_COLUMNS. */
#define OWNER_CELLS(thread)                                                                        \
	cell_pid((thread)->process), cell_process((thread)->process), cell_signed((thread)->tid),  \
	    cell_text((thread)->name)

static inline struct cell
cell_time(const struct trace *trace, int64_t ts_ns)
{
	return cell_signed(ts_ns - trace->origin_ns);
}

/* A dummy event has no place on a relative clock. */
static inline struct cell
cell_event_time(const struct trace *trace, const struct event *e)
{
	return cell_if(!e->is_dummy || !trace->request->relative, cell_time(trace, e->ts_ns));
}

/* Both take a process's main thread, or NULL. */
static inline struct cell
cell_pid(const struct thread *process)
{
	return process ? cell_signed(process->tid) : EMPTY_CELL;
}

static inline struct cell
cell_process(const struct thread *process)
{
	if (!process)
		return EMPTY_CELL;
	return cell_text(process->process_name.n ? process->process_name : process->name);
}

static inline bool
wants(const struct trace *trace, size_t column)
{
	return writer_wants(trace->request->writer, column);
}

/* Writes a row that belongs to this thread, unless --nnapi leaves the thread out. */
static inline void
write_row(const struct trace *trace, const struct thread *thread, const struct cell *cells)
{
	if (thread->shown)
		writer_row(trace->request->writer, cells);
}

/* The time from begin to end. An end before its begin gives 0, and is counted with a warning. */
static inline int64_t
checked_duration(const struct trace *trace, int64_t begin_ns, const struct event *end,
                 uint64_t *backward)
{
	if (end->ts_ns >= begin_ns)
		return end->ts_ns - begin_ns;
	if (diag_among_first(backward))
		diag_warn((struct place) { trace->name, end->line },
		          "slice ends %" PRId64 " ns before it begins; its duration is given as 0",
		          begin_ns - end->ts_ns);
	return 0;
}

#define BACKWARD_ENDS "ends before their begins"

#endif
