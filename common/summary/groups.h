/* The rows of a table, grouped by some columns and measured. */
#ifndef GROUPS_H
#define GROUPS_H

#include "summary/accumulator.h"

/* Borrowed for as long as the groups live. */
struct grouping {
	const size_t *columns;
	size_t column_count;
	struct list masks; /* as add_mask() leaves them */
	const struct aggregate *aggregates;
	size_t aggregate_count;
	size_t unmasked_count; /* so many of the first columns are never masked */
};

struct group {
	uint64_t rows;
	uint64_t first; /* the ordinal of its first row. Ids depend on the threads; this does not */
};

struct groups {
	struct grouping by;
	struct dict keys; /* a key is the cells joined by tabs; its id is the group's */
	struct group *items;
	struct accumulator *accumulators; /* by group, then by aggregate */
	size_t item_capacity, accumulator_capacity;
	struct dict seen;  /* each group, aggregate and cell that was counted as distinct */
	bool mixes_depths; /* it sums nested times, of rows of several depths */
};

/* Reads the rest of the table. */
void groups_read(struct groups *g, struct tsv *t, const struct grouping *by);

/* Makes `coarse` the same rows grouped by their first few columns alone. */
void groups_coarsen(struct groups *coarse, const struct groups *g, size_t column_count);

/* The first few cells of a key. */
struct span groups_key_head(struct span key, size_t column_count);

void groups_release(struct groups *g);

/* Warns, and is true, if a sum may hold the time of a slice both by itself and in its parent's. */
bool groups_warn_if_nested(const struct groups *g, const struct tsv *t);

/* False if the aggregate's column is empty in every row. */
bool groups_have_values(const struct groups *g, size_t aggregate);

/* An aggregate of one group, and of all rows. False if every cell was empty: then the value is 0.
 */
bool groups_value(const struct groups *g, uint32_t id, size_t aggregate, struct decimal *value);
bool groups_overall(const struct groups *g, size_t aggregate, struct decimal *value);

#endif
