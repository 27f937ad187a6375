/* Each CPU remembers its running thread, and each thread its current activity. */
#include "model/scheduler.h"

struct cpu {
	struct thread *running; /* NULL if unknown */
	int64_t number, since_ns, prio;
};

static const struct thread interrupt = { NO_PID, .name = { "interrupt", sizeof("interrupt") - 1 } };

static inline uint32_t
cpu_id(struct scheduler *s, int64_t number)
{
	uint32_t id = (uint64_t)number < USUAL_CPUS
	                  ? (uint32_t)number
	                  : USUAL_CPUS + idmap_add(&s->cpu_ids, (uint64_t)number);

	GROW(s->cpus, s->cpu_capacity, (size_t)id + 1);
	return id;
}

static enum activity
activity_of(struct span state)
{
	if (state.p[0] == 'R')
		return RUNNABLE;
	/* D|N is how kernels 4.2 to 4.13 print I, the sleep of an idle kernel thread. */
	return state.p[0] == 'D' && !span_ends(state, SPAN("N")) ? BLOCKED : SLEEPING;
}

/* True if the thread is off the CPUs, and no events that might have woken it were lost. */
static bool
is_known_off(const struct scheduler *s, const struct schedule *t)
{
	return t->activity >= RUNNABLE && t->gaps == s->gaps;
}

static void
deliver(struct scheduler *s, struct thread *thread, const struct interval *interval)
{
	thread->schedule.spent_ns[interval->activity] += (uint64_t)interval->dur_ns;
	if (s->context.request->ops->interval)
		s->context.request->ops->interval(s->context.trace, thread, interval);
}

static inline void
end_off_cpu(struct scheduler *s, struct thread *thread, int64_t now_ns, const struct thread *waker,
            bool is_open)
{
	struct schedule *t = &thread->schedule;

	if (!context_needs(&s->context, NEED_OFF_CPU)) {
		t->spent_ns[t->activity] += (uint64_t)(now_ns - t->since_ns);
		return;
	}
	deliver(s, thread,
	        &(struct interval) { t->since_ns, now_ns - t->since_ns, t->activity, t->state,
	                             .is_open = is_open, .waker = waker });
}

static void
begin(const struct scheduler *s, struct schedule *t, enum activity activity, int64_t now_ns)
{
	t->activity = activity;
	t->since_ns = now_ns;
	t->waker = NULL;
	t->gaps = s->gaps;
}

/* Forgets the thread that was running on this CPU, since its sched_switch was not seen. */
static void
lose_track(struct scheduler *s, uint32_t id)
{
	struct thread *lost = s->cpus[id].running;

	if (lost && lost->schedule.activity == RUNNING && lost->schedule.cpu == id) {
		lost->schedule.activity = ACTIVITY_UNKNOWN;
		lost->schedule.conflicts++;
	}
	s->cpus[id].running = NULL;
}

static inline void
set_state(struct state *state, struct span letters)
{
	state->letters[0] = letters.p[0];
	for (size_t i = 1; i < letters.n; i++)
		state->letters[i] = letters.p[i];
	state->length = (uint8_t)letters.n;
}

static void
switch_out(struct scheduler *s, const struct event *e, struct thread *thread, uint32_t id)
{
	const struct cpu *cpu = &s->cpus[id];
	struct schedule *t = &thread->schedule;
	struct span letters = e->sched.prev_state;
	int64_t now_ns = later(e->ts_ns, cpu->since_ns);

	s->numbered_states += is_digit(letters.p[0]);
	if (cpu->running == thread) {
		struct interval run = { cpu->since_ns, now_ns - cpu->since_ns, RUNNING,
			                .cpu = e->cpu, .prio = cpu->prio };

		set_state(&run.state, letters);
		deliver(s, thread, &run);
		if (t->activity != RUNNING || t->cpu != id)
			return; /* another CPU, whose clock lags, has switched it in already */
	} else if (t->activity != ACTIVITY_UNKNOWN) {
		t->conflicts++;
	}
	begin(s, t, activity_of(letters), later(now_ns, t->since_ns));
	set_state(&t->state, letters);
}

/* Keeps time from going back on one CPU or for one thread, so that intervals never overlap. */
void
scheduler_switch(struct scheduler *s, const struct event *e, struct thread *prev,
                 struct thread *next)
{
	uint32_t id = cpu_id(s, e->cpu);
	struct cpu *cpu = &s->cpus[id];
	struct schedule *t = &next->schedule;
	int64_t now_ns = later(e->ts_ns, cpu->since_ns);

	if (cpu->running && cpu->running != prev) {
		s->contradictions++;
		lose_track(s, id);
	}
	if (prev->tid != 0)
		switch_out(s, e, prev, id);
	if (next->tid != 0) {
		now_ns = later(now_ns, t->since_ns);
		if (is_known_off(s, t))
			end_off_cpu(s, next, now_ns, t->waker, false);
		else if (t->activity == RUNNING)
			t->conflicts++;
		begin(s, t, RUNNING, now_ns);
		t->cpu = id;
		t->prio = e->sched.next.prio;
	}
	*cpu = (struct cpu) { next, e->cpu, now_ns, e->sched.next.prio };
}

/*
 * The kernel's flags have h or H in a hard interrupt, s in a soft one, and z or Z in an NMI. The
 * letter's place differs between kernels, but no other flag uses these letters.
 */
static bool
is_in_interrupt(const struct event *e)
{
	for (size_t i = 0; i < e->flags.n; i++)
		if (is_one_of(e->flags.p[i], "hHszZ"))
			return true;
	return e->in_interrupt;
}

void
scheduler_wake(struct scheduler *s, const struct event *e, const struct thread *waker,
               struct thread *woken)
{
	struct schedule *t = &woken->schedule;
	int64_t now_ns = later(e->ts_ns, t->since_ns);

	s->wakeups++;
	if (t->activity == RUNNABLE || !is_known_off(s, t))
		return;
	if (context_needs(&s->context, NEED_WAKERS) && is_in_interrupt(e))
		waker = &interrupt;
	end_off_cpu(s, woken, now_ns, waker, false);
	begin(s, t, RUNNABLE, now_ns);
	t->state = (struct state) { "R", 1 };
	t->waker = waker;
}

/* Ends the thread's current interval, if it is known. `next` is the state that follows it. */
static void
end_interval(struct scheduler *s, struct thread *thread, int64_t now_ns, struct state next,
             bool is_open)
{
	const struct schedule *t = &thread->schedule;

	if (t->activity == RUNNING)
		deliver(s, thread,
		        &(struct interval) { t->since_ns, now_ns - t->since_ns, RUNNING, next,
		                             s->cpus[t->cpu].number, t->prio, .is_open = is_open });
	else if (is_known_off(s, t) && !(is_open && thread->dead))
		end_off_cpu(s, thread, now_ns, t->waker, is_open);
}

/* Such an event stands for both a switch and a wake-up. */
void
scheduler_set_state(struct scheduler *s, const struct event *e, struct thread *thread)
{
	struct schedule *t = &thread->schedule;
	struct state state = { { e->state.letter }, e->state.letter != 0 };
	int64_t now_ns = later(e->ts_ns, t->since_ns);

	s->wakeups++;
	end_interval(s, thread, now_ns, state, false);
	if (e->cpu != NO_CPU) {
		begin(s, t, RUNNING, now_ns);
		t->cpu = cpu_id(s, e->cpu);
		t->prio = e->state.prio;
		s->cpus[t->cpu].number = e->cpu;
	} else {
		begin(s, t, state.length ? activity_of(state_text(&state)) : ACTIVITY_UNKNOWN,
		      now_ns);
		t->state = state;
		t->conflicts += state.length == 0;
	}
}

/* If the clock has gone back since the previous recording, this one ends at its last switch. */
static int64_t
end_of_recording(const struct scheduler *s, int64_t last_ns)
{
	int64_t end_ns = NO_TIME;

	if (s->recordings == 0 || last_ns > s->ended_ns)
		return last_ns;
	for (size_t id = 0; id < s->cpu_capacity; id++)
		end_ns = later(end_ns, s->cpus[id].since_ns);
	return end_ns;
}

void
scheduler_end_recording(struct scheduler *s, const struct thread_list *threads, int64_t last_ns)
{
	int64_t end_ns = end_of_recording(s, last_ns);

	for (size_t i = 0; i < threads->count; i++) {
		struct thread *thread = threads->all[i];
		struct schedule *t = &thread->schedule;

		end_interval(s, thread, later(end_ns, t->since_ns), (struct state) { 0 }, true);
		t->activity = ACTIVITY_UNKNOWN;
		if (!thread->dead)
			t->since_ns = 0;
	}
	scheduler_release(s);
	s->recordings++;
	s->ended_ns = last_ns;
}

void
scheduler_gap(struct scheduler *s, int64_t cpu)
{
	s->gaps++;
	lose_track(s, cpu_id(s, cpu));
}

struct time_off
scheduler_time_off(const struct scheduler *s, const struct thread *thread, int64_t now_ns)
{
	const struct schedule *t = &thread->schedule;
	uint64_t more_ns = is_known_off(s, t) ? elapsed(t->since_ns, now_ns) : 0;
	struct time_off off = { .conflicts = thread->tid == 0 ? 0 : t->conflicts + s->gaps };

#pragma GCC unroll 3
	for (size_t i = 0; i < COUNT_OF(off.ns); i++)
		off.ns[i] = t->spent_ns[RUNNABLE + i] + (t->activity == RUNNABLE + i ? more_ns : 0);
	return off;
}

void
scheduler_release(struct scheduler *s)
{
	idmap_release(&s->cpu_ids);
	free(s->cpus);
	s->cpus = NULL;
	s->cpu_capacity = 0;
}
