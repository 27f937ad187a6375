/* The table `events`: every event, with a column for each key of --args. */
#include "tables/args.h"
#include "tables/cells.h"

static const struct column columns[] = {
	TS_COLUMN("it happened"),
	CPU_COLUMN,
	PID_COLUMN,
	TID_COLUMN,
	THREAD_COLUMN,
	{ "flags", BY_DEFAULT, "the kernel's flags as written, such as d..2" },
	{ "event", BY_DEFAULT, "name of the event; empty if it has none" },
	{ "payload", BY_DEFAULT, "the rest of the line" },
	{ "process", ON_REQUEST, "name of the process" },
	LINE_COLUMN(ON_REQUEST, "that holds it"),
	{ 0 }
};

enum {
	FIXED_COLUMNS = COUNT_OF(columns) - 1
};

struct events {
	struct cell *row;
	bool *found; /* by key */
};

struct column *
events_columns(const struct list *args)
{
	struct column *all = mem_zeroed(COUNT_OF(columns) + args->count, sizeof(*all));

	memcpy(all, columns, sizeof(columns));
	for (size_t i = 0; i < args->count; i++)
		all[FIXED_COLUMNS + i] = (struct column) { args->items[i], BY_DEFAULT, "" };
	return all;
}

static const struct cell *
with_args(struct trace *trace, const struct event *e, const struct cell *fixed)
{
	struct events *events = trace->state;
	const struct list *args = &trace->request->args;

	if (!events->row) {
		events->row = mem_zeroed(FIXED_COLUMNS + args->count, sizeof(*events->row));
		events->found = mem_zeroed(args->count, sizeof(*events->found));
	}
	memcpy(events->row, fixed, FIXED_COLUMNS * sizeof(*fixed));
	for (size_t i = 0; i < args->count; i++) {
		events->row[FIXED_COLUMNS + i] = arg_cell(e, span_of(args->items[i]));
		events->found[i] |= events->row[FIXED_COLUMNS + i].kind != CELL_EMPTY;
	}
	return events->row;
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	const struct cell row[FIXED_COLUMNS] = {
		cell_event_time(trace, e), cell_signed(e->cpu),     cell_pid(thread->process),
		cell_signed(e->tid),       cell_text(thread->name), cell_text(e->flags),
		cell_text(e->name),        cell_text(e->payload),   cell_process(thread->process),
		cell_unsigned(e->line),
	};

	write_row(trace, thread, trace->request->args.count ? with_args(trace, e, row) : row);
}

static void
finish(struct trace *trace)
{
	struct events *events = trace->state;
	const struct list *args = &trace->request->args;

	for (size_t i = 0; events->found && i < args->count; i++)
		if (!events->found[i])
			diag_warn(IN_FILE(trace->name),
			          "no event has the key %s; see the column payload",
			          QUOTE(span_of(args->items[i])));
	free(events->row);
	free(events->found);
}

const struct maker events_maker = {
	.table = { "events", "an event", columns },
	.state_size = sizeof(struct events),
	.event = on_event,
	.finish = finish,
	.needs = "events",
};
