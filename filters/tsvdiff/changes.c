/* Pairs the keys of the two sides, and ranks their changes. */
#include "diff.h"
#include "number/quotient.h"

/* A key's ordinal is its first row in OLD, or else its first row in NEW with this bit set. */
#define ONLY_IN_NEW (UINT64_C(1) << (ORDINAL_BITS - 1))

/* A mean such as 2/3 is cut off, so only this many decimals of its growth in percent are right. */
enum {
	MEAN_GROWTH_DECIMALS = 9
};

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
	return &q->comparison->sides[side].figures[q->measure];
}

void
change_find_delta(struct change *change)
{
	change->delta = decimal_negated(&change->sides[OLD].value);
	decimal_add(&change->delta, &change->sides[NEW].value);
}

/* One of the groups may be NULL. */
static void
make_change(const struct query *q, struct group *before, struct group *after, struct change *change)
{
	const struct group *holder = before ? before : after;

	change->key = group_key(holder);
	figures_get(figures_of(q, OLD), change->key, before, &change->sides[OLD]);
	figures_get(figures_of(q, NEW), change->key, after, &change->sides[NEW]);
	change_find_delta(change);
	change->is_total = q->measure != WEIGHT;
	change->is_tested = q->comparison->run_width && figures_get_p(holder, &change->p);
}

static void
offer(void *pairing, size_t worker, struct group *before, struct group *after)
{
	struct pairing *p = pairing;
	struct change change;
	struct decimal size;
	struct ranked item;

	make_change(&p->query, before, after, &change);
	if (p->query.filter && !p->query.filter(p->query.comparison, &change))
		return;
	size = decimal_absolute(&change.delta);
	item =
	    ranked_of(change.sides[OLD].known || change.sides[NEW].known ? &size : NULL,
	              before ? before->first : ONLY_IN_NEW | after->first, before ? before : after);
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

/* Growth from 0 has no percentage, and exceeds every threshold. */
bool
change_exceeds(const struct change *change, const struct gate *gate, bool is_exact)
{
	struct decimal base = decimal_absolute(&change->sides[OLD].value), growth;

	if (!change->sides[NEW].known || decimal_sign(&change->delta) <= 0)
		return false;
	return !quotient_of(&change->delta, &base, 2,
	                    is_exact ? DECIMAL_PLACES : MEAN_GROWTH_DECIMALS, &growth) ||
	       decimal_compare(&growth, &gate->percent) > 0;
}
