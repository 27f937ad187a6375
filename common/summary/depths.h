/* Slices nest, so a sum of their times over several depths counts some time more than once. */
#ifndef DEPTHS_H
#define DEPTHS_H

#include "summary/aggregate.h"
#include "tsv/rows.h"

/* Whether the rows that a thread has met are of several depths. */
struct depths {
	size_t column; /* NOT_FOUND if depths do not matter */
	struct buffer first;
	bool mixed;
};

/* For rows that are grouped by these columns. The aggregate is one that nests, or NULL. */
struct depths depths_watch(const struct tsv *t, const size_t *columns, size_t column_count,
                           const struct aggregate *nested);

/* Takes in what another thread met, and frees that. */
void depths_merge(struct depths *into, struct depths *from);
void depths_release(struct depths *d);

void depths_warn(const struct tsv *t, const struct aggregate *nested);

static inline void
depths_note(struct depths *d, struct span depth)
{
	if (d->first.n == 0)
		buffer_add(&d->first, depth);
	else if (depth.n && !span_equal(depth, buffer_span(&d->first)))
		d->mixed = true;
}

static inline void
depths_note_row(struct depths *d, const struct rows *r)
{
	if (d->column != NOT_FOUND && !d->mixed)
		depths_note(d, r->cells[d->column]);
}

#endif
