/*
 * Merges all the events of a trace into time order. The lists in an ftrace bundle are in order
 * already, so a bundle is loaded when its first time is reached, read through its cursors, and
 * dropped when they have ended and its events are used. Events that have packets of their own were
 * sorted as they were read, and each such list is one more input to the merge.
 */
#ifndef MERGE_H
#define MERGE_H

#include "perfetto/ftrace/decoder.h"

enum {
	BATCH_EVENTS = 4096,
	BATCH_BYTES = 2 << 20 /* a batch ends once it holds so much in text and bundles */
};

/* The next events in time order. All zero is an empty batch. */
struct batch {
	size_t count;
	int64_t gap_cpu; /* the CPU that lost events after this batch, or NO_CPU */
	struct arena text;

	/* The bundles whose last events are in this batch or an earlier one. */
	struct bundle **ended;
	size_t ended_count, ended_capacity, ended_bytes;

	/* Where a raw event has a bundle, the event is still to be made of it by a decoder. */
	struct raw_event raws[BATCH_EVENTS];
	struct event events[BATCH_EVENTS];
};

/* Set the first two. */
struct sorted_events {
	/* Gives the next event, which is valid until the next call. False after the last. */
	bool (*next)(void *state, struct order_key *key, struct event *e);
	void *state;
	struct order_key key; /* of `event` */
	struct event event;
};

/* Set the first four, zero the rest, and call merge_start(). */
struct merge {
	const struct bundles *bundles;
	const struct clocks *clocks;
	const struct decoder *decoder; /* says what the table needs */
	struct sorted_events *sorted;  /* a list that ends with an empty entry */

	/*
	 * Every kind is wanted at first. --relative needs the time of the first event, and the
	 * first few of each kind let the warning of an empty table say which tables have rows.
	 */
	struct kind_set wanted;
	uint8_t taken[LISTED_KINDS + 1]; /* by kind: how many that the table does not need */
	bool has_begun;
	struct heap waiting; /* the bundles that are not loaded yet, by their first times */
	struct heap cursors; /* those of the loaded bundles, and the keys of `sorted` */

	uint64_t skipped; /* events that the table does not need */
	int64_t last_skipped_ns;
	int64_t last_start_ns;                    /* the first time of the CPU that starts last */
	uint64_t untimed, damaged, first_damaged; /* the last is an offset in the input */
	struct merged_cpu *cpus;                  /* by CPU id */
};

void merge_start(struct merge *merge);

/* Fills an empty batch with 0 to `most` events. False if the merge had ended already. */
bool merge_fill(struct merge *merge, struct batch *batch, size_t most);

/*
 * Empties a batch once it and all earlier ones have been used, and counts the damage in it. This
 * may run while another thread fills a batch.
 */
void merge_empty(struct merge *merge, struct batch *batch);

/* It borrows an empty batch. */
void merge_release(struct merge *merge, struct batch *empty);

#endif
