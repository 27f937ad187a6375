/* A hash table of groups, which lie in arenas of its user. All zero is an empty one. */
#ifndef PARTITION_H
#define PARTITION_H

#include "summary/distinct.h"

/* The columns of a key, and what is measured. Borrowed for as long as the groups live. */
struct grouping {
	const size_t *columns;
	size_t column_count;
	struct list masks; /* as add_mask() leaves them */
	const struct aggregate *aggregates;
	size_t aggregate_count;
	size_t unmasked_count; /* so many of the first columns are never masked */
};

/* One block of memory, which never moves, and ends with the key: the cells joined by tabs. */
struct group {
	uint64_t rows;
	uint64_t first; /* the ordinal of its first row */
	uint32_t key_offset, key_length;
	struct accumulator accumulators[]; /* by aggregate */
};

struct slot {
	struct group *group; /* NULL in a free one */
	uint32_t hash;
} __attribute__((packed));

struct partition {
	struct slot *slots;
	size_t slot_count, count;
	struct distinct distinct;
};

/* Adds a group with no rows. The key must be new. */
struct group *partition_add(struct partition *p, const struct grouping *by, struct arena *arena,
                            struct span key, uint32_t hash);

/* Adds to a group of p the rows of a group of another partition. */
void partition_merge(struct partition *p, const struct grouping *by, struct group *into,
                     const struct partition *other, const struct group *from);

/* Moves all groups of the other partition into p. Their own arena may then be freed. */
void partition_absorb(struct partition *p, const struct grouping *by, struct arena *arena,
                      struct partition *other);

/* The group in the first full slot from *slot on, which it moves past that. NULL at the end. */
struct group *partition_next(const struct partition *p, size_t *slot);

/* `group` and `match` have one key, and are of the two partitions. Either may be NULL. */
struct visitor {
	void (*call)(void *context, size_t worker, struct group *group, struct group *match);
	void *context;
	size_t worker;
};

/* Visits each key of either partition once. */
void partition_join(const struct partition *p, const struct partition *other, struct visitor v);

void partition_release(struct partition *p, const struct grouping *by);

/* For a group that will soon be read. Most are no longer than a cache line, but lie across two. */
static ALWAYS_INLINE void
group_prefetch(const void *group)
{
	__builtin_prefetch(group);
	__builtin_prefetch((const char *)group + 63);
}

static inline struct span
group_key(const struct group *group)
{
	return (struct span) { (const char *)group + group->key_offset, group->key_length };
}

/* Counts the rows of another group as this one's too, and leaves the accumulators alone. */
static inline void
group_add_rows(struct group *into, const struct group *from)
{
	into->rows += from->rows;
	if (from->first < into->first)
		into->first = from->first;
}

/* The slot of the key, or else a free one. There must be slots. */
static inline const struct slot *
partition_search(const struct partition *p, struct span key, uint32_t hash)
{
	for (size_t i = hash;; i++) {
		const struct slot *slot = &p->slots[i & (p->slot_count - 1)];

		if (!slot->group || (slot->hash == hash && span_equal(group_key(slot->group), key)))
			return slot;
	}
}

/* NULL if there is none. */
static inline struct group *
partition_find(const struct partition *p, struct span key, uint32_t hash)
{
	return p->slots ? partition_search(p, key, hash)->group : NULL;
}

#endif
