/* Ranking by weight: ties in input order, and unknown weights last. */
#ifndef RANK_H
#define RANK_H

#include "number/decimal.h"
#include "os/workers.h"

enum {
	ORDINAL_BITS = 56,
	SCALE_UNKNOWN = DECIMAL_WIDE - 1
};

/* There may be millions, so this takes three words, and a wide weight is kept elsewhere. */
struct ranked {
	union {
		int64_t unscaled;
		struct decimal *wide;
	};
	uint64_t ordinal : ORDINAL_BITS;
	uint64_t scale : 8; /* as in struct decimal, or SCALE_UNKNOWN */
	void *item;         /* the caller's */
};

/* Keeps the best `limit` of the items that threads offer. Start with `lists` all zero. */
struct ranking {
	uint64_t limit; /* 0: all */
	bool least_first;
	bool owns_items; /* it frees each item that drops out of the ranking */

	struct shortlist {
		_Alignas(CACHE_LINE) struct ranked *items;
		size_t count, capacity;
		bool is_cut; /* true once a new item must beat the one at the limit */
	} lists[WORKERS_MAX];
};

/* Offers an item. If the ranking owns its items, call this only if ranking_wants() is true. */
void ranking_offer(struct ranking *r, size_t worker, const struct ranked *item);

/* Returns the best items in order, in an array for ranked_release(). This ends the ranking. */
struct ranked *ranking_finish(struct ranking *r, size_t *count);

/* Frees the array, but not the caller's items. */
void ranked_release(struct ranked *order, size_t count);

/* The slow path of rank_precedes(). */
bool rank_precedes_any(const struct ranked *a, const struct ranked *b, bool least_first);

/* Makes an item to offer. It borrows the weight, which is NULL if it is not known. */
static inline struct ranked
ranked_of(struct decimal *weight, uint64_t ordinal, void *item)
{
	struct ranked r = { .ordinal = ordinal % (UINT64_C(1) << ORDINAL_BITS),
		            .scale = weight ? weight->scale : SCALE_UNKNOWN,
		            .item = item };

	if (weight && decimal_is_wide(weight))
		r.wide = weight;
	else if (weight)
		r.unscaled = weight->unscaled;
	return r;
}

/* False, with a weight of 0, if it is not known. */
static inline bool
ranked_weight(const struct ranked *r, struct decimal *weight)
{
	if (r->scale == DECIMAL_WIDE) {
		*weight = *r->wide;
	} else {
		weight->scale = r->scale == SCALE_UNKNOWN ? 0 : r->scale;
		weight->unscaled = r->unscaled;
	}
	return r->scale != SCALE_UNKNOWN;
}

/* True if a comes before b. The result is hard to predict, so the usual case has no branch. */
static inline bool
rank_precedes(const struct ranked *a, const struct ranked *b, bool least_first)
{
	int64_t flip = least_first ? 0 : -1;

	if (a->scale != b->scale || a->scale == DECIMAL_WIDE)
		return rank_precedes_any(a, b, least_first);
	return ((a->unscaled ^ flip) < (b->unscaled ^ flip)) |
	       ((a->unscaled == b->unscaled) & (a->ordinal < b->ordinal));
}

/* False if the item would drop out at once, so that the caller need not copy it. */
static inline bool
ranking_wants(const struct ranking *r, size_t worker, const struct ranked *item)
{
	const struct shortlist *list = &r->lists[worker];

	return !list->is_cut || rank_precedes(item, &list->items[r->limit - 1], r->least_first);
}

#endif
