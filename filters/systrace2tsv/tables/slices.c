/* The table `slices`: the slices on the tracks of threads. */
#include "number/duration.h"
#include "tables/keys.h"
#include "tables/nnapi.h"

enum {
	COL_TS,
	COL_DUR,
	COL_SELF,
	COL_CPU_NS,
	COL_PID,
	COL_PROCESS,
	COL_TID,
	COL_THREAD,
	COL_DEPTH,
	COL_STATUS,
	COL_NAME,
	COL_STACK,
	COL_END,
	COL_SELF_CPU,
	COL_RUNNABLE,
	COL_SLEEP,
	COL_BLOCKED,
	COL_LAYER,
	COL_PHASE,
	COL_LINE,
	COL_PHASE_NS,
	COL_TRACK,
	COL_ROOT_TS,
	COL_CATEGORY,
	COL_ARGS
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("the slice began"),
	[COL_DUR] = { "dur_ns", BY_DEFAULT, "time from begin to end; empty if it never ended" },
	[COL_SELF] = { "self_ns", BY_DEFAULT,
	               "dur_ns minus its child slices; empty for clang's totals" },
	[COL_CPU_NS] = { "cpu_ns", BY_DEFAULT,
	                 "time on a CPU, by sched_switch or the thread's own clock" },
	OWNER_COLUMNS,
	[COL_DEPTH] = { "depth", BY_DEFAULT, "slices that enclose it; 0 is outermost" },
	[COL_STATUS] = { "status", BY_DEFAULT, "closed or open" },
	[COL_NAME] = { "name", BY_DEFAULT, "name as the program wrote it" },
	[COL_STACK] = { "stack", ON_REQUEST, "names from the outermost down, joined by ;" },
	[COL_END] = END_COLUMN,
	[COL_SELF_CPU] = { "self_cpu_ns", ON_REQUEST,
	                   "cpu_ns minus the CPU time of its child slices" },
	[COL_RUNNABLE] = { "runnable_ns", ON_REQUEST, "time waiting for a CPU (R, R+)" },
	[COL_SLEEP] = { "sleep_ns", ON_REQUEST, "time asleep, or in any other state" },
	[COL_BLOCKED] = { "blocked_ns", ON_REQUEST,
	                  "time in uninterruptible sleep (D), as for I/O" },
	[COL_LAYER] = { "layer", ON_REQUEST, "NNAPI layer, such as LR" },
	[COL_PHASE] = { "phase", ON_REQUEST, "NNAPI phase, such as PE" },
	[COL_LINE] = LINE_COLUMN(ON_REQUEST, "on which it began"),
	[COL_PHASE_NS] = { "phase_ns", ON_REQUEST,
	                   "self_ns before any [SW] slice ended its NNAPI phase" },
	[COL_TRACK] = { "track", ON_REQUEST, "kernel for a call of function_graph; else empty" },
	[COL_ROOT_TS] = { "root_ts_ns", ON_REQUEST,
	                  "ts_ns of the outermost slice that encloses it, or its own" },
	[COL_CATEGORY] = CATEGORY_COLUMN,
	[COL_ARGS] = ARGS_COLUMN,
	{ 0 }
};

struct slices {
	struct key_columns keys;

	/* The open slice that had run longest. */
	const struct thread *hung;
	uint64_t hung_ns;
	struct quoted hung_name;
};

static unsigned
column_needs(const struct request *request)
{
	return (wants(request, COL_STACK) ? NEED_STACK : 0U) |
	       (wants(request, COL_LAYER) || wants(request, COL_PHASE)
	            ? NEED_PHASES | NEED_FIRST_PASS
	            : 0U) |
	       (wants(request, COL_PHASE_NS) ? NEED_PHASES : 0U) |
	       (wants(request, COL_ARGS) || request->args.count ? NEED_ARGS : 0U);
}

static void
on_begin(struct trace *trace, struct slice *s, struct slice *parent)
{
	if (trace->request->nnapi)
		nnapi_tag(trace->request->nnapi, &trace->threads, s, parent);
	if (parent)
		nnapi_note_switch(s, parent);
}

static void
on_slice(struct trace *trace, const struct slice *s)
{
	struct slices *slices = trace->state;
	bool has_self = s->has_dur && !s->is_total;
	const struct cell row[] = {
		[COL_TS] = cell_time(trace, s->ts_ns),
		[COL_DUR] = cell_if(s->has_dur, cell_unsigned(s->dur_ns)),
		[COL_SELF] = cell_if(has_self, cell_unsigned(slice_self_ns(s))),
		[COL_CPU_NS] = cell_if(s->has_cpu, cell_signed(s->cpu_ns)),
		OWNER_CELLS(s->thread),
		[COL_DEPTH] = cell_unsigned(s->depth),
		[COL_STATUS] = cell_status(s->status),
		[COL_NAME] = cell_text(s->name),
		[COL_STACK] = cell_text(s->stack),
		[COL_END] = cell_if(s->has_dur, cell_time_after(trace, s->ts_ns, s->dur_ns)),
		[COL_SELF_CPU] = cell_if(s->has_cpu, cell_unsigned(slice_self_cpu_ns(s))),
		[COL_RUNNABLE] = cell_if(s->has_time_off, cell_unsigned(s->off_ns[RUNNABLE])),
		[COL_SLEEP] = cell_if(s->has_time_off, cell_unsigned(s->off_ns[SLEEPING])),
		[COL_BLOCKED] = cell_if(s->has_time_off, cell_unsigned(s->off_ns[BLOCKED])),
		[COL_LAYER] = cell_text(s->phase.layer),
		[COL_PHASE] = cell_text(s->phase.name),
		[COL_LINE] = cell_line(s->line),
		[COL_PHASE_NS] =
		    cell_if(has_self,
		            cell_unsigned(s->phase.switched ? s->phase.self_ns : slice_self_ns(s))),
		[COL_TRACK] = cell_text(s->track),
		[COL_ROOT_TS] = cell_time(trace, s->root_ts_ns),
		[COL_CATEGORY] = cell_text(s->category),
		[COL_ARGS] = s->args.n && wants(trace->request, COL_ARGS)
		                 ? keys_print(&slices->keys, s->args)
		                 : EMPTY_CELL,
	};

	write_row(trace, s->thread,
	          keys_add(&slices->keys, trace->request, row, COUNT_OF(row), NULL, s->args));
	if (s->status == SLICE_OPEN && s->ts_ns != NO_TIME &&
	    (!slices->hung || s->dur_ns > slices->hung_ns)) {
		slices->hung = s->thread;
		slices->hung_ns = s->dur_ns;
		slices->hung_name = diag_quote(s->name);
	}
}

static void
add_thread(struct buffer *message, const struct thread *thread)
{
	if (thread->tid == NO_PID)
		buffer_add(message, SPAN("an unknown thread"));
	else if (thread->tid >= 0)
		buffer_printf(message, "tid %" PRId64, thread->tid);
	else if (span_all_digits(thread->label))
		buffer_printf(message, "tid %s", thread->label.p);
	else
		buffer_printf(message, "tid %s", QUOTE(thread->label));
}

/* Names the worst threads, since a hang or unbalanced markers look like the edges of a trace. */
static void
warn_of_unpaired(const struct trace *trace)
{
	const struct slices *slices = trace->state;
	const struct track_counts *counts = &trace->tracks.sink.on_threads;
	const struct thread_list *active = &trace->threads.active[SINCE_RESTART];
	const struct thread *unbalanced = NULL;
	struct buffer worst = { 0 };

	for (size_t i = 0; i < active->count; i++)
		if (active->all[i]->unmatched_ends > (unbalanced ? unbalanced->unmatched_ends : 0))
			unbalanced = active->all[i];
	if (slices->hung) {
		buffer_printf(&worst, "; the longest open is %s on ", slices->hung_name.text);
		add_thread(&worst, slices->hung);
		buffer_add(&worst, SPAN(", for "));
		duration_append(&worst, (double)slices->hung_ns);
	}
	if (unbalanced) {
		buffer_printf(&worst, "; most such ends, %" PRIu64 ", are on ",
		              unbalanced->unmatched_ends);
		add_thread(&worst, unbalanced);
		if (unbalanced->name.n)
			buffer_printf(&worst, " %s", QUOTE(unbalanced->name));
	}
	diag_warn(IN_FILE(trace->name),
	          "%" PRIu64 " end%s with no begin and %" PRIu64 " slice%s left open%s",
	          counts->unmatched_ends, plural(counts->unmatched_ends), counts->open,
	          plural(counts->open), buffer_string(&worst));
	buffer_release(&worst);
}

static void
finish(struct trace *trace)
{
	struct slices *slices = trace->state;
	const struct track_counts *own = &trace->tracks.sink.on_threads,
	                          *async = &trace->tracks.sink.async;

	keys_finish(&slices->keys, trace, "slice", "args");
	if (trace->stopped)
		return;
	if (own->unmatched_ends || own->open)
		warn_of_unpaired(trace);
	WARN_OF_COUNT(trace, own->overlaps,
	              "%" PRIu64 " slice%s began inside another and ended after it; "
	              "each is a child if more of it lies inside, and else a sibling");
	if (async->closed > own->closed && own->closed)
		diag_warn(IN_FILE(trace->name),
		          "%" PRIu64 " of the trace's %" PRIu64
		          " closed slices are on no thread; -t async has those",
		          async->closed, async->closed + own->closed);
}

static const struct table_ops ops = {
	.needs = NEED_SLICES | NEED_ASYNC | NEED_SCHEDULER,
	.source = "B markers or other slices on threads",
	.advice = MARKER_ADVICE,
	.state_size = sizeof(struct slices),
	.takes_args = true,
	.column_needs = column_needs,
	.begin = on_begin,
	.slice = on_slice,
	.finish = finish,
	.needs_every_cpu = true,
};

const struct table slices_table = { "slices", "a slice: a named interval on a thread", columns,
	                            &ops };
