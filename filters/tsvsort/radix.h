/* A stable sort of items by their codes. */
#ifndef RADIX_H
#define RADIX_H

#include "batch.h"

/* `spare` has room for as many items. */
void radix_sort(struct item *items, struct item *spare, size_t count, size_t threads);

#endif
