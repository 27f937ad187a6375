/* A slice as a table receives it, and the track that holds a slice while it is open. */
#ifndef SLICE_H
#define SLICE_H

#include "base/integer.h"
#include "model/activity.h"
#include "model/store/pending.h"

enum slice_status {
	SLICE_CLOSED,
	SLICE_OPEN,
	SLICE_INSTANT
};

/* The NNAPI layer and phase of a slice, which the table's begin() fills in. */
struct phase {
	struct span layer, name; /* empty if unknown */
	bool switched;           /* a child slice began another phase */
	uint64_t self_ns;        /* the slice's self time up to that child */
};

struct slice {
	struct thread *thread; /* the thread on which it began */
	int64_t pid;           /* the process of an async slice */
	enum slice_status status;
	int64_t ts_ns, root_ts_ns; /* or NO_TIME */
	uint64_t line;
	size_t depth;
	struct span name, category, track, cookie, args, stack;

	bool is_total; /* it is a sum of other slices, and so has no self time */
	bool has_dur, has_cpu, has_time_off;
	uint64_t dur_ns; /* without has_dur, how long the open slice had run */
	int64_t cpu_ns;
	uint64_t off_ns[ACTIVITIES];
	uint64_t inner_ns, inner_cpu_ns; /* the sums over its direct children */
	struct phase phase;
};

/* The texts of a slice, in the order in which they are stored. */
#define TEXTS_OF(s)                                                                                \
	{                                                                                          \
		&(s)->name, &(s)->category, &(s)->track, &(s)->cookie, &(s)->args                  \
	}

enum {
	SLICE_TEXTS = 5
};

/* A slice on a track, with what is needed to end it. */
struct track_entry {
	struct slice slice; /* the pointers of its texts are stale, since track.text may move */
	size_t text_start;  /* the offset of its texts in track.text */
	bool async, complete;
	bool wanted;        /* the table takes it; otherwise it is only counted, and has no text */
	uint32_t level;     /* see struct mark */
	uint32_t function;  /* for a kernel call, a hash of its name */
	size_t begin_depth; /* the depth, from 1, of the innermost entry up to it that is not
	                       complete */
	uint64_t serial;    /* counts the begins of the trace */

	/* Readings at its begin. */
	int64_t cpu_clock_ns;
	struct time_off off;

	int64_t limit_ns;   /* the earliest known end of this slice or of any that encloses it */
	int64_t covered_ns; /* the latest end of its complete children so far */
};

/* A kernel call that has returned, while its caller has not. */
struct returned {
	uint32_t level;
	int64_t middle_ns; /* or NO_TIME */
	uint64_t dur_ns;
};

/* A stack of nested slices; track.h has its functions. All zero is an empty track. */
struct track {
	struct track_entry *entries; /* outermost first */
	size_t depth, capacity;
	struct buffer text;        /* the texts of all entries, in the same order */
	struct crossing *crossing; /* if not NULL, it has the slices; see crossing.h */
	struct pending *skipped; /* NULL, or the open begins that -e dropped, with their serials */

	/* In order of time. Their caller's begin may be missing, and its self time then needs them.
	 */
	struct returned *returned;
	size_t returned_count, returned_capacity;
};

/* Points the slice's texts, whose lengths are set, at the bytes that hold them in turn. */
static inline void
slice_point_at(struct slice *s, struct span bytes)
{
	struct span *texts[] = TEXTS_OF(s);

	s->name.p = bytes.p;
#pragma GCC unroll 4
	for (size_t i = 1; i < SLICE_TEXTS; i++) {
		bytes = span_from(bytes, texts[i - 1]->n);
		texts[i]->p = bytes.p;
	}
}

static inline uint64_t
slice_self_ns(const struct slice *s)
{
	return minus_or_zero(s->dur_ns, s->inner_ns);
}

static inline uint64_t
slice_self_cpu_ns(const struct slice *s)
{
	return minus_or_zero((uint64_t)later(s->cpu_ns, 0), s->inner_cpu_ns);
}

#endif
