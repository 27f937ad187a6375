/* Reading a table into groups. */
#ifndef GROUPER_H
#define GROUPER_H

#include "summary/groups.h"

/* Reads the rest of the table. */
void grouper_read(struct groups *g, struct tsv *t, const struct grouping *by);

/* Warns, and is true, if a sum may hold the time of a slice both by itself and in its parent's. */
bool grouper_warn_if_nested(const struct groups *g, const struct tsv *t);

#endif
