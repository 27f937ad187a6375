/* The table `events`: every event, with a column for each key of --args. */
#include "tables/keys.h"

enum {
	COL_TS,
	COL_CPU,
	COL_PID,
	COL_TID,
	COL_THREAD,
	COL_FLAGS,
	COL_EVENT,
	COL_PAYLOAD,
	COL_PROCESS,
	COL_LINE
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("it happened"),
	[COL_CPU] = CPU_COLUMN,
	[COL_PID] = PID_COLUMN,
	[COL_TID] = TID_COLUMN,
	[COL_THREAD] = THREAD_COLUMN,
	[COL_FLAGS] = { "flags", BY_DEFAULT, "the kernel's flags as written, such as d..2" },
	[COL_EVENT] = { "event", BY_DEFAULT, "name of the event; empty if it has none" },
	[COL_PAYLOAD] = { "payload", BY_DEFAULT,
	                  "the rest of the line, or its fields as key=value" },
	[COL_PROCESS] = { "process", ON_REQUEST, "name of the process" },
	[COL_LINE] = LINE_COLUMN(ON_REQUEST, "that holds it"),
	{ 0 }
};

static unsigned
column_needs(const struct request *request)
{
	return wants(request, COL_PAYLOAD) || request->args.count ? NEED_PAYLOAD | NEED_ARGS : 0U;
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct key_columns *keys = trace->state;

	if (e->role == ROLE_LISTED) {
		const struct cell row[] = {
			[COL_TS] = cell_event_time(trace, e),
			[COL_CPU] = cell_cpu(e->cpu),
			[COL_PID] = cell_pid(thread->process),
			[COL_TID] = thread->id_cell,
			[COL_THREAD] = thread->name_cell,
			[COL_FLAGS] = cell_text(e->flags),
			[COL_EVENT] = cell_text(e->name),
			[COL_PAYLOAD] = e->args.n && wants(trace->request, COL_PAYLOAD)
			                    ? keys_print(keys, e->args)
			                    : cell_text(e->payload),
			[COL_PROCESS] = cell_process(thread->process),
			[COL_LINE] = cell_line(e->line),
		};

		write_row(trace, thread,
		          keys_add(keys, trace->request, row, COUNT_OF(row), e, e->args));
	}
}

static void
finish(struct trace *trace)
{
	keys_finish(trace->state, trace, "event", "payload");
}

static const struct table_ops ops = {
	.needs = NEED_EVERY_EVENT,
	.source = "ftrace or JSON events",
	.advice = "linux.ftrace with ftrace_events or atrace_categories",
	.state_size = sizeof(struct key_columns),
	.takes_args = true,
	.column_needs = column_needs,
	.event = on_event,
	.finish = finish,
};

const struct table events_table = { "events", "an event", columns, &ops };
