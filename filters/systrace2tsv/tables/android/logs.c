/* The table `logs`: the lines of Android's log, on the trace's clock. */
#include "tables/cells.h"

enum {
	COL_TS,
	COL_PID,
	COL_PROCESS,
	COL_TID,
	COL_THREAD,
	COL_PRIORITY,
	COL_TAG,
	COL_MESSAGE
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("it was logged"),
	OWNER_COLUMNS,
	[COL_PRIORITY] = { "priority", BY_DEFAULT, "V, D, I, W, E or F, as in logcat" },
	[COL_TAG] = { "tag", BY_DEFAULT, "the part of the program that logged it" },
	[COL_MESSAGE] = { "message", BY_DEFAULT, "its text, and any arguments as name=value" },
	{ 0 }
};

/* The id 0 stands for the kernel here, and not for the idle task. */
static void
on_event(struct trace *trace, struct thread *unused, const struct event *e)
{
	(void)unused;
	if (e->kind == EVENT_LOG) {
		const struct thread *thread = threads_get(&trace->threads, e->tid);
		const struct cell row[] = {
			[COL_TS] = cell_time(trace, e->ts_ns),
			[COL_PID] = cell_signed(e->pid),
			[COL_PROCESS] = cell_if(
			    e->pid != 0, cell_process(threads_process(&trace->threads, e->pid))),
			[COL_TID] = cell_signed(e->tid),
			[COL_THREAD] = cell_if(e->tid != 0, thread->name_cell),
			[COL_PRIORITY] = cell_bare((struct span) { &e->log.priority, 1 }),
			[COL_TAG] = cell_text(e->log.tag),
			[COL_MESSAGE] = cell_text(e->log.message),
		};

		write_row(trace, thread, row);
	}
}

static const struct table_ops ops = {
	.needs = NEED_LOGS,
	.source = "log lines",
	.advice = "android.log with Perfetto, on a userdebug device",
	.event = on_event,
};

const struct table logs_table = { "logs", "a line of Android's log", columns, &ops };
