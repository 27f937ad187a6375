/* Each thread collects up to twice the limit, then sorts its list and drops the worse half. */
#include "summary/rank.h"

#include "base/heap.h"

enum {
	RADIX_BITS = 11,
	RADIX = 1 << RADIX_BITS
};

bool
rank_precedes_any(const struct ranked *a, const struct ranked *b, bool least_first)
{
	struct decimal x, y;
	bool knows_a = ranked_weight(a, &x), knows_b = ranked_weight(b, &y);
	int order = decimal_compare(&x, &y);

	if (knows_a != knows_b)
		return knows_a;
	return order ? (order < 0) == least_first : a->ordinal < b->ordinal;
}

/* Merges the sorted list `more` into the sorted list `items`, which must have room for both. */
static void
merge(struct ranked *items, size_t count, const struct ranked *more, size_t more_count,
      bool least_first)
{
	while (count && more_count) {
		const struct ranked *last[] = { &more[more_count - 1], &items[count - 1] };
		bool is_own = rank_precedes(last[0], last[1], least_first);

		items[count + more_count - 1] = *last[is_own];
		count -= is_own;
		more_count -= !is_own;
	}
	if (more_count)
		memcpy(items, more, more_count * sizeof(*items));
}

static void
merge_sort(struct ranked *items, size_t count, struct ranked *spare, bool least_first)
{
	size_t back = count / 2, front = count - back;

	if (back == 0)
		return;
	merge_sort(items, front, spare, least_first);
	merge_sort(items + front, back, spare, least_first);
	merge(items, front, memcpy(spare, items + front, back * sizeof(*items)), back, least_first);
}

/* Items of one scale are in order if their weights' keys are, and then their ordinals. */
static inline uint64_t
key_of(const struct ranked *item, bool of_weight, bool least_first)
{
	return of_weight ? heap_signed_key(item->unscaled) ^ (least_first ? 0 : UINT64_MAX)
	                 : item->ordinal;
}

/* Sorts by one key, keeps the order of ties, and may exchange the two arrays. */
static void
radix_sort(struct shortlist *list, struct ranked **spare, bool of_weight, bool least_first)
{
	uint64_t first = key_of(list->items, of_weight, least_first), varying = 0;

	for (size_t i = 0; i < list->count; i++)
		varying |= first ^ key_of(&list->items[i], of_weight, least_first);
	for (unsigned shift = 0; shift < 64 && varying >> shift; shift += RADIX_BITS) {
		struct ranked *from = list->items, *end = from + list->count, *to = *spare;
		size_t next[RADIX + 1] = { 0 };

		for (const struct ranked *item = from; item < end; item++)
			next[(key_of(item, of_weight, least_first) >> shift) % RADIX + 1]++;
		for (size_t digit = 1; digit < RADIX; digit++)
			next[digit] += next[digit - 1];
		for (const struct ranked *item = from; item < end; item++)
			to[next[(key_of(item, of_weight, least_first) >> shift) % RADIX]++] = *item;
		list->items = to;
		*spare = from;
	}
}

static bool
has_one_scale(const struct shortlist *list)
{
	for (size_t i = 1; i < list->count; i++)
		if (list->items[i].scale != list->items[0].scale)
			return false;
	return list->items[0].scale != DECIMAL_WIDE;
}

/* The radix sort saves 14% of the time of ranking all 3 million groups of the benchmark. */
static void
sort_list(void *ranking, size_t worker)
{
	struct ranking *r = ranking;
	struct shortlist *list = &r->lists[worker];
	struct ranked *spare = mem_resize(NULL, list->capacity, sizeof(*spare));

	if (list->count > RADIX && has_one_scale(list)) {
		radix_sort(list, &spare, false, r->least_first);
		radix_sort(list, &spare, true, r->least_first);
	} else {
		merge_sort(list->items, list->count, spare, r->least_first);
	}
	free(spare);
}

static void
release_weight(const struct ranked *item)
{
	if (item->scale == DECIMAL_WIDE)
		free(item->wide);
}

/* Drops the items beyond the limit. The list must be sorted. */
static void
cut(const struct ranking *r, struct shortlist *list)
{
	for (; r->limit && list->count > r->limit; list->count--) {
		release_weight(&list->items[list->count - 1]);
		if (r->owns_items)
			free(list->items[list->count - 1].item);
	}
	list->is_cut = true;
}

void
ranking_offer(struct ranking *r, size_t worker, const struct ranked *item)
{
	struct shortlist *list = &r->lists[worker];

	if (!ranking_wants(r, worker, item))
		return;
	list->items = mem_reserve(list->items, &list->capacity, list->count + 1, sizeof(*item));
	list->items[list->count++] = *item;
	if (item->scale == DECIMAL_WIDE)
		list->items[list->count - 1].wide = memcpy(mem_resize(NULL, 1, sizeof(*item->wide)),
		                                           item->wide, sizeof(*item->wide));
	if (r->limit && list->count / 2 >= r->limit) {
		sort_list(r, worker);
		cut(r, list);
	}
}

struct ranked *
ranking_finish(struct ranking *r, size_t *count)
{
	struct shortlist *all = &r->lists[0];
	size_t used = WORKERS_MAX;

	while (used > 1 && r->lists[used - 1].count == 0)
		used--;
	workers_each(used, sort_list, r);
	for (struct shortlist *list = all + 1; list < all + used; list++) {
		all->items = mem_resize(all->items, all->count + list->count, sizeof(*all->items));
		merge(all->items, all->count, list->items, list->count, r->least_first);
		all->count += list->count;
		free(list->items);
	}
	cut(r, all);
	*count = all->count;
	return all->items;
}

void
ranked_release(struct ranked *order, size_t count)
{
	for (size_t i = 0; i < count; i++)
		release_weight(&order[i]);
	free(order);
}
