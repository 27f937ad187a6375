/* Pairs the keys of the two sides, and ranks their changes. */
#include "diff.h"

/* An ordinal is where a key first appears: in OLD, or with this bit in NEW. */
#define ONLY_IN_NEW (UINT64_C(1) << 63)

struct pairing {
	struct query query;
	struct ranking ranking;
	struct {
		_Alignas(CACHE_LINE) uint64_t matched;
	} workers[WORKERS_MAX];
};

static const struct figures *
figures_of(const struct query *q, size_t side)
{
	return &q->comparison->sides[side].figures[q->aggregate];
}

/* One of the groups may be NULL. */
static void
make_change(const struct query *q, struct group *before, struct group *after, struct change *change)
{
	change->key = group_key(before ? before : after);
	figures_get(figures_of(q, OLD), before, &change->sides[OLD]);
	figures_get(figures_of(q, NEW), after, &change->sides[NEW]);
	change->delta = decimal_negated(&change->sides[OLD].value);
	decimal_add(&change->delta, &change->sides[NEW].value);
}

static void
offer(void *pairing, size_t worker, struct group *before, struct group *after)
{
	struct pairing *p = pairing;
	struct change change;
	struct ranked item;

	make_change(&p->query, before, after, &change);
	if (p->query.test && !p->query.test(p->query.comparison, &change))
		return;
	item.weight = decimal_absolute(&change.delta);
	item.known = change.sides[OLD].known || change.sides[NEW].known;
	item.ordinal = before ? before->first : ONLY_IN_NEW | after->first;
	item.item = before ? before : after;
	ranking_offer(&p->ranking, worker, &item);
	p->workers[worker].matched++;
}

static const struct groups *
keys_of(const struct query *q, size_t side)
{
	return figures_keys(figures_of(q, side));
}

struct changes
changes_rank(struct query query)
{
	struct pairing p = { query, .ranking.limit = query.limit };
	struct changes changes = { .query = query };

	groups_visit(keys_of(&query, OLD), keys_of(&query, NEW),
	             (struct visitor) { offer, .context = &p });
	changes.order = ranking_finish(&p.ranking, &changes.count);
	for (size_t i = 0; i < WORKERS_MAX; i++)
		changes.matched += p.workers[i].matched;
	return changes;
}

void
changes_get(const struct changes *changes, size_t nth, struct change *change)
{
	const struct query *q = &changes->query;
	struct group *group = changes->order[nth].item;

	groups_prefetch_ranked(changes->order, changes->count, nth);
	if (changes->order[nth].ordinal & ONLY_IN_NEW)
		make_change(q, NULL, group, change);
	else
		make_change(q, group, groups_find(keys_of(q, NEW), group_key(group)), change);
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
