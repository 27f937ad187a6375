/* A statistic of numbers, under way. All zero is a tally of none. */
#ifndef TALLY_H
#define TALLY_H

#include "measure.h"

struct tally {
	uint64_t count;
	struct number value; /* the sum or the extreme */
	struct kept *kept;   /* every number, for a percentile */
};

void tally_add_other(struct tally *t, enum statistic statistic, const struct number *n);
void tally_merge(struct tally *into, const struct tally *from, enum statistic statistic);

/* False if there was no number. Not for STAT_DISTINCT and STAT_ROWS, which `count` answers. */
bool tally_result(struct tally *t, enum statistic statistic, struct number *result);

void tally_release(struct tally *t);

static inline void
tally_add(struct tally *t, enum statistic statistic, const struct number *n)
{
	if (statistic == STAT_SUM || statistic == STAT_MEAN)
		number_add(&t->value, n);
	else
		tally_add_other(t, statistic, n);
	t->count++;
}

#endif
