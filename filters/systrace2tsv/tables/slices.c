/* The table `slices`: B and E markers, paired on a stack for each thread. */
#include "buffer.h"
#include "duration.h"
#include "model/nnapi.h"
#include "tables/cells.h"

enum {
	DEPTH_LIMIT = 65536
};

/* The columns that cost something to make. */
enum {
	STACK = 11,
	LAYER = 17,
	PHASE
};

static const struct column columns[] = {
	TS_COLUMN("the slice began"),
	{ "dur_ns", BY_DEFAULT, "time from begin to end; empty if it never ended" },
	{ "self_ns", BY_DEFAULT, "dur_ns less the slices directly inside it" },
	{ "cpu_ns", BY_DEFAULT, "dur_ns less the time switched out; needs sched_switch" },
	OWNER_COLUMNS,
	{ "depth", BY_DEFAULT, "slices round it; 0 is outermost" },
	{ "status", BY_DEFAULT, "closed or open" },
	{ "name", BY_DEFAULT, "name as the program wrote it" },
	[STACK] = { "stack", ON_REQUEST, "names from the outermost down, joined by ;" },
	END_COLUMN,
	{ "self_cpu_ns", ON_REQUEST, "cpu_ns less that of the slices directly inside it" },
	{ "runnable_ns", ON_REQUEST, "time waiting for a CPU (R, R+)" },
	{ "sleep_ns", ON_REQUEST, "time asleep, or in any other state" },
	{ "blocked_ns", ON_REQUEST, "time in uninterruptible sleep (D), as for I/O" },
	[LAYER] = { "layer", ON_REQUEST, "NNAPI layer, such as LR" },
	[PHASE] = { "phase", ON_REQUEST, "NNAPI phase, such as PE" },
	LINE_COLUMN(ON_REQUEST, "on which it began"),
	{ "phase_ns", ON_REQUEST, "self_ns before any [SW] slice ended its NNAPI phase" },
	{ 0 }
};

struct frame {
	int64_t ts_ns;
	uint64_t line;
	size_t name_start; /* in the thread's names; it runs to the next frame's */
	struct time_off off;
	uint64_t inner_ns, inner_cpu_ns; /* of the slices directly inside */
	bool switched;                   /* to another phase */
	uint64_t phase_ns;               /* its self time until then */
	struct tag tag;
};

struct stack {
	struct frame *frames;
	size_t capacity;
	struct buffer names;
};

struct slices {
	struct buffer path;
	uint64_t backward;
};

/* All zero for a slice that is still open. */
struct timing {
	bool closed, has_cpu;
	uint64_t dur_ns, cpu_ns, off_ns[ACTIVITIES];
};

/* Where clocks disagree, the parts may exceed the whole. */
static uint64_t
less(uint64_t whole, uint64_t part)
{
	return whole > part ? whole - part : 0;
}

static struct span
name_at(const struct stack *stack, size_t depth, size_t open)
{
	size_t end = depth + 1 < open ? stack->frames[depth + 1].name_start : stack->names.n;

	return span_from(span_head(buffer_span(&stack->names), end),
	                 stack->frames[depth].name_start);
}

static struct span
path_to(struct buffer *path, const struct stack *stack, size_t depth, size_t open)
{
	path->n = 0;
	for (size_t i = 0; i <= depth; i++) {
		struct span name = name_at(stack, i, open), piece;

		while (span_cut(&name, ';', &piece)) {
			buffer_add(path, piece);
			buffer_add_char(path, ':');
		}
		buffer_add(path, piece);
		buffer_add_char(path, ';');
	}
	return (struct span) { path->p, path->n - 1 };
}

static void
write_slice(struct trace *trace, struct thread *thread, size_t depth, const struct timing *t)
{
	struct slices *slices = trace->state;
	const struct stack *stack = thread_data(thread);
	const struct frame *f = &stack->frames[depth];
	uint64_t self_ns = less(t->dur_ns, f->inner_ns);
	const struct cell row[] = {
		cell_time(trace, f->ts_ns),
		cell_if(t->closed, cell_unsigned(t->dur_ns)),
		cell_if(t->closed, cell_unsigned(self_ns)),
		cell_if(t->has_cpu, cell_unsigned(t->cpu_ns)),
		OWNER_CELLS(thread),
		cell_unsigned(depth),
		cell_bare(t->closed ? SPAN("closed") : SPAN("open")),
		cell_text(name_at(stack, depth, thread->depth)),
		wants(trace, STACK) ? cell_text(path_to(&slices->path, stack, depth, thread->depth))
		                    : EMPTY_CELL,
		cell_if(t->closed, cell_time(trace, f->ts_ns + (int64_t)t->dur_ns)),
		cell_if(t->has_cpu, cell_unsigned(less(t->cpu_ns, f->inner_cpu_ns))),
		cell_if(t->has_cpu, cell_unsigned(t->off_ns[RUNNABLE])),
		cell_if(t->has_cpu, cell_unsigned(t->off_ns[SLEEPING])),
		cell_if(t->has_cpu, cell_unsigned(t->off_ns[BLOCKED])),
		cell_text(f->tag.layer),
		cell_text(f->tag.phase),
		cell_unsigned(f->line),
		cell_if(t->closed, cell_unsigned(f->switched ? f->phase_ns : self_ns)),
	};

	write_row(trace, thread, row);
}

static void
begin(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct stack *stack = thread_data(thread);
	struct frame *f, *parent;

	GROW(stack->frames, stack->capacity, thread->depth + 1);
	f = &stack->frames[thread->depth];
	parent = thread->depth ? f - 1 : NULL;
	*f = (struct frame) { .ts_ns = e->ts_ns,
		              .line = e->line,
		              .name_start = stack->names.n,
		              .off = scheduler_time_off(&trace->scheduler, thread, e->ts_ns) };
	buffer_add(&stack->names, e->marker.name);
	if (wants(trace, LAYER) || wants(trace, PHASE))
		f->tag = nnapi_tag(trace, thread, e->marker.name, parent ? parent->tag : f->tag);
	if (nnapi_switches_phase(e->marker.name) && parent && !parent->switched) {
		parent->switched = true;
		parent->phase_ns =
		    less(less((uint64_t)e->ts_ns, (uint64_t)parent->ts_ns), parent->inner_ns);
	}
	if (thread->depth == DEPTH_LIMIT) {
		diag_error((struct place) { trace->name, e->line },
		           "tid %" PRId64 " has more than the limit of 65,536 open slices; "
		           "its ends are missing, as -t marks will show",
		           thread->tid);
		trace->stopped = true;
	}
}

static void
end(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct slices *slices = trace->state;
	struct stack *stack = thread_data(thread);
	struct frame *f = &stack->frames[thread->depth - 1];
	struct time_off off = scheduler_time_off(&trace->scheduler, thread, e->ts_ns);
	struct timing t = { true, trace->scheduler.switches > 0 && off.doubts == f->off.doubts,
		            .dur_ns =
		                (uint64_t)checked_duration(trace, f->ts_ns, e, &slices->backward) };

	t.cpu_ns = t.dur_ns;
	for (size_t i = 0; i < COUNT_OF(off.ns); i++) {
		uint64_t rest = less(t.cpu_ns, less(off.ns[i], f->off.ns[i]));

		t.off_ns[RUNNABLE + i] = t.cpu_ns - rest;
		t.cpu_ns = rest;
	}
	write_slice(trace, thread, thread->depth - 1, &t);
	stack->names.n = f->name_start;
	if (thread->depth > 1) {
		f[-1].inner_ns += t.dur_ns;
		f[-1].inner_cpu_ns += t.cpu_ns;
	}
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->kind != EVENT_MARKER)
		return;
	if (e->marker.kind == 'B')
		begin(trace, thread, e);
	else if (e->marker.kind == 'E' && thread->depth)
		end(trace, thread, e);
}

/* Until the trace or the thread ended. */
static uint64_t
open_for(const struct trace *trace, struct thread *thread)
{
	const struct stack *stack = thread_data(thread);

	return less((uint64_t)(thread->dead ? thread->schedule.since_ns : trace->last_ns),
	            (uint64_t)stack->frames[0].ts_ns);
}

/* A hang, or a program that writes unbalanced markers, looks at first like the edge of a trace. */
static void
warn_of_unpaired(struct trace *trace)
{
	struct thread *hung = NULL, *unbalanced = NULL;
	struct buffer worst = { 0 };

	for (size_t i = 0; i < trace->thread_count; i++) {
		struct thread *thread = trace->threads[i];

		if (thread->depth && (!hung || open_for(trace, thread) > open_for(trace, hung)))
			hung = thread;
		if (thread->unmatched_ends > (unbalanced ? unbalanced->unmatched_ends : 0))
			unbalanced = thread;
	}
	if (hung) {
		buffer_printf(&worst, "; the longest open is %s on tid %" PRId64 ", for ",
		              QUOTE(name_at(thread_data(hung), 0, hung->depth)), hung->tid);
		duration_append(&worst, (double)open_for(trace, hung));
	}
	if (unbalanced)
		buffer_printf(&worst, "; most such ends, %" PRIu64 ", are on tid %" PRId64 " %s",
		              unbalanced->unmatched_ends, unbalanced->tid, QUOTE(unbalanced->name));
	if (worst.n)
		diag_warn(IN_FILE(trace->name),
		          "%" PRIu64 " end%s with no begin and %" PRIu64 " slice%s left open%s",
		          trace->unmatched_ends, plural(trace->unmatched_ends), trace->open_slices,
		          plural(trace->open_slices), buffer_string(&worst));
	buffer_release(&worst);
}

static void
finish(struct trace *trace)
{
	struct slices *slices = trace->state;

	diag_count_rest(IN_FILE(trace->name), slices->backward, BACKWARD_ENDS);
	if (!trace->stopped)
		warn_of_unpaired(trace);
	for (size_t i = 0; i < trace->thread_count; i++) {
		struct thread *thread = trace->threads[i];
		struct stack *stack = thread_data(thread);

		for (size_t depth = 0; depth < thread->depth && thread->depth <= DEPTH_LIMIT;
		     depth++)
			write_slice(trace, thread, depth, &(struct timing) { 0 });
		free(stack->frames);
		buffer_release(&stack->names);
	}
	buffer_release(&slices->path);
}

const struct maker slices_maker = {
	.table = { "slices", "a B/E pair, written when it closes; open ones come last", columns },
	.state_size = sizeof(struct slices),
	.thread_size = sizeof(struct stack),
	.follows_scheduler = true,
	.event = on_event,
	.finish = finish,
	.needs = "B markers",
};
