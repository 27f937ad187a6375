/* Learns names and process ids from each event, applies -e, and passes the event on. */
#include "model/trace.h"

#include "model/remaining.h"

/* These bound the memory of trace.other_names. */
enum {
	OTHER_NAMES_MAX = 4096,
	OTHER_NAME_BYTES = 64
};

enum {
	BUSY_EVENTS =
	    256 /* a thread's cells are prepared after so many events, and again after more */
};

static void
start_tracks(struct trace *trace)
{
	trace->tracks = (struct tracks) { &trace->threads.active[SINCE_RESTART], &trace->scheduler,
		                          .sink.context = trace->scheduler.context };
}

void
trace_init(struct trace *trace, const struct request *request, const char *name)
{
	*trace = (struct trace) { .request = request,
		                  .name = name,
		                  .threads = { .data_size = request->ops->thread_size,
		                               .shown = request->shown } };
	trace->scheduler.context = (struct context) { request, name, trace, &trace->stopped };
	trace->last_reading_ns = NO_TIME;
	trace->rows_before = request->writer ? request->writer->rows : 0;
	start_tracks(trace);
	trace->state = mem_zeroed(1, request->ops->state_size);
	trace->kept = mem_zeroed(request->events.count, sizeof(*trace->kept));
}

static void
end_schedules(struct trace *trace)
{
	threads_sort_active(&trace->threads, SINCE_RECORDING);
	scheduler_end_recording(&trace->scheduler, &trace->threads.active[SINCE_RECORDING],
	                        trace->last_ns);
	threads_clear_active(&trace->threads, SINCE_RECORDING);
}

void
trace_finish(struct trace *trace)
{
	threads_sort_active(&trace->threads, SINCE_RESTART);
	remaining_deliver(&trace->tracks, trace->last_ns);
	end_schedules(trace);
	if (trace->request->ops->finish)
		trace->request->ops->finish(trace);
}

void
trace_restart(struct trace *trace)
{
	const struct thread_list *active = &trace->threads.active[SINCE_RESTART];

	if (trace->events == trace->events_at_restart)
		return;
	diag.muted = true;
	trace_finish(trace);
	diag.muted = false;
	memset(trace->state, 0, trace->request->ops->state_size);
	start_tracks(trace);
	trace->scheduler.contradictions = 0;
	for (size_t i = 0; i < active->count; i++) {
		active->all[i]->unmatched_ends = 0;
		memset(thread_data(active->all[i]), 0, trace->threads.data_size);
	}
	threads_clear_active(&trace->threads, SINCE_RESTART);
	trace->events_at_restart = trace->events;
}

void
trace_release(struct trace *trace)
{
	free(trace->state);
	free(trace->kept);
	free(trace->unread);
	dict_release(&trace->unread_kinds);
	dict_release(&trace->other_names);
	buffer_release(&trace->instead);
	threads_release(&trace->threads);
	scheduler_release(&trace->scheduler);
}

void
trace_note_unread(struct trace *trace, const char *kind, uint64_t count, const char *program)
{
	uint32_t id;

	if (count == 0)
		return;
	id = dict_add(&trace->unread_kinds, span_of(kind));
	GROW(trace->unread, trace->unread_capacity, trace->unread_kinds.count);
	trace->unread[id] = (struct unread) { trace->unread[id].count + count, program };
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

void
trace_mark_loss(struct trace *trace, int64_t cpu)
{
	trace_gap(trace, cpu);
	trace->loss_marks++;
	if (trace->request->ops->loss)
		trace->request->ops->loss(trace, cpu);
}

void
trace_end_recording(struct trace *trace)
{
	end_schedules(trace);
	trace->scheduler.gaps++;
}

/* trace-cmd may print a state as a number. Only 16 and 32 mean dead in every kernel. */
static inline bool
is_dead(struct span state)
{
	return state.p[0] == 'Z' || to_lower(state.p[0]) == 'x' ||
	       (state.n == 2 && (span_is(state, "16") || span_is(state, "32")));
}

static inline bool
ends_life(const struct event *e)
{
	return e->state.letter == 'Z' || e->state.letter == 'X';
}

/*
 * The kernel still logs a few events under a dead thread's tid, such as the freeing of the task. So
 * the tid counts as reused only at an event that needs the thread to be `alive`.
 */
static ALWAYS_INLINE struct thread *
learn_task(struct threads *threads, const struct task *task, bool alive)
{
	struct thread *thread = threads_get(threads, task->tid);

	if (thread->dead && alive)
		thread = threads_reuse(threads, thread);
	if (thread->name_from <= FROM_PAYLOAD && !span_is(task->comm, "<...>") &&
	    !span_is(task->comm, "<unknown>"))
		threads_learn_name(threads, thread, task->comm, FROM_PAYLOAD);
	return thread;
}

static inline void
learn_from_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->ts_ns != NO_TIME)
		trace_note_time(trace, e->ts_ns);
	threads_learn_name(&trace->threads, thread, e->task, FROM_EVENT);
	if (e->pid != NO_PID)
		threads_learn_process(&trace->threads, thread, e->pid, FROM_EVENT);
}

static bool
is_chosen(struct trace *trace, struct thread *thread, const struct event *e)
{
	size_t index;

	if (e->role == ROLE_PART)
		return trace->kept_last;
	if (e->role == ROLE_UNLISTED && e->kind == EVENT_END)
		return !tracks_skip_end(&trace->tracks, thread, e);
	index = list_find(&trace->request->events, e->name);
	if (index != NOT_FOUND)
		trace->kept[index]++;
	else if (e->role == ROLE_UNLISTED && e->kind == EVENT_BEGIN)
		tracks_skip_begin(&trace->tracks, thread, e);
	return trace->kept_last = index != NOT_FOUND;
}

static inline bool
is_kept(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (trace->request->events.count && !is_chosen(trace, thread, e))
		return false;
	thread->events += e->role != ROLE_PART;
	trace->kinds[e->kind]++;
	if (thread->events % BUSY_EVENTS == BUSY_EVENTS - 1)
		threads_prepare_cells(&trace->threads, thread);
	return true;
}

static inline bool
follow_switch(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct thread *prev = e->sched.prev.tid == e->tid && thread->name_from > FROM_PAYLOAD
	                          ? thread
	                          : learn_task(&trace->threads, &e->sched.prev, true);
	struct thread *next = learn_task(&trace->threads, &e->sched.next, true);

	prev->dead = is_dead(e->sched.prev_state) && prev->tid != 0;
	if (!is_kept(trace, thread, e))
		return false;
	if (e->ts_ns != NO_TIME) {
		trace->scheduler.switches++;
		if (needs(trace, NEED_SCHEDULER))
			scheduler_switch(&trace->scheduler, e, prev, next);
	}
	return true;
}

static bool
follow_state(struct trace *trace, struct thread *thread, const struct event *e)
{
	thread->dead = ends_life(e) && thread->tid != 0;
	if (!is_kept(trace, thread, e))
		return false;
	trace->scheduler.switches++;
	if (needs(trace, NEED_SCHEDULER) && thread->tid != 0)
		scheduler_set_state(&trace->scheduler, e, thread);
	return true;
}

static inline bool
follow_subject(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct thread *subject = learn_task(&trace->threads, &e->subject, e->kind != EVENT_NAMING);

	if (!is_kept(trace, thread, e))
		return false;
	if (e->kind == EVENT_WAKEUP && needs(trace, NEED_SCHEDULER) && e->ts_ns != NO_TIME)
		scheduler_wake(&trace->scheduler, e, thread, subject);
	return true;
}

static inline bool
follow_mark(struct trace *trace, struct thread *thread, const struct event *e)
{
	/* A marker on the idle task comes from an interrupt, and its pid is not that task's. */
	if (e->mark.names_process && thread->tid > 0)
		threads_learn_process(&trace->threads, thread, e->mark.pid, FROM_MARKER);
	if (!is_kept(trace, thread, e))
		return false;
	trace->markers += is_marker(e);
	trace->async_begins +=
	    is_async(e->mark.track_kind) && (e->kind == EVENT_BEGIN || e->kind == EVENT_COMPLETE);
	if (e->mark.track_kind == TRACK_BY_NAME && span_starts(e->mark.name, SPAN("launching")))
		trace->has_launch = true;
	if (e->kind <= EVENT_INSTANT && needs(trace, NEED_SLICES | NEED_ASYNC))
		tracks_event(&trace->tracks, thread, e);
	return true;
}

/* A table that needs every event has rows if there is any, so it needs no names of others. */
static inline bool
follow_other(struct trace *trace, struct thread *thread, const struct event *e)
{
	const struct writer *writer = trace->request->writer;

	if (!is_kept(trace, thread, e))
		return false;
	if (writer && writer->rows == trace->rows_before && !needs(trace, NEED_EVERY_EVENT) &&
	    trace->other_names.count < OTHER_NAMES_MAX)
		dict_add(&trace->other_names, span_head(e->name, OTHER_NAME_BYTES));
	return true;
}

void
trace_record(struct trace *trace, const struct event *e)
{
	const struct request *request = trace->request;

	if (e->kind == EVENT_READING)
		trace->last_reading_ns = e->ts_ns;
	if (request->events.count) {
		size_t index = list_find(&request->events, e->name);

		if (index == NOT_FOUND)
			return;
		trace->kept[index]++;
	}
	request->ops->event(trace, NULL, e);
}

void
trace_event(struct trace *trace, const struct event *e)
{
	const struct table_ops *ops = trace->request->ops;
	struct thread *thread = threads_get(&trace->threads, e->tid);
	bool kept;

	if (thread->dead &&
	    (e->kind == EVENT_SWITCH || is_marker(e) || (e->kind == EVENT_STATE && !ends_life(e))))
		thread = threads_reuse(&trace->threads, thread);
	trace->events += e->role != ROLE_PART;
	if (!e->is_dummy)
		learn_from_event(trace, thread, e);
	if (e->kind == EVENT_SWITCH)
		kept = follow_switch(trace, thread, e);
	else if (has_mark(e))
		kept = follow_mark(trace, thread, e);
	else if (e->kind >= EVENT_WAKEUP && e->kind <= EVENT_NAMING)
		kept = follow_subject(trace, thread, e);
	else if (e->kind == EVENT_STATE)
		kept = follow_state(trace, thread, e);
	else
		kept = follow_other(trace, thread, e);
	if (kept && ops->event)
		ops->event(trace, thread, e);
}
