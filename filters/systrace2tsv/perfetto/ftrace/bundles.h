/*
 * An index of the ftrace bundles, each of which is a batch of events from one CPU. A bundle is read
 * again later from the input if that is a plain file, and otherwise from a temporary file.
 */
#ifndef BUNDLES_H
#define BUNDLES_H

#include "format/perfetto/dispatch.h"
#include "os/spool.h"
#include "perfetto/ftrace/kinds.h"

enum {
	BUNDLE_EVENT = BYTES(2),
	EVENT_TIME = VARINT(1),
	EVENT_TID = VARINT(2),
	EVENT_FLAGS = VARINT(5)
};

/* The fields of compact_sched: parallel lists of numbers, and a table of thread names. */
enum compact_list {
	SWITCH_TIMES = 1, /* the first is absolute, and the others are differences */
	SWITCH_STATES,
	SWITCH_TIDS,
	SWITCH_PRIOS,
	COMPACT_NAMES,
	SWITCH_NAME_INDEXES,
	WAKING_TIMES,
	WAKING_TIDS,
	WAKING_CPUS,
	WAKING_PRIOS,
	WAKING_NAME_INDEXES,
	WAKING_FLAGS, /* older recorders leave it out */
	COMPACT_LISTS
};

struct bundle_entry {
	uint64_t first_ns;      /* on the bundle's own clock */
	uint64_t place;         /* the place of its packet */
	uint64_t packet_offset; /* the packet's offset in the input, for messages */
	uint64_t offset;        /* of its bytes, in the input or the spool */
	uint32_t size, compact_start, compact_size;
	uint32_t cpu, cpu_id;
	uint32_t generation; /* that of its sequence, to look up kernel symbols */
	uint8_t clock;
	bool follows_loss, is_spooled;
};

struct bundle_cpu {
	uint32_t number;
	bool loss_pending; /* a loss that the next bundle with events inherits, if one comes */
};

/* Start from all zero, and call bundles_init(). */
struct bundles {
	struct clocks *clocks; /* a bundle may add a pair of readings */
	struct kinds *kinds;   /* a bundle may describe new kinds */
	struct bundle_entry *entries;
	size_t count, capacity;
	uint64_t losses; /* bundles that say events were lost before them */
	bool has_compact;
	bool lack_start; /* the first bundle of some CPU says that there were earlier ones */

	struct idmap cpu_ids;
	struct bundle_cpu *cpus; /* by CPU id */
	size_t cpu_capacity;

	const char *name; /* of the input */
	int fd;           /* the input's descriptor, or -1 if it cannot be read again */
	uint64_t input_start;
	struct spool spool;
};

/* Call this before anything is consumed from the stream. */
void bundles_init(struct bundles *bundles, struct stream *s, struct clocks *clocks,
                  struct kinds *kinds);

/* The packet handler, whose state is a struct bundles. */
void bundles_add(void *state, const struct packet *packet);

/* Makes it possible to load the bundles that were added so far. */
void bundles_flush(struct bundles *bundles);

/*
 * Any thread may call this with a copy of an entry, even while bundles are added. False if the
 * input has become shorter; a failed read is fatal.
 */
bool bundles_load(const struct bundles *bundles, const struct bundle_entry *entry,
                  struct buffer *to);

void bundles_release(struct bundles *bundles);

#endif
