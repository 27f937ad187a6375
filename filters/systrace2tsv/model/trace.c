/* Learning names and process ids from events, and passing the events on. */
#include "model/trace.h"

#include "model/nnapi.h"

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
	for (size_t i = 0; i < trace->thread_count; i++)
		free(trace->threads[i]);
	free(trace->threads);
	free(trace->state);
	free(trace->kept);
	idmap_release(&trace->thread_ids);
	dict_release(&trace->names);
	scheduler_release(&trace->scheduler);
}

static struct thread *
add_thread(struct trace *trace, int64_t tid)
{
	struct thread *thread = mem_zeroed(1, sizeof(*thread) + trace->request->maker->thread_size);

	idmap_set(&trace->thread_ids, (uint64_t)tid, (uint32_t)trace->thread_count);
	GROW(trace->threads, trace->thread_capacity, trace->thread_count + 1);
	thread->index = trace->thread_count++;
	trace->threads[thread->index] = thread;
	trace->recent[(uint64_t)tid % RECENT_THREADS] = thread;
	thread->tid = tid;
	thread->shown = !trace->request->only_nnapi || nnapi_tracks(trace->nnapi, tid);
	return thread;
}

struct thread *
trace_find_thread(struct trace *trace, int64_t tid)
{
	uint32_t id = idmap_get(&trace->thread_ids, (uint64_t)tid);

	return id == NO_ID ? add_thread(trace, tid) : trace->threads[id];
}

/* A new thread has the tid of a dead one. A process dump cannot tell the two apart. */
static struct thread *
reuse_tid(struct trace *trace, const struct thread *dead)
{
	struct thread *thread = add_thread(trace, dead->tid);

	thread->process_name = dead->process_name;
	if (dead->name_from == FROM_DUMP) {
		thread->name = dead->name;
		thread->name_from = FROM_DUMP;
	}
	if (dead->process_from == FROM_DUMP) {
		thread->process = dead->process == dead ? thread : dead->process;
		thread->pid = dead->pid;
		thread->process_from = FROM_DUMP;
	}
	return thread;
}

/*
 * The kernel traces the rest of a last switch, and the freeing of the task, under the dead tid.
 * So only what a dead thread cannot do shows that the tid has a new one.
 */
static ALWAYS_INLINE struct thread *
find_thread(struct trace *trace, int64_t tid, bool alive)
{
	struct thread *thread = trace_thread(trace, tid);

	return thread->dead && alive ? reuse_tid(trace, thread) : thread;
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
learn_task(struct trace *trace, const struct task *task, bool alive)
{
	struct thread *thread = find_thread(trace, task->tid, alive);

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
	if (m->kind == 'B' && !m->from_driver && m->pid != 0 && thread->tid != 0)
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
		thread->unmatched_ends++;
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

/* Of the numbers that trace-cmd may print, 16 and 32 mean this in every kernel. */
static inline bool
is_dead(struct span state)
{
	return state.p[0] == 'Z' || to_lower(state.p[0]) == 'x' ||
	       (state.n == 2 && (span_is(state, "16") || span_is(state, "32")));
}

void
trace_event(struct trace *trace, const struct event *e)
{
	const struct maker *maker = trace->request->maker;
	struct thread *thread =
	    find_thread(trace, e->tid, e->kind == EVENT_MARKER || e->kind == EVENT_SWITCH);
	struct thread *prev = NULL, *subject = NULL;

	trace->events++;
	if (!e->is_dummy)
		learn_from_prefix(trace, thread, e);
	if (e->kind == EVENT_SWITCH) {
		prev = e->sched.prev.tid == e->tid && thread->name_from > FROM_PAYLOAD
		           ? thread
		           : learn_task(trace, &e->sched.prev, true);
		subject = learn_task(trace, &e->sched.next, true);
		prev->dead = is_dead(e->sched.prev_state) && prev->tid != 0;
	} else if (e->kind == EVENT_WAKEUP || e->kind == EVENT_NEW_TASK ||
	           e->kind == EVENT_NAMING) {
		subject = learn_task(trace, &e->subject, e->kind != EVENT_NAMING);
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
