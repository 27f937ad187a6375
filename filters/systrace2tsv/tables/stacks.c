/* The table `stacks`: the self time of closed slices, added up for each stack of names. */
#include "profile/paths.h"
#include "tables/cells.h"

enum {
	COL_STACK,
	COL_SELF,
	COL_PID,
	COL_PROCESS,
	COL_TID,
	COL_THREAD,
	COL_SELF_CPU,
	COLUMNS
};

static const struct column columns[] = {
	[COL_STACK] = { "stack", BY_DEFAULT, "names from the outermost down, joined by ;" },
	[COL_SELF] = { "self_ns", BY_DEFAULT, "the sum of self_ns over its closed slices" },
	[COL_PID] = { "pid", ON_REQUEST, "process id; gives each process its own rows" },
	[COL_PROCESS] = { "process", ON_REQUEST,
	                  "name of the process; gives each name its own rows" },
	[COL_TID] = { "tid", ON_REQUEST, "thread id; gives each thread its own rows" },
	[COL_THREAD] = { "thread", ON_REQUEST, "name of the thread; gives each name its own rows" },
	[COL_SELF_CPU] = { "self_cpu_ns", ON_REQUEST, "the part of self_ns that was on a CPU" },
	{ 0 }
};

enum cost {
	SELF,
	SELF_CPU,
	WITH_CPU, /* counts the slices whose CPU time is known */
	COSTS
};

/* A row in which only the cells of the owner are set. Their texts live as long as the trace. */
struct scope {
	struct cell row[COLUMNS];
};

struct stacks {
	struct paths paths;
	struct dict names; /* a path's frames are its ids */
	struct dict keys;  /* its ids index `scopes` */
	struct scope *scopes;
	size_t capacity;
};

static unsigned
column_needs(const struct request *request)
{
	return wants(request, COL_SELF_CPU) ? NEED_SCHEDULER : 0U;
}

/* Threads that agree in the chosen columns share a scope. Their cells are prepared already. */
static uint32_t
find_scope(struct trace *trace, const struct thread *thread)
{
	struct stacks *stacks = trace->state;
	const struct scope scope = { { OWNER_CELLS(thread) } };
	const char *key[COL_THREAD - COL_PID + 1] = { 0 };
	uint32_t id;

	for (size_t column = COL_PID; column <= COL_THREAD; column++)
		if (wants(trace->request, column) && scope.row[column].value)
			key[column - COL_PID] = scope.row[column].text;
	id = dict_add(&stacks->keys, KEY_OF(key));
	GROW(stacks->scopes, stacks->capacity, stacks->keys.count);
	stacks->scopes[id] = scope;
	return id;
}

static void
on_slice(struct trace *trace, const struct slice *s)
{
	struct stacks *stacks = trace->state;
	const int64_t costs[] = { [SELF] = (int64_t)slice_self_ns(s),
		                  [SELF_CPU] = s->has_cpu ? (int64_t)slice_self_cpu_ns(s) : 0,
		                  [WITH_CPU] = s->has_cpu };
	struct span rest = s->stack, name;
	uint32_t path;

	if (!s->has_dur || s->is_total || !s->thread->shown)
		return;
	threads_prepare_cells(&trace->threads, s->thread);
	path = paths_root(&stacks->paths, find_scope(trace, s->thread));
	for (bool more = true; more;) {
		more = span_cut(&rest, ';', &name);
		path = paths_extend(&stacks->paths, path, dict_add(&stacks->names, name));
	}
	stacks->paths.costs.overflowed |= costs[SELF] < 0;
	paths_add_costs(&stacks->paths, path, (struct costs) { costs, COSTS });
}

static void
write_stacks(struct trace *trace)
{
	const struct stacks *stacks = trace->state;
	struct frame_list list = { 0 };
	struct buffer text = { 0 };

	for (uint32_t path = 0; path < stacks->paths.count; path++) {
		struct costs costs = sums_row(&stacks->paths.costs, path);
		struct cell *row;

		if (!stacks->paths.all[path].has_costs)
			continue;
		row = stacks->scopes[paths_get(&stacks->paths, path, &list)].row;
		text.n = 0;
		for (size_t i = list.depth; i--;) {
			buffer_add(&text, stacks->names.keys[list.frames[i]]);
			if (i)
				buffer_add_char(&text, ';');
		}
		row[COL_STACK] = cell_text(buffer_span(&text));
		row[COL_SELF] = cell_signed(cost_at(costs, SELF));
		row[COL_SELF_CPU] =
		    cell_if(cost_at(costs, WITH_CPU) > 0, cell_signed(cost_at(costs, SELF_CPU)));
		writer_row(trace->request->writer, row);
	}
	free(list.frames);
	buffer_release(&text);
}

static void
finish(struct trace *trace)
{
	struct stacks *stacks = trace->state;

	if (stacks->paths.costs.overflowed) {
		diag_error(IN_FILE(trace->name),
		           "the time of a stack does not fit in 64 bits; use -t slices -f +stack");
		trace->stopped = true;
	} else {
		write_stacks(trace);
	}
	if (!trace->request->close_open)
		WARN_OF_COUNT(trace, trace->tracks.sink.on_threads.open,
		              "left out %" PRIu64
		              " slice%s with no end; --close-open counts those");
	paths_release(&stacks->paths);
	dict_release(&stacks->names);
	dict_release(&stacks->keys);
	free(stacks->scopes);
}

static const struct table_ops ops = {
	.needs = NEED_SLICES | NEED_STACK,
	.source = "closed slices on threads",
	.advice = MARKER_ADVICE,
	.state_size = sizeof(struct stacks),
	.column_needs = column_needs,
	.slice = on_slice,
	.finish = finish,
	.needs_every_cpu = true,
};

const struct table stacks_table = { "stacks", "a stack of slice names, with its self time", columns,
	                            &ops };
