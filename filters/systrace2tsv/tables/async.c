/* The table `async`: slices that are on no thread's track, and all instants. */
#include "base/integer.h"
#include "tables/keys.h"

enum {
	COL_TS,
	COL_DUR,
	COL_PID,
	COL_PROCESS,
	COL_TRACK,
	COL_COOKIE,
	COL_STATUS,
	COL_NAME,
	COL_END,
	COL_TID,
	COL_DEPTH,
	COL_SELF,
	COL_CATEGORY,
	COL_ARGS
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("it began"),
	[COL_DUR] = { "dur_ns", BY_DEFAULT, "time from begin to end; empty unless it is closed" },
	[COL_PID] = PID_COLUMN,
	[COL_PROCESS] = PROCESS_COLUMN,
	[COL_TRACK] = { "track", BY_DEFAULT, "name of its track, if it has one" },
	[COL_COOKIE] = { "cookie", BY_DEFAULT,
	                 "id that distinguishes it from other slices of that name" },
	[COL_STATUS] = { "status", BY_DEFAULT, "closed, open or instant" },
	[COL_NAME] = { "name", BY_DEFAULT, "name as the program wrote it" },
	[COL_END] = END_COLUMN,
	[COL_TID] = { "tid", ON_REQUEST, "the thread on which it began, if any" },
	[COL_DEPTH] = { "depth", ON_REQUEST,
	                "slices that enclose it on its track; 0 is outermost" },
	[COL_SELF] = { "self_ns", ON_REQUEST, "dur_ns minus the time of its child slices" },
	[COL_CATEGORY] = CATEGORY_COLUMN,
	[COL_ARGS] = ARGS_COLUMN,
	{ 0 }
};

static unsigned
column_needs(const struct request *request)
{
	return wants(request, COL_ARGS) || request->args.count ? NEED_ARGS : 0U;
}

static void
on_async(struct trace *trace, const struct slice *s)
{
	struct key_columns *keys = trace->state;
	const struct process *process = threads_process(&trace->threads, s->pid);
	int64_t cookie;
	const struct cell row[] = {
		[COL_TS] = cell_time(trace, s->ts_ns),
		[COL_DUR] = cell_if(s->has_dur, cell_unsigned(s->dur_ns)),
		[COL_PID] = cell_pid(process),
		[COL_PROCESS] = cell_process(process),
		[COL_TRACK] = cell_text(s->track),
		[COL_COOKIE] =
		    parse_signed(s->cookie, &cookie) ? cell_signed(cookie) : cell_text(s->cookie),
		[COL_STATUS] = cell_status(s->status),
		[COL_NAME] = cell_text(s->name),
		[COL_END] = cell_if(s->has_dur, cell_time_after(trace, s->ts_ns, s->dur_ns)),
		[COL_TID] = s->thread->id_cell,
		[COL_DEPTH] = cell_if(s->status != SLICE_INSTANT, cell_unsigned(s->depth)),
		[COL_SELF] = cell_if(s->has_dur, cell_unsigned(slice_self_ns(s))),
		[COL_CATEGORY] = cell_text(s->category),
		[COL_ARGS] = s->args.n && wants(trace->request, COL_ARGS)
		                 ? keys_print(keys, s->args)
		                 : EMPTY_CELL,
	};

	write_row(trace, s->thread,
	          keys_add(keys, trace->request, row, COUNT_OF(row), NULL, s->args));
}

static void
finish(struct trace *trace)
{
	const struct track_counts *counts = &trace->tracks.sink.async;

	keys_finish(trace->state, trace, "row", "args");
	if (counts->unmatched_ends || counts->repeated_begins)
		diag_warn(IN_FILE(trace->name),
		          "left out %" PRIu64 " async end%s with no begin and %" PRIu64
		          " repeated begin%s",
		          counts->unmatched_ends, plural(counts->unmatched_ends),
		          counts->repeated_begins, plural(counts->repeated_begins));
}

static const struct table_ops ops = {
	.needs = NEED_ASYNC,
	.source = "async slices or instants",
	.advice = MARKER_ADVICE,
	.state_size = sizeof(struct key_columns),
	.takes_args = true,
	.column_needs = column_needs,
	.async = on_async,
	.finish = finish,
	.needs_every_cpu = true,
};

const struct table async_table = { "async", "a slice that is not tied to a thread, or an instant",
	                           columns, &ops };
