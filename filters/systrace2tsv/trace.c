/* Learning names and process ids from events, and passing the events on. */
#include "trace.h"

#include "nnapi.h"

void
trace_init(struct trace *trace, const struct request *request, const char *name,
           const struct nnapi *nnapi)
{
	*trace = (struct trace) { .request = request, .name = name, .nnapi = nnapi };
	trace->state = mem_zeroed(1, request->maker->state_size);
	trace->kept = mem_zeroed(request->events.count, sizeof(*trace->kept));
}

void
trace_release(struct trace *trace)
{
	for (size_t i = 0; i < trace->thread_ids.count; i++)
		free(trace->threads[i]);
	free(trace->threads);
	free(trace->state);
	free(trace->kept);
	idmap_release(&trace->thread_ids);
	dict_release(&trace->names);
	scheduler_release(&trace->scheduler);
}

struct thread *
trace_find_thread(struct trace *trace, int64_t tid)
{
	size_t known = trace->thread_ids.count;
	uint32_t id = idmap_add(&trace->thread_ids, (uint64_t)tid);
	struct thread *thread;

	if (id < known)
		return trace->threads[id];
	thread = mem_zeroed(1, sizeof(*thread) + trace->request->maker->thread_size);

	GROW(trace->threads, trace->thread_capacity, (size_t)id + 1);
	trace->threads[id] = thread;
	thread->tid = tid;
	thread->shown = !trace->request->only_nnapi || nnapi_tracks(trace->nnapi, tid);
	return thread;
}

struct span
trace_intern(struct trace *trace, struct span text)
{
	uint32_t id = dict_add(&trace->names, text);

	return trace->names.keys[id];
}

static inline void
learn_name(struct trace *trace, struct thread *thread, struct span name, enum evidence from)
{
	if (from < thread->name_from || name.n == 0)
		return;
	if (!span_equal(name, thread->name))
		thread->name = trace_intern(trace, name);
	thread->name_from = from;
}

static inline void
learn_process(struct trace *trace, struct thread *thread, int64_t pid, enum evidence from)
{
	if (from < thread->process_from)
		return;
	if (!thread->process || thread->pid != pid)
		thread->process = trace_thread(trace, pid);
	thread->pid = pid;
	thread->process_from = from;
}

static ALWAYS_INLINE struct thread *
learn_task(struct trace *trace, const struct task *task)
{
	struct thread *thread = trace_thread(trace, task->tid);

	if (thread->name_from <= FROM_PAYLOAD && !span_is(task->comm, "<...>") &&
	    !span_is(task->comm, "<unknown>"))
		learn_name(trace, thread, task->comm, FROM_PAYLOAD);
	return thread;
}

void
trace_list_process(struct trace *trace, int64_t pid, struct span name)
{
	trace->dump_came_late |= trace->events > 0;
	if (name.n)
		trace_thread(trace, pid)->process_name = trace_intern(trace, name);
}

void
trace_list_thread(struct trace *trace, int64_t pid, int64_t tid, struct span name)
{
	struct thread *thread = trace_thread(trace, tid);

	learn_name(trace, thread, name, FROM_DUMP);
	learn_process(trace, thread, pid, FROM_DUMP);
}

void
trace_lose(struct trace *trace, uint64_t events)
{
	if (__builtin_add_overflow(trace->lost_events, events, &trace->lost_events))
		trace->lost_events = UINT64_MAX;
}

void
trace_gap(struct trace *trace, int64_t cpu)
{
	scheduler_gap(&trace->scheduler, cpu);
}

static inline void
learn_from_prefix(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (!trace->has_time) {
		trace->has_time = true;
		trace->first_ns = trace->last_ns = e->ts_ns;
		trace->origin_ns = trace->request->relative ? e->ts_ns : 0;
	}
	trace->first_ns = e->ts_ns < trace->first_ns ? e->ts_ns : trace->first_ns;
	trace->last_ns = e->ts_ns > trace->last_ns ? e->ts_ns : trace->last_ns;
	learn_name(trace, thread, e->task, FROM_EVENT);
	if (e->pid != NO_PID)
		learn_process(trace, thread, e->pid, FROM_EVENT);
}

/* Drivers write any pid in other markers, and an interrupt's land on the idle task. */
static void
learn_from_marker(struct trace *trace, struct thread *thread, const struct marker *m)
{
	if (m->kind == 'B' && m->pid != 0 && thread->tid != 0)
		learn_process(trace, thread, m->pid, FROM_MARKER);
}

static void
count_marker(struct trace *trace, struct thread *thread, const struct marker *m)
{
	trace->markers[(unsigned char)m->kind]++;
	if (m->kind == 'B') {
		thread->depth++;
		trace->open_slices++;
	} else if (m->kind == 'E' && thread->depth) {
		thread->depth--;
		trace->open_slices--;
	} else if (m->kind == 'E') {
		trace->unmatched_ends++;
	}
}

static bool
is_kept(struct trace *trace, const struct event *e)
{
	size_t index = list_find(&trace->request->events, e->name);

	if (index != NOT_FOUND)
		trace->kept[index]++;
	return index != NOT_FOUND;
}

void
trace_event(struct trace *trace, const struct event *e)
{
	const struct maker *maker = trace->request->maker;
	struct thread *thread = trace_thread(trace, e->tid), *prev = NULL, *subject = NULL;

	trace->events++;
	if (!e->is_dummy)
		learn_from_prefix(trace, thread, e);
	if (e->kind == EVENT_SWITCH) {
		prev = e->sched.prev.tid == e->tid && thread->name_from > FROM_PAYLOAD
		           ? thread
		           : learn_task(trace, &e->sched.prev);
		subject = learn_task(trace, &e->sched.next);
	} else if (e->kind == EVENT_WAKEUP || e->kind == EVENT_NAMING) {
		subject = learn_task(trace, &e->subject);
	} else if (e->kind == EVENT_MARKER) {
		learn_from_marker(trace, thread, &e->marker);
	}
	if (trace->request->events.count && !is_kept(trace, e))
		return;
	thread->events++;
	if (e->kind == EVENT_SWITCH) {
		trace->scheduler.switches++;
		if (maker->follows_scheduler)
			scheduler_switch(trace, e, prev, subject);
	} else if (e->kind == EVENT_WAKEUP && maker->follows_scheduler) {
		scheduler_wake(trace, e, subject);
	}
	if (maker->event)
		maker->event(trace, thread, e);
	if (e->kind == EVENT_MARKER) /* last, so that a table sees the depth before the marker */
		count_marker(trace, thread, &e->marker);
}
