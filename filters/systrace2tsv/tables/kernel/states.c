/* The table `states`: where each thread's wall time went. */
#include "tables/cells.h"

enum {
	COL_TS,
	COL_DUR,
	COL_PID,
	COL_PROCESS,
	COL_TID,
	COL_THREAD,
	COL_STATE,
	COL_END,
	COL_IOWAIT,
	COL_CALLER,
	COL_WAKER_TID,
	COL_CPU,
	COL_STATUS,
	COL_WAKER
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("the thread entered the state"),
	[COL_DUR] = { "dur_ns", BY_DEFAULT,
	              "time until the thread left the state, or the trace ended" },
	OWNER_COLUMNS,
	[COL_STATE] = { "state", BY_DEFAULT,
	                "Running, or the kernel's letters: R, R+, S, D, I and so on" },
	[COL_END] = END_COLUMN,
	[COL_IOWAIT] = { "iowait", ON_REQUEST,
	                 "1 if it was blocked on I/O; needs sched_blocked_reason" },
	[COL_CALLER] = { "caller", ON_REQUEST, "the kernel function in which it was blocked" },
	[COL_WAKER_TID] = { "waker_tid", ON_REQUEST,
	                    "the thread whose wake-up ended this sleep, or began this R" },
	[COL_CPU] = { "cpu", ON_REQUEST, "number of the CPU, for Running" },
	[COL_STATUS] = INTERVAL_STATUS_COLUMN,
	[COL_WAKER] = { "waker", ON_REQUEST, "name of the thread in waker_tid, or interrupt" },
	{ 0 }
};

/* sched_blocked_reason may follow the sched_waking that ends a sleep, so that row may be held. */
struct sleeper {
	struct interval held; /* its activity is ACTIVITY_UNKNOWN if no row is held */
	bool has_reason;
	int64_t iowait;
	struct span caller;
	uint64_t gaps; /* the value of scheduler.gaps when the reason came */
};

static void
write_interval(struct trace *trace, struct thread *thread, const struct interval *interval)
{
	struct sleeper *s = thread_data(thread);
	const struct thread *waker = interval->waker;
	bool runs = interval->activity == RUNNING;
	bool explained =
	    interval->activity >= BLOCKED && s->has_reason && s->gaps == trace->scheduler.gaps;
	const struct cell row[] = {
		[COL_TS] = cell_time(trace, interval->ts_ns),
		[COL_DUR] = cell_signed(interval->dur_ns),
		OWNER_CELLS(thread),
		[COL_STATE] =
		    runs ? cell_bare(SPAN("Running")) : cell_text(state_text(&interval->state)),
		[COL_END] = cell_time(trace, interval->ts_ns + interval->dur_ns),
		[COL_IOWAIT] = cell_if(explained, cell_signed(s->iowait)),
		[COL_CALLER] = cell_if(explained, cell_text(s->caller)),
		[COL_WAKER_TID] = waker && waker->tid >= 0 ? cell_signed(waker->tid) : EMPTY_CELL,
		[COL_CPU] = cell_cpu(runs ? interval->cpu : NO_CPU),
		[COL_STATUS] = cell_status(interval->is_open ? SLICE_OPEN : SLICE_CLOSED),
		[COL_WAKER] = waker ? cell_text(waker->name) : EMPTY_CELL,
	};

	write_row(trace, thread, row);
	s->has_reason &= runs;
}

static void
write_held(struct trace *trace, struct thread *thread)
{
	struct sleeper *s = thread_data(thread);

	if (s->held.activity != ACTIVITY_UNKNOWN)
		write_interval(trace, thread, &s->held);
	s->held.activity = ACTIVITY_UNKNOWN;
}

static unsigned
column_needs(const struct request *request)
{
	return (wants(request, COL_IOWAIT) || wants(request, COL_CALLER) ? NEED_REASONS : 0U) |
	       (wants(request, COL_WAKER_TID) || wants(request, COL_WAKER) ? NEED_WAKERS : 0U);
}

static void
on_interval(struct trace *trace, struct thread *thread, const struct interval *interval)
{
	struct sleeper *s = thread_data(thread);

	write_held(trace, thread);
	if (needs(trace, NEED_REASONS) && interval->activity >= BLOCKED && interval->waker &&
	    !s->has_reason)
		s->held = *interval;
	else
		write_interval(trace, thread, interval);
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct thread *blocked;
	struct sleeper *s;

	if (e->kind != EVENT_BLOCKED_REASON || !needs(trace, NEED_REASONS))
		return;
	blocked = threads_get(&trace->threads, e->reason.tid);
	s = thread_data(blocked);
	/* In some kernels the thread logs the reason itself, just before it blocks. */
	if (s->held.activity == ACTIVITY_UNKNOWN && blocked->schedule.activity < BLOCKED &&
	    blocked != thread)
		return;
	if (s->held.activity != ACTIVITY_UNKNOWN && blocked->schedule.gaps != trace->scheduler.gaps)
		return;
	*s = (struct sleeper) { s->held, true, e->reason.iowait,
		                threads_intern(&trace->threads, e->reason.caller),
		                trace->scheduler.gaps };
	write_held(trace, blocked);
}

static void
finish(struct trace *trace)
{
	const struct thread_list *active = &trace->threads.active[SINCE_RESTART];

	for (size_t i = 0; i < active->count; i++)
		write_held(trace, active->all[i]);
}

static const struct table_ops ops = {
	.thread_size = sizeof(struct sleeper),
	.needs = NEED_SCHEDULER | NEED_OFF_CPU,
	.column_needs = column_needs,
	.event = on_event,
	.interval = on_interval,
	.finish = finish,
	.needs_every_cpu = true,
	.source = "sched_switch event that names a thread",
	.advice = "the category sched",
};

const struct table states_table = { "states", "an interval that a thread spent in one state",
	                            columns, &ops };
