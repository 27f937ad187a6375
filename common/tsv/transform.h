/* Turning the rows of a table into output, on all threads and yet in the order of the input. */
#ifndef TRANSFORM_H
#define TRANSFORM_H

#include "tsv/rows.h"

/* Appends the whole lines that a block's rows give. `worker` names the thread's own state. */
typedef void block_transformer(void *context, size_t worker, struct rows *r, struct buffer *to);

/* Reads the rest of the table. False if it gave no output. */
bool transform_rows(struct tsv *t, block_transformer *transform, void *context);

/* For a transformer whose rows may give any number of lines: writes them if they are many. */
void transform_relieve(struct buffer *to);

#endif
