/*
 * Groups of rows, and their aggregates. They are spread over partitions by hash, so that threads
 * can share them. They have no order of their own; sort by group.first for the input's order.
 */
#ifndef GROUPS_H
#define GROUPS_H

#include "base/hash.h"
#include "summary/mixture.h"
#include "summary/partition.h"
#include "summary/rank.h"

enum {
	PARTITION_BITS = 4,
	PARTITIONS = 1 << PARTITION_BITS
};

/* Start from all zero but for `by`. */
struct groups {
	struct grouping by;
	struct partition partitions[PARTITIONS];
	struct arena arena;
	struct mixture mixture; /* of all rows */
};

/* Start from all zero. */
struct groups_cursor {
	size_t partition, slot;
};

size_t groups_count(const struct groups *g);

/* Returns the group with this key, or NULL. */
struct group *groups_find(const struct groups *g, struct span key);

/* Returns the next group, or NULL after the last. */
struct group *groups_next(const struct groups *g, struct groups_cursor *cursor);

/* Visits each key of `g` or `other` once, in parallel if there are many. `other` may be NULL. */
void groups_visit(const struct groups *g, const struct groups *other, struct visitor v);

/* Fills `coarse` with the same rows, grouped by only the first `column_count` key columns. */
void groups_coarsen(struct groups *coarse, const struct groups *g, size_t column_count);

/* Returns the first `column_count` cells of a key. */
struct span groups_key_head(struct span key, size_t column_count);

/* False if the aggregate's column is empty in every row. */
bool groups_have_values(const struct groups *g, size_t aggregate);

/* With millions of groups this takes a fifth of the run time, so a program may skip it at exit. */
void groups_release(struct groups *g);

static inline size_t
groups_partition_of(uint32_t hash)
{
	return hash >> (32 - PARTITION_BITS);
}

/* Returns the key's group, which is added if it is new, and sets *partition to its partition. */
static ALWAYS_INLINE struct group *
groups_add(struct groups *g, struct span key, struct partition **partition)
{
	uint32_t hash = hash_span(key);
	struct partition *p = *partition = &g->partitions[groups_partition_of(hash)];
	struct group *group = partition_find(p, key, hash);

	return group ? group : partition_add(p, &g->by, &g->arena, key, hash);
}

/* Ranked groups are scattered in memory. Call this while writing the nth, to prefetch ahead. */
static ALWAYS_INLINE void
groups_prefetch_ranked(const struct ranked *order, size_t count, size_t nth)
{
	group_prefetch(order[size_min(nth + 16, count - 1)].item);
}

/* Computes an aggregate that takes no text. False, with a value of 0, if every cell was empty. */
static inline bool
groups_value(const struct groups *g, struct group *group, size_t aggregate, struct decimal *value)
{
	const struct aggregate *m = &g->by.aggregates[aggregate];
	struct accumulator *accumulator = &group->accumulators[aggregate];

	if (m->statistic < STAT_DISTINCT)
		return accumulator_result(accumulator, m, value);
	decimal_set(value, (int64_t)(m->statistic == STAT_ROWS ? group->rows : accumulator->count));
	return true;
}

#endif
