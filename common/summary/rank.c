/* Sorting by rank. */
#include "summary/rank.h"

#include <stdlib.h>

static int
greatest_first(const void *a, const void *b)
{
	return rank_compare(a, b, false);
}

static int
smallest_first(const void *a, const void *b)
{
	return rank_compare(a, b, true);
}

void
rank_sort(struct ranked *items, size_t count, bool least_first)
{
	if (count)
		qsort(items, count, sizeof(*items), least_first ? smallest_first : greatest_first);
}
