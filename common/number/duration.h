/* Nanoseconds as people type and read them. */
#ifndef DURATION_H
#define DURATION_H

#include "base/buffer.h"

/* Does a column of this name hold nanoseconds, as dur_ns and dur_ns_mean do? */
bool duration_column(struct span name);

/* Appends the nanoseconds of a number that ends in ns, us, ms or s. False for any other text. */
bool duration_parse(struct span text, struct buffer *to);

/* Appends three or four digits and a unit. */
void duration_append(struct buffer *to, double ns);

#endif
