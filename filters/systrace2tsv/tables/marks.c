/* The table `marks`: every marker as it was written. */
#include "tables/cells.h"

enum {
	COL_TS,
	COL_CPU,
	COL_PID,
	COL_TID,
	COL_THREAD,
	COL_KIND,
	COL_NAME,
	COL_TEXT,
	COL_LINE
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("it was written"),
	[COL_CPU] = CPU_COLUMN,
	[COL_PID] = PID_COLUMN,
	[COL_TID] = TID_COLUMN,
	[COL_THREAD] = THREAD_COLUMN,
	[COL_KIND] = { "kind", BY_DEFAULT, "its letter, such as B; empty for free text" },
	[COL_NAME] = { "name", BY_DEFAULT, "the name in it" },
	[COL_TEXT] = { "text", BY_DEFAULT, "the whole marker" },
	[COL_LINE] = LINE_COLUMN(BY_DEFAULT, "that holds it"),
	{ 0 }
};

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (is_marker(e)) {
		const struct cell row[] = {
			[COL_TS] = cell_event_time(trace, e),
			[COL_CPU] = cell_cpu(e->cpu),
			[COL_PID] = cell_pid(thread->process),
			[COL_TID] = thread->id_cell,
			[COL_THREAD] = thread->name_cell,
			[COL_KIND] =
			    cell_bare((struct span) { &e->mark.letter, e->mark.letter != 0 }),
			[COL_NAME] = cell_text(e->mark.name),
			[COL_TEXT] = cell_text(e->mark.text),
			[COL_LINE] = cell_line(e->line),
		};

		write_row(trace, thread, row);
	}
}

static const struct table_ops ops = {
	.needs = NEED_MARKERS,
	.event = on_event,
	.source = "markers",
	.advice = MARKER_ADVICE,
};

const struct table marks_table = { "marks", "a marker that a program wrote into the trace", columns,
	                           &ops };
