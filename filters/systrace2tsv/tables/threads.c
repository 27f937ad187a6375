/* The table `threads`: a summary of each, in order of thread id. */
#include "model/nnapi.h"
#include "tables/cells.h"

static const struct column columns[] = {
	OWNER_COLUMNS,
	{ "events", BY_DEFAULT, "events that happened on it" },
	{ "cpu_ns", BY_DEFAULT, "the sum of its stays in the table sched" },
	{ "nnapi", BY_DEFAULT, "tracked if it does NNAPI work; driver if in a driver process too" },
	{ 0 }
};

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	nnapi_observe(trace->state, thread, e);
}

static void
write_thread(struct trace *trace, const struct thread *thread)
{
	const struct nnapi *nnapi = trace->state;
	const struct cell row[] = {
		OWNER_CELLS(thread),
		cell_unsigned(thread->events),
		cell_if(trace->scheduler.switches > 0 && thread->tid != 0,
		        cell_unsigned(thread->schedule.spent_ns[RUNNING])),
		cell_if(nnapi_tracks(nnapi, thread->tid),
		        cell_string(nnapi_in_driver(nnapi, thread) ? "driver" : "tracked")),
	};

	write_row(trace, thread, row);
}

static int
by_tid(const void *a, const void *b)
{
	const struct thread *x = *(struct thread *const *)a, *y = *(struct thread *const *)b;

	if (x->tid != y->tid)
		return x->tid > y->tid ? 1 : -1;
	return (x->index > y->index) - (x->index < y->index);
}

static void
finish(struct trace *trace)
{
	struct thread **seen = mem_zeroed(trace->thread_count, sizeof(*seen));
	size_t count = 0;

	nnapi_conclude(trace->state, trace);
	for (size_t i = 0; i < trace->thread_count; i++)
		if (trace->threads[i]->events || trace->threads[i]->schedule.spent_ns[RUNNING])
			seen[count++] = trace->threads[i];
	qsort(seen, count, sizeof(*seen), by_tid);
	for (size_t i = 0; i < count; i++)
		write_thread(trace, seen[i]);
	free(seen);
	nnapi_release(trace->state);
}

const struct maker threads_maker = {
	.table = { "threads", "a thread on which an event happened", columns },
	.state_size = sizeof(struct nnapi),
	.follows_scheduler = true,
	.event = on_event,
	.finish = finish,
	.needs = "events",
};
