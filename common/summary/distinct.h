/* Counts the distinct cells of many accumulators, which must not move. All zero is none. */
#ifndef DISTINCT_H
#define DISTINCT_H

#include "summary/accumulator.h"

/* From the id of an accumulator's latest cell, `earlier` leads to its others. */
struct distinct {
	struct dict cells; /* a key is the accumulator's address and then the cell */
	uint32_t *earlier;
	size_t capacity;
	struct buffer key;
};

/* True if the accumulator had not met the cell. */
bool distinct_add(struct distinct *d, struct accumulator *a, struct span cell);

/* Adds to an accumulator of one `struct distinct` the cells of an accumulator of another. */
void distinct_merge(struct distinct *d, struct accumulator *into, const struct distinct *other,
                    const struct accumulator *from);

void distinct_release(struct distinct *d);

#endif
