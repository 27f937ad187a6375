/* Pairs the keys of the two sides, and ranks their changes. */
#include "diff.h"

/* An ordinal is where a key first appears: in OLD, or with this bit in NEW. */
#define ONLY_IN_NEW (UINT64_C(1) << 63)

struct pairing {
	struct query query;
	const struct groups *keys[SIDES];
	struct ranking ranking;
	struct {
		_Alignas(CACHE_LINE) uint64_t passed;
	} workers[WORKERS_MAX];
};

static const struct figures *
figures_of(const struct query *q, size_t side)
{
	return &q->comparison->sides[side].figures[q->figures];
}

/* A key's change, from its group in OLD, or in NEW if OLD has none. */
static void
make_change(const struct query *q, size_t side, struct group *group, struct change *change)
{
	change->key = group_key(group);
	figures_get(figures_of(q, OLD), side == OLD ? group : NULL, &change->sides[OLD]);
	if (side == OLD)
		group = groups_find(figures_keys(figures_of(q, NEW)), change->key);
	figures_get(figures_of(q, NEW), group, &change->sides[NEW]);
	change->delta = decimal_negated(&change->sides[OLD].value);
	decimal_add(&change->delta, &change->sides[NEW].value);
}

static void
offer(struct pairing *p, size_t worker, size_t side, struct group *group)
{
	struct change change;
	struct ranked item;

	make_change(&p->query, side, group, &change);
	if (p->query.test && !p->query.test(p->query.comparison, &change))
		return;
	item.weight = decimal_absolute(&change.delta);
	item.known = change.sides[OLD].known || change.sides[NEW].known;
	item.ordinal = (side == NEW ? ONLY_IN_NEW : 0) | group->first;
	item.item = group;
	ranking_offer(&p->ranking, worker, &item);
	p->workers[worker].passed++;
}

static void
offer_old(void *pairing, size_t worker, struct group *group)
{
	offer(pairing, worker, OLD, group);
}

static void
offer_if_added(void *pairing, size_t worker, struct group *group)
{
	struct pairing *p = pairing;

	if (!groups_find(p->keys[OLD], group_key(group)))
		offer(p, worker, NEW, group);
}

struct changes
changes_rank(struct query query)
{
	struct pairing p = { query,
		             { figures_keys(figures_of(&query, OLD)),
		               figures_keys(figures_of(&query, NEW)) },
		             .ranking.limit = query.limit };
	struct changes changes = { .query = query };

	groups_visit(p.keys[OLD], offer_old, &p);
	groups_visit(p.keys[NEW], offer_if_added, &p);
	changes.order = ranking_finish(&p.ranking, &changes.count);
	for (size_t i = 0; i < WORKERS_MAX; i++)
		changes.passed += p.workers[i].passed;
	return changes;
}

void
changes_get(const struct changes *changes, size_t nth, struct change *change)
{
	const struct ranked *ranked = &changes->order[nth];

	make_change(&changes->query, ranked->ordinal & ONLY_IN_NEW ? NEW : OLD, ranked->item,
	            change);
}

/* NULL if it has none. A sum is 0 in every run of a side that lacks its key. */
static const struct range *
range_of(const struct figure *figure, const struct figure *other)
{
	static const struct range zeros;

	if (figure->has_range)
		return &figure->range;
	return figure->rows == 0 && other->has_range && other->range.counts_zeros ? &zeros : NULL;
}

bool
change_is_noise(const struct change *change)
{
	const struct range *before = range_of(&change->sides[OLD], &change->sides[NEW]);
	const struct range *after = range_of(&change->sides[NEW], &change->sides[OLD]);

	return before && after && decimal_compare(&before->min, &after->max) <= 0 &&
	       decimal_compare(&after->min, &before->max) <= 0;
}
