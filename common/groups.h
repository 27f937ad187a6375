/* The rows of a table, grouped by some columns and measured. */
#ifndef GROUPS_H
#define GROUPS_H

#include "tally.h"

/* Borrowed for as long as the groups live. */
struct grouping {
	const size_t *columns;
	size_t column_count;
	const char *mask; /* a pattern, or NULL */
	const struct measure *measures;
	size_t measure_count;
};

struct group {
	uint64_t rows;
	uint64_t first; /* the ordinal of its first row. Ids depend on the threads; this does not */
};

struct groups {
	struct grouping by;
	struct dict keys; /* a key is the cells joined by tabs; its id is the group's */
	struct group *items;
	struct tally *tallies; /* by group, then by measure */
	size_t item_capacity, tally_capacity;
	struct dict seen; /* each group, measure and cell that was counted as distinct */
};

/* Reads the rest of the table. */
void groups_read(struct groups *g, struct tsv *t, const struct grouping *by);
void groups_release(struct groups *g);

/* A measure of one group, and of all rows. False if every cell was empty: then the value is 0. */
bool groups_value(const struct groups *g, uint32_t id, size_t measure, struct number *value);
bool groups_overall(const struct groups *g, size_t measure, struct number *value);

#endif
