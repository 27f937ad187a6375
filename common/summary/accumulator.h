/* A statistic of numbers, under way. All zero is an accumulator of none. */
#ifndef ACCUMULATOR_H
#define ACCUMULATOR_H

#include "summary/aggregate.h"

struct accumulator {
	uint64_t count;
	struct decimal value; /* the sum or the extreme */
	struct kept *kept;    /* every number, for a percentile; the squares, for a deviation */
};

void accumulator_add_other(struct accumulator *t, enum statistic statistic,
                           const struct decimal *n);
void accumulator_merge(struct accumulator *into, const struct accumulator *from,
                       enum statistic statistic);

/* False if there were too few numbers. Not for STAT_DISTINCT and STAT_ROWS, which `count` answers.
 */
bool accumulator_result(struct accumulator *t, struct aggregate m, struct decimal *result);

void accumulator_release(struct accumulator *t);

static inline void
accumulator_add(struct accumulator *t, enum statistic statistic, const struct decimal *n)
{
	if (statistic == STAT_SUM || statistic == STAT_MEAN)
		decimal_add(&t->value, n);
	else
		accumulator_add_other(t, statistic, n);
	t->count++;
}

#endif
