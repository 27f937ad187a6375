/*
 * A loaded bundle. It has three lists of events, each in time order: compact switches, compact
 * wakings, and all other events. A cursor reads one of those lists.
 */
#ifndef CURSOR_H
#define CURSOR_H

#include <stdatomic.h>

#include "model/event.h"
#include "model/store/order.h"
#include "perfetto/ftrace/bundles.h"
#include "perfetto/ftrace/kinds.h"

/* Events of one bundle that have the same time are merged in this order. */
enum cursor_kind {
	CURSOR_SWITCHES,
	CURSOR_WAKINGS,
	CURSOR_EVENTS,
	CURSORS,
	PLACES_PER_PACKET /* in order_key.place: one for the packet, and one for each cursor */
};

/* An event as a bundle has it. Its text is in the bundle. */
struct raw_event {
	struct bundle *bundle;
	uint64_t number; /* its kind, as in kinds.def */
	bool is_compact;
	uint8_t flags; /* the kernel's common_flags, or 0 if they were not recorded */
	uint32_t tid;  /* for a compact event, the merge sets it */
	union {
		struct span fields;
		struct {
			struct task task; /* the thread that is switched in or woken */
			uint64_t other;   /* the state of the previous thread, or the target CPU */
		};
	};
};

/* A position in one list, and the event that is there. */
struct cursor {
	struct order_key key; /* first, for order_entry(); the caller sets its time */
	enum cursor_kind kind;
	uint64_t ns; /* on the bundle's clock */
	struct raw_event event;
};

struct bundle {
	const struct bundle_entry *entry;
	struct cursor cursors[CURSORS];
	bool damaged;
	atomic_bool has_bad_event;         /* for the decoders, which run beside the merge */
	unsigned cursors_left;             /* for the merge: the cursors that have not ended */
	bool converts;                     /* for the merge: its clock is not the trace's */
	uint64_t skipped, last_skipped_ns; /* the count and last time of unwanted events */
	struct span last_skipped;          /* the last such event whose time was not decoded */

	struct buffer bytes;
	struct wire events, lists[COMPACT_LISTS];
	struct buffer pieces[COMPACT_LISTS]; /* a copy of each list that came in several fields */
	struct span *names;
	size_t name_count, name_capacity;
};

/* Loads a bundle, and puts its cursors before their first events. */
void bundle_open(struct bundle *bundle, const struct bundles *bundles,
                 const struct bundle_entry *entry);
uint64_t bundle_last_skipped_ns(const struct bundle *bundle);
void bundle_release(struct bundle *bundle);

/* Each moves a cursor of its kind to the next wanted event. False at the end of the list. */
bool cursor_next_switch(struct cursor *cursor, const struct kind_set *wanted);
bool cursor_next_waking(struct cursor *cursor, const struct kind_set *wanted);
bool cursor_next_event(struct cursor *cursor, const struct kind_set *wanted);

/* The same for a cursor of any kind. */
static inline bool
cursor_advance(struct cursor *cursor, const struct kind_set *wanted)
{
	return cursor->kind == CURSOR_EVENTS     ? cursor_next_event(cursor, wanted)
	       : cursor->kind == CURSOR_SWITCHES ? cursor_next_switch(cursor, wanted)
	                                         : cursor_next_waking(cursor, wanted);
}

#endif
