/* The rows of a table, added to a tree. */
#ifndef GATHER_H
#define GATHER_H

#include "summary/aggregate.h"
#include "tree.h"

struct gathering {
	const size_t *columns; /* the roots, and then the stack */
	size_t column_count;
	const struct list *masks;
	struct aggregate weight; /* a sum or the count */
	size_t depth_column;     /* NOT_FOUND if depths do not matter */
};

/* Reads the rest of the table. True if its rows have several depths. */
bool gather_stacks(struct tree *tree, struct tsv *t, const struct gathering *how);

#endif
