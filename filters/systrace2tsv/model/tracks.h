/* Slices: paired and nested on their tracks, timed, and handed to the table. */
#ifndef TRACKS_H
#define TRACKS_H

#include "base/buffer.h"
#include "model/scheduler.h"

enum slice_status {
	SLICE_CLOSED,
	SLICE_OPEN,
	SLICE_INSTANT
};

/* What the table's begin() notes about NNAPI. */
struct phase {
	struct span layer, name; /* empty if unknown */
	bool switched;           /* a slice inside began another phase */
	uint64_t self_ns;        /* until then */
};

struct slice {
	struct thread *thread; /* on which it began */
	int64_t pid;           /* of an async slice */
	enum slice_status status;
	int64_t ts_ns, root_ts_ns; /* or NO_TIME */
	uint64_t line;
	size_t depth;
	struct span name, category, track, cookie, args, stack;

	bool has_dur, has_cpu, has_time_off;
	uint64_t dur_ns; /* of an open slice without has_dur: how long it had run */
	int64_t cpu_ns;
	uint64_t off_ns[ACTIVITIES];
	uint64_t inner_ns, inner_cpu_ns; /* of the slices directly inside */
	struct phase phase;
};

/* All zero is an empty track. */
struct track {
	struct frame *frames; /* the slices that are open, outermost first */
	size_t depth, capacity;
	struct buffer text; /* theirs */
	uint64_t skipped;   /* open begins that -e has left out, inside the last frame */
};

struct track_counts {
	uint64_t closed, open, unmatched_ends, repeated_begins, overlaps;
};

/* All zero to begin with. */
struct tracks {
	struct dict keys; /* of all tracks but the threads' own */
	struct track *keyed;
	size_t capacity, held; /* `held`: the open begins on those */

	struct slice *abandoned; /* whose ends were lost. They wait to come last */
	size_t abandoned_count, abandoned_capacity;
	struct arena abandoned_text;

	struct buffer key, stack, args;
	struct track_counts on_threads, async;
	uint64_t backward;
};

/* Takes a begin, an end, a complete slice or an instant. */
void tracks_event(struct trace *trace, struct thread *thread, const struct event *e);

/* Notes a begin that is left out, so that its end closes no other slice. */
void tracks_skip_begin(struct trace *trace, struct thread *thread, const struct event *e);

/* Is this the end of no slice that was kept? Then it is dealt with. */
bool tracks_skip_end(struct trace *trace, struct thread *thread, const struct event *e);

/*
 * Moves the open slices of a TRACK_BESIDE to a track of their thread, once that is known.
 * If that has open slices too, the older ones stay open for good.
 */
void tracks_hand_over(struct trace *trace, struct thread *from, const struct mark *from_track,
                      struct thread *to, const struct mark *to_track);

/* Hands over the slices that are left, and frees all. */
void tracks_finish(struct trace *trace);

/* Where clocks disagree, the parts may exceed the whole. */
static inline uint64_t
less(uint64_t whole, uint64_t part)
{
	return whole > part ? whole - part : 0;
}

static inline uint64_t
slice_self_ns(const struct slice *s)
{
	return less(s->dur_ns, s->inner_ns);
}

#endif
