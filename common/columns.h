/* The one rule by which every program and option names a column. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "diag.h"

/* Are the names equal but for case, and for blanks and quotes round them? */
bool columns_resemble(struct span a, struct span b);

/* By exact name, else by a name that resembles it. Or NOT_FOUND. Several matches are fatal. */
size_t columns_find_name(const struct span *names, size_t count, struct span name, struct place at);

/* What is no column's name may be its number from 1. Returns the index, or NOT_FOUND. */
size_t columns_find_number(size_t count, struct span word);

#endif
