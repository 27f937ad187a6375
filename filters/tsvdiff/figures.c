/* Without runs, a figure is looked up in the groups. With them, each key's are summed up first. */
#include "figures.h"

struct over_runs {
	struct group group;
	uint64_t runs;
	struct accumulator values;
	bool known;
	struct decimal median;
	struct range range;
};

void
figures_init(struct figures *f, const struct groups *g, size_t aggregate)
{
	*f = (struct figures) { g, aggregate, .keys = &g->keys };
}

static void
add_run(struct figures *f, uint32_t id)
{
	const struct group *group = &f->groups->items[id];
	struct span key = f->groups->keys.keys[id], run;
	struct over_runs *item;
	struct decimal value;
	uint32_t own;

	span_cut(&key, '\t', &run);
	own = dict_add(&f->keys_of_runs, key);
	GROW(f->items, f->capacity, (size_t)own + 1);
	item = &f->items[own];
	if (item->runs++ == 0 || group->first < item->group.first)
		item->group.first = group->first;
	item->group.rows += group->rows;
	if (groups_value(f->groups, id, f->aggregate, &value))
		accumulator_add(&item->values, STAT_PERCENTILE, &value);
}

static bool
percentile(struct over_runs *item, uint32_t percent, struct decimal *value)
{
	struct aggregate m = { .statistic = STAT_PERCENTILE, .share = percent * ONE_PERCENT };

	return accumulator_result(&item->values, m, value);
}

void
figures_init_runs(struct figures *f, const struct groups *g, size_t aggregate,
                  const struct figures *totals, size_t suite_width)
{
	*f = (struct figures) { g, aggregate, .keys = &f->keys_of_runs };
	for (uint32_t id = 0; id < g->keys.count; id++)
		add_run(f, id);
	for (uint32_t id = 0; id < f->keys->count; id++) {
		struct over_runs *item = &f->items[id];
		struct aggregate m = g->by.aggregates[aggregate];
		struct span suite = groups_key_head(f->keys->keys[id], suite_width);
		uint64_t runs = totals ? totals->items[dict_find(totals->keys, suite)].runs : 0;

		item->range.counts_zeros = aggregate_adds_up(m) || m.statistic == STAT_DISTINCT;
		if (item->values.count && item->range.counts_zeros)
			for (; item->runs < runs; item->runs++)
				accumulator_add(&item->values, STAT_PERCENTILE,
				                &(struct decimal) { 0 });
		item->known = percentile(item, 50, &item->median);
		percentile(item, 0, &item->range.min);
		percentile(item, 100, &item->range.max);
		accumulator_release(&item->values);
	}
}

struct figure
figures_find(const struct figures *f, struct span key)
{
	uint32_t id = dict_find(f->keys, key);
	struct figure figure = { 0 };

	if (id != NO_ID && f->items) {
		const struct over_runs *item = &f->items[id];

		return (struct figure) { item->group, item->known, item->median,
			                 item->known ? &item->range : NULL };
	}
	if (id != NO_ID) {
		figure.group = f->groups->items[id];
		figure.known = groups_value(f->groups, id, f->aggregate, &figure.value);
	}
	return figure;
}

bool
figures_any_known(const struct figures *f)
{
	for (uint32_t id = 0; id < f->keys->count; id++)
		if (figures_find(f, f->keys->keys[id]).known)
			return true;
	return false;
}

uint64_t
figures_fewest_runs(const struct figures *f)
{
	uint64_t fewest = UINT64_MAX;

	for (uint32_t id = 0; id < f->keys_of_runs.count; id++)
		if (f->items[id].runs < fewest)
			fewest = f->items[id].runs;
	return fewest;
}

void
figures_release(struct figures *f)
{
	dict_release(&f->keys_of_runs);
	free(f->items);
}
