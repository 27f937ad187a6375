/* The columns and cells that several tables have. */
#ifndef CELLS_H
#define CELLS_H

#include "model/trace.h"

/* clang-format off */
#define TS_COLUMN(what) { "ts_ns", BY_DEFAULT, "when " what }
#define END_COLUMN { "end_ns", ON_REQUEST, "when it ended" }
#define CPU_COLUMN { "cpu", BY_DEFAULT, "number of the CPU" }
#define PID_COLUMN { "pid", BY_DEFAULT, "process id" }
#define PROCESS_COLUMN { "process", BY_DEFAULT, "name of the process" }
#define TID_COLUMN { "tid", BY_DEFAULT, "thread id" }
#define THREAD_COLUMN { "thread", BY_DEFAULT, "name of the thread" }
#define OWNER_COLUMNS [COL_PID] = PID_COLUMN, [COL_PROCESS] = PROCESS_COLUMN, \
	[COL_TID] = TID_COLUMN, [COL_THREAD] = THREAD_COLUMN
#define LINE_COLUMN(use, what) { "line", use, "line of the input " what }
#define INTERVAL_STATUS_COLUMN { "status", ON_REQUEST, "closed, or open if it lasted until the trace ended" }
#define CATEGORY_COLUMN { "category", ON_REQUEST, "its categories, joined by commas" }
#define ARGS_COLUMN { "args", ON_REQUEST, "its arguments, as key=value with blanks between" }
/* clang-format on */

/* The table_ops.advice of the tables that are made of markers. */
#define MARKER_ADVICE "atrace categories such as gfx and view, and the app in atrace_apps"

/* The cells of OWNER_COLUMNS. A table that uses either macro has these four names in its enum. */
#define OWNER_CELLS(thread)                                                                        \
	[COL_PID] = cell_pid((thread)->process), [COL_PROCESS] = cell_process((thread)->process),  \
	[COL_TID] = (thread)->id_cell, [COL_THREAD] = (thread)->name_cell

static inline struct cell
cell_time_after(const struct trace *trace, int64_t ts_ns, uint64_t dur_ns)
{
	return cell_if(ts_ns != NO_TIME, cell_signed((int64_t)((uint64_t)ts_ns + dur_ns -
	                                                       (uint64_t)trace->origin_ns)));
}

static inline struct cell
cell_time(const struct trace *trace, int64_t ts_ns)
{
	return cell_time_after(trace, ts_ns, 0);
}

/* The time of a dummy event means nothing with --relative, so it is left empty. */
static inline struct cell
cell_event_time(const struct trace *trace, const struct event *e)
{
	return cell_if(!e->is_dummy || !trace->request->relative, cell_time(trace, e->ts_ns));
}

static inline struct cell
cell_cpu(int64_t cpu)
{
	return cell_if(cpu != NO_CPU, cell_signed(cpu));
}

static inline struct cell
cell_line(uint64_t line)
{
	return cell_if(line != 0, cell_unsigned(line));
}

/* These two give an empty cell for NULL. */
static inline struct cell
cell_pid(const struct process *process)
{
	return process ? process->main->id_cell : EMPTY_CELL;
}

static inline struct cell
cell_process(const struct process *process)
{
	return process ? (process->name.n ? process->name_cell : process->main->name_cell)
	               : EMPTY_CELL;
}

static inline struct cell
cell_status(enum slice_status status)
{
	return cell_bare(status == SLICE_CLOSED ? SPAN("closed")
	                 : status == SLICE_OPEN ? SPAN("open")
	                                        : SPAN("instant"));
}

static inline bool
wants(const struct request *request, size_t column)
{
	return writer_wants(request->writer, column);
}

/* Writes a row that belongs to this thread, unless --nnapi leaves the thread out. */
static inline void
write_row(const struct trace *trace, const struct thread *thread, const struct cell *cells)
{
	if (thread->shown)
		writer_row(trace->request->writer, cells);
}

#endif
