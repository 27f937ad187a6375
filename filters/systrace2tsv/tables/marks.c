/* The table `marks`: every marker as it was written. */
#include "tables/cells.h"

static const struct column columns[] = { TS_COLUMN("it was written"),
	                                 CPU_COLUMN,
	                                 PID_COLUMN,
	                                 TID_COLUMN,
	                                 THREAD_COLUMN,
	                                 { "kind", BY_DEFAULT,
	                                   "its letter, such as B; empty for free text" },
	                                 { "name", BY_DEFAULT, "the name in it" },
	                                 { "text", BY_DEFAULT, "the whole marker" },
	                                 LINE_COLUMN(BY_DEFAULT, "that holds it"),
	                                 { 0 } };

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->kind == EVENT_MARKER) {
		const struct cell row[] = {
			cell_event_time(trace, e),
			cell_signed(e->cpu),
			cell_pid(thread->process),
			cell_signed(e->tid),
			cell_text(thread->name),
			cell_bare((struct span) { &e->marker.kind, e->marker.kind != 0 }),
			cell_text(e->marker.name),
			cell_text(e->marker.text),
			cell_unsigned(e->line),
		};

		write_row(trace, thread, row);
	}
}

const struct maker marks_maker = {
	.table = { "marks", "a marker", columns },
	.event = on_event,
	.needs = "markers",
};
