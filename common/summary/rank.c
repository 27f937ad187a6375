/* Sorting by rank, and selecting the first by halving a list of twice as many. */
#include "summary/rank.h"

#include "base/mem.h"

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

void
ranking_offer(struct ranking *r, size_t worker, const struct ranked *item)
{
	struct shortlist *list = &r->lists[worker];

	if (list->is_cut && rank_compare(item, &list->items[r->limit - 1], r->least_first) > 0)
		return;
	list->items = mem_reserve(list->items, &list->capacity, list->count + 1, sizeof(*item));
	list->items[list->count++] = *item;
	if (r->limit && list->count / 2 >= r->limit) {
		rank_sort(list->items, list->count, r->least_first);
		list->count = (size_t)r->limit;
		list->is_cut = true;
	}
}

struct ranked *
ranking_finish(struct ranking *r, size_t *count)
{
	struct shortlist *all = &r->lists[0];

	for (struct shortlist *list = all + 1; list < all + WORKERS_MAX; list++) {
		for (size_t i = 0; i < list->count; i++)
			ranking_offer(r, 0, &list->items[i]);
		free(list->items);
	}
	rank_sort(all->items, all->count, r->least_first);
	*count = rank_limit(all->count, r->limit);
	return all->items;
}
