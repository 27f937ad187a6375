/* Without runs, a figure is an aggregate of a group. With them, those are grouped once more. */
#include "figures.h"

/* The aggregates of over_runs. */
enum {
	VALUES,
	RUNS /* only counts */
};

static const struct aggregate run_aggregates[] = {
	[VALUES] = { .statistic = STAT_PERCENTILE }, [RUNS] = { .statistic = STAT_SUM }
};

void
figures_init(struct figures *f, const struct groups *g, size_t aggregate)
{
	*f = (struct figures) { .groups = g, .aggregate = aggregate };
}

static void
add_run(struct figures *f, struct group *run)
{
	struct span key = group_key(run), name;
	struct partition *partition;
	struct group *group;
	struct decimal value;

	span_cut(&key, '\t', &name);
	group = groups_add(&f->over_runs, key, &partition);
	group_add_rows(group, run);
	group->accumulators[RUNS].count++;
	if (groups_value(f->groups, run, f->aggregate, &value))
		accumulator_add(&group->accumulators[VALUES], STAT_PERCENTILE, &value);
}

static void
add_zeros(struct group *group, const struct group *total)
{
	struct accumulator *values = &group->accumulators[VALUES];
	uint64_t runs = total->accumulators[RUNS].count;

	for (uint64_t n = group->accumulators[RUNS].count; values->count && n < runs; n++)
		accumulator_add(values, STAT_PERCENTILE, &(struct decimal) { 0 });
}

void
figures_init_runs(struct figures *f, const struct groups *g, size_t aggregate,
                  const struct figures *totals, size_t suite_width)
{
	struct groups_cursor runs = { 0 }, keys = { 0 };
	struct group *group;

	figures_init(f, g, aggregate);
	f->has_runs = true;
	f->over_runs.by.aggregates = run_aggregates;
	f->over_runs.by.aggregate_count = COUNT_OF(run_aggregates);
	if (groups_count(g) == 0)
		return;
	f->counts_zeros = aggregate_adds_up(g->by.aggregates[aggregate]) ||
	                  g->by.aggregates[aggregate].statistic == STAT_DISTINCT;
	while ((group = groups_next(g, &runs)))
		add_run(f, group);
	while (totals && f->counts_zeros && (group = groups_next(&f->over_runs, &keys)))
		add_zeros(group, groups_find(&totals->over_runs,
		                             groups_key_head(group_key(group), suite_width)));
}

static bool
percentile(struct group *group, uint32_t percent, struct decimal *value)
{
	struct aggregate m = { .statistic = STAT_PERCENTILE, .share = percent * ONE_PERCENT };

	return accumulator_result(&group->accumulators[VALUES], &m, value);
}

void
figures_get(const struct figures *f, struct group *group, struct figure *figure)
{
	figure->rows = group ? group->rows : 0;
	figure->known = figure->has_range = false;
	if (!group) {
		decimal_set(&figure->value, 0);
	} else if (!f->has_runs) {
		figure->known = groups_value(f->groups, group, f->aggregate, &figure->value);
	} else {
		figure->known = figure->has_range = percentile(group, 50, &figure->value);
		percentile(group, 0, &figure->range.min);
		percentile(group, 100, &figure->range.max);
		figure->range.counts_zeros = f->counts_zeros;
	}
}

bool
figures_any_known(const struct figures *f)
{
	struct groups_cursor at = { 0 };
	struct figure figure = { 0 };

	for (struct group *group; !figure.known && (group = groups_next(figures_keys(f), &at));)
		figures_get(f, group, &figure);
	return figure.known;
}

uint64_t
figures_fewest_runs(const struct figures *f)
{
	struct groups_cursor at = { 0 };
	uint64_t fewest = UINT64_MAX;

	for (const struct group *group; (group = groups_next(&f->over_runs, &at));)
		if (group->accumulators[RUNS].count < fewest)
			fewest = group->accumulators[RUNS].count;
	return fewest;
}
