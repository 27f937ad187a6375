/* Threads, and tickets that put their tasks in order. */
#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */
#include "crew.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "digits.h"

#define IDLE UINT64_MAX

enum {
	DEFAULT_MAX = 8, /* one thread reads at a time, and cannot feed more */
	STACK_SIZE = 1 << 20
};

struct share {
	void (*run)(void *context, size_t i);
	void *context;
	size_t index;
	pthread_t thread;
	bool started;
};

struct crew {
	const struct crew_job *job;
	size_t size;
	pthread_mutex_t take_lock; /* guards the next two */
	uint64_t next_ticket;
	bool exhausted;
	pthread_mutex_t turn_lock; /* guards tickets */
	pthread_cond_t task_done;
	uint64_t tickets[CREW_MAX]; /* of each worker's task, or IDLE */
};

struct member {
	struct crew *crew;
	size_t worker;
};

static size_t chosen_size;
static _Thread_local struct member self;

void
crew_set_size(size_t size)
{
	chosen_size = size_max(1, size_min(size, CREW_MAX));
}

static size_t
usable_cores(void)
{
	long online = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed) == 0)
		return (size_t)CPU_COUNT(&allowed);
#endif
	return online > 0 ? (size_t)online : 1;
}

size_t
crew_size(void)
{
	if (chosen_size == 0) {
		const char *wanted = getenv("TRACETSV_THREADS");
		uint64_t size;

		if (!wanted || !parse_decimal(span_of(wanted), &size))
			size = size_min(usable_cores(), DEFAULT_MAX);
		crew_set_size(size < CREW_MAX ? (size_t)size : CREW_MAX);
	}
	return chosen_size;
}

bool
crew_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
	pthread_attr_t attributes;
	sigset_t all, old;
	bool started;

	if (pthread_attr_init(&attributes) != 0)
		return false;
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	sigfillset(&all);
	sigdelset(&all, SIGPIPE); /* which goes to the thread that wrote */
	pthread_sigmask(SIG_BLOCK, &all, &old);
	started = pthread_create(thread, &attributes, run, argument) == 0;
	pthread_sigmask(SIG_SETMASK, &old, NULL);
	pthread_attr_destroy(&attributes);
	return started;
}

static void *
run_share(void *argument)
{
	const struct share *share = argument;

	share->run(share->context, share->index);
	return NULL;
}

void
crew_each(size_t count, void (*run)(void *context, size_t i), void *context)
{
	struct share shares[CREW_MAX];

	for (size_t i = 1; i < count; i++) {
		shares[i] = (struct share) { .run = run, .context = context, .index = i };
		shares[i].started = crew_start_thread(&shares[i].thread, run_share, &shares[i]);
	}
	run(context, 0);
	for (size_t i = 1; i < count; i++) {
		if (shares[i].started)
			pthread_join(shares[i].thread, NULL);
		else
			run(context, i);
	}
}

static void
hold_ticket(uint64_t ticket)
{
	pthread_mutex_lock(&self.crew->turn_lock);
	self.crew->tickets[self.worker] = ticket;
	if (ticket == IDLE)
		pthread_cond_broadcast(&self.crew->task_done);
	pthread_mutex_unlock(&self.crew->turn_lock);
}

static void
run_tasks(void *context, size_t worker)
{
	struct crew *crew = context;
	struct member outer = self; /* a task may run a crew of its own */

	self = (struct member) { crew, worker };
	for (bool taken = true; taken;) {
		pthread_mutex_lock(&crew->take_lock);
		hold_ticket(crew->next_ticket++);
		taken = !crew->exhausted && crew->job->take(crew->job->context, worker);
		crew->exhausted = !taken;
		pthread_mutex_unlock(&crew->take_lock);
		if (taken)
			crew->job->work(crew->job->context, worker);
		hold_ticket(IDLE);
	}
	self = outer;
}

void
crew_run(const struct crew_job *job, size_t size)
{
	struct crew crew = { .job = job,
		             .size = size,
		             .take_lock = PTHREAD_MUTEX_INITIALIZER,
		             .turn_lock = PTHREAD_MUTEX_INITIALIZER,
		             .task_done = PTHREAD_COND_INITIALIZER };

	if (size == 1) { /* every task is in turn */
		while (job->take(job->context, 0))
			job->work(job->context, 0);
		return;
	}
	for (size_t i = 0; i < size; i++)
		crew.tickets[i] = IDLE;
	crew_each(size, run_tasks, &crew);
}

void
crew_await_turn(void)
{
	struct crew *crew = self.crew;

	if (!crew)
		return;
	pthread_mutex_lock(&crew->turn_lock);
	for (size_t i = 0; i < crew->size; i++)
		while (crew->tickets[i] < crew->tickets[self.worker])
			pthread_cond_wait(&crew->task_done, &crew->turn_lock);
	pthread_mutex_unlock(&crew->turn_lock);
}
