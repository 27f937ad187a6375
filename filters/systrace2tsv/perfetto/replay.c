/*
 * A batch of events is merged, decoded, and fed to the model. Only decoding can be done for several
 * batches at once, but the threads take turns at the other two steps, so all three overlap.
 */
#include "perfetto/replay.h"

#include "os/workers.h"

enum {
	THREADS_MAX = 3
};

struct replayer {
	struct decoder decoder;
	struct batch batch;
};

static void
begin(struct replay *replay, size_t threads)
{
	replay->threads = threads;
	replay->workers = mem_zeroed(threads, sizeof(*replay->workers));
	for (size_t i = 0; i < threads; i++) {
		struct decoder *decoder = &replay->workers[i].decoder;

		decoder->kinds = replay->merge.bundles->kinds;
		decoder->sequences = replay->sequences;
		decoder->states.version = replay->version;
		decoder_choose_kinds(decoder, replay->trace->request);
	}
	replay->merge.decoder = &replay->workers->decoder;
	merge_start(&replay->merge);
}

static void
end(struct replay *replay)
{
	merge_release(&replay->merge, &replay->workers->batch);
	for (size_t i = 0; i < replay->threads; i++) {
		replay->mistyped += replay->workers[i].decoder.mistyped;
		decoder_release(&replay->workers[i].decoder);
	}
	free(replay->workers);
}

static void
start_clock(struct trace *trace, int64_t first_ns, int64_t event_ns)
{
	if (first_ns != NO_TIME && (event_ns == NO_TIME || first_ns < event_ns))
		trace_note_time(trace, first_ns);
	else if (event_ns != NO_TIME)
		trace_note_time(trace, event_ns);
}

static bool
take(void *context, size_t worker)
{
	struct replay *replay = context;

	return !replay->stopped &&
	       merge_fill(&replay->merge, &replay->workers[worker].batch, BATCH_EVENTS);
}

static void
feed(struct replay *replay, const struct event *e, const struct event *end)
{
	struct trace *trace = replay->trace;
	struct records *records = replay->records;

	workers_await_turn();
	if (e < end && !trace->has_time)
		start_clock(trace, replay->first_ns, e->ts_ns);
	for (; e < end && !trace->stopped; e++) {
		if (records->has_next)
			records_give(records, e->ts_ns);
		trace_event(trace, e);
	}
}

/* A few bytes may stand for a long text, so a batch may have to be decoded and fed in parts. */
static void
work(void *context, size_t worker)
{
	struct replay *replay = context;
	struct decoder *decoder = &replay->workers[worker].decoder;
	struct batch *b = &replay->workers[worker].batch;
	size_t at = 0;

	do {
		const struct event *first = &b->events[at];
		struct arena text = { 0 };

		for (; at < b->count && text.total < BATCH_BYTES; at++)
			if (b->raws[at].bundle)
				decoder_event(decoder, &b->raws[at], &b->events[at], &text);
		feed(replay, first, b->events + at);
		arena_release(&text);
	} while (at < b->count);
	if (b->gap_cpu != NO_CPU && !replay->trace->stopped)
		trace_mark_loss(replay->trace, b->gap_cpu);
	replay->stopped = replay->trace->stopped;
	merge_empty(&replay->merge, b);
}

/* A loss is marked before its CPU's next event. Where none follows, it is marked at the end. */
static void
mark_last_losses(const struct bundles *bundles, struct trace *trace)
{
	for (size_t id = 0; id < bundles->cpu_ids.count; id++)
		if (bundles->cpus[id].loss_pending)
			trace_mark_loss(trace, bundles->cpus[id].number);
}

void
replay_all(struct replay *replay)
{
	struct trace *trace = replay->trace;
	struct records *records = replay->records;
	const struct merge *merge = &replay->merge;

	begin(replay, size_min(workers_count(), THREADS_MAX));
	workers_run(&(struct workers_job) { take, work, replay }, replay->threads);
	if (!trace->has_time)
		start_clock(trace, replay->first_ns, NO_TIME);
	if (merge->last_skipped_ns != NO_TIME && !trace->stopped)
		trace_note_time(trace, merge->last_skipped_ns);
	trace->events += merge->skipped;
	mark_last_losses(merge->bundles, trace);
	if (!trace->has_time && records->has_next)
		trace_note_time(trace, records->key.ts_ns);
	records_give(records, INT64_MAX);
	end(replay);
}

void
replay_start(struct replay *replay)
{
	struct batch *b;

	begin(replay, 1);
	b = &replay->workers->batch;
	while (merge_fill(&replay->merge, b, 1) && b->count == 0)
		merge_empty(&replay->merge, b);
	start_clock(replay->trace, replay->first_ns, b->count ? b->events[0].ts_ns : NO_TIME);
	merge_empty(&replay->merge, b);
	end(replay);
}
