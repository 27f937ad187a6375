/* The exact sum of some numbers and of their squares, from which their deviation follows. */
#ifndef MOMENTS_H
#define MOMENTS_H

#include "number/decimal.h"

struct moments *moments_new(void);
void moments_free(struct moments *m);

void moments_add(struct moments *m, const struct decimal *n);
void moments_merge(struct moments *into, const struct moments *from);

/* The standard deviation of a sample of two or more, cut off after ENDLESS_DECIMALS. */
void moments_deviation(const struct moments *m, uint64_t count, struct decimal *deviation);

#endif
