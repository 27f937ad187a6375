/* The heaviest groups: COLS count KEY percent cum_percent COL_AGG... */
#include "summary/grouper.h"
#include "top.h"

enum {
	TURN_ROWS = 4096,
	TURN_BYTES = 1 << 20
};

/* The aggregates: the weight, then those of -A, then aggregate_whole() if that differs. */
struct plan {
	struct aggregate *aggregates;
	size_t aggregate_end, whole, count;
};

static struct aggregate
choose_weight(const struct config *config, const struct tsv *t)
{
	struct aggregate weight = { .statistic = STAT_ROWS };

	if (config->weight)
		return aggregate_parse_weight(t, config->weight);
	if (!aggregate_default_weight(t, &weight))
		diag_warn(NOWHERE,
		          "no column is a weight by default, so groups are ranked by rows; "
		          "choose with -k COL or -k count");
	return weight;
}

static struct plan
make_plan(const struct config *config, const struct tsv *t)
{
	struct plan plan = { mem_zeroed(config->aggregates.count + 2, sizeof(*plan.aggregates)), 0,
		             0, 0 };
	struct aggregate weight = choose_weight(config, t), whole = aggregate_whole(t, weight);

	plan.aggregates[plan.count++] = weight;
	for (size_t i = 0; i < config->aggregates.count; i++) {
		struct aggregate m = aggregate_parse(t, config->aggregates.items[i]);

		m.takes_text = statistic_picks_cell(m.statistic);
		if (m.column != weight.column || m.statistic != weight.statistic ||
		    m.share != weight.share || !m.name != !weight.name || m.statistic == STAT_SUM)
			plan.aggregates[plan.count++] = m;
	}
	plan.aggregate_end = plan.count;
	if (whole.column != weight.column) {
		plan.whole = plan.count++;
		plan.aggregates[plan.whole] = whole;
	}
	return plan;
}

static size_t
add_measure_column(struct result *result, const struct tsv *t, struct aggregate m, bool plain_sum)
{
	struct buffer name = { 0 };
	size_t column;

	aggregate_append_name(&name, t, m, plain_sum);
	column = result_column(
	    result, buffer_span(&name),
	    meaning_of_name(buffer_span(&name), MEANS_NANOSECONDS) ? ROLE_TIME : ROLE_FIGURE);
	buffer_release(&name);
	return column;
}

static void
add_columns(struct result *result, const struct tsv *t, const struct grouping *by,
            const struct plan *plan)
{
	for (size_t i = 0; i < by->column_count; i++)
		result_column(result, t->names[by->columns[i]], ROLE_INPUT);
	result->key_width = result->width;
	result->bar_column = result_column(result, SPAN("count"), ROLE_FIGURE);
	if (plan->aggregates[0].statistic != STAT_ROWS)
		result->bar_column = add_measure_column(result, t, plan->aggregates[0], true);
	shares_add_columns(result);
	for (size_t i = 1; i < plan->aggregate_end; i++)
		add_measure_column(result, t, plan->aggregates[i], false);
}

static void
append_group(struct buffer *row, const struct groups *g, const struct plan *plan,
             const struct ranked *item, struct shares *shares)
{
	struct group *group = item->item;

	buffer_add(row, group_key(group));
	if (g->by.column_count)
		buffer_add_char(row, '\t');
	buffer_add_unsigned(row, group->rows);
	for (size_t i = 0; i < plan->aggregate_end; i++) {
		struct decimal value;

		if (plan->aggregates[i].statistic != STAT_ROWS) {
			buffer_add_char(row, '\t');
			if (plan->aggregates[i].takes_text)
				buffer_add(row, accumulator_cell(&group->accumulators[i]));
			else if (groups_value(g, group, i, &value))
				aggregate_append_value(row, plan->aggregates[i], &value);
		}
		if (i == 0)
			shares_append(shares, row, item);
	}
}

/* The rows of the ranked groups. Formatting them on two threads saves 16% for 3 million. */
struct listing {
	const struct groups *groups;
	const struct plan *plan;
	struct result *result;
	const struct ranked *order;
	size_t count, taken;
	struct shares shares; /* after those that are taken */
	struct turn {
		_Alignas(CACHE_LINE) size_t from, to;
		struct shares shares;
		struct buffer lines;
	} turns[WORKERS_MAX];
};

static bool
take_rows(void *listing, size_t worker)
{
	struct listing *l = listing;
	struct turn *turn = &l->turns[worker];

	turn->shares = l->shares;
	turn->from = l->taken;
	for (turn->to = size_min(l->taken + TURN_ROWS, l->count); l->taken < turn->to; l->taken++)
		shares_pass(&l->shares, &l->order[l->taken]);
	return turn->from < turn->to;
}

static void
format_rows(void *listing, size_t worker)
{
	struct listing *l = listing;
	struct turn *turn = &l->turns[worker];

	for (size_t i = turn->from; i < turn->to; i++) {
		groups_prefetch_ranked(l->order, l->count, i);
		append_group(&turn->lines, l->groups, l->plan, &l->order[i], &turn->shares);
		buffer_add_char(&turn->lines, '\n');
		if (i + 1 == turn->to || turn->lines.n > TURN_BYTES) {
			workers_await_turn();
			result_add_rows(l->result, buffer_span(&turn->lines));
			turn->lines.n = 0;
		}
	}
}

static void
write_rows(struct listing *l)
{
	size_t threads = size_min(workers_count(), l->count / TURN_ROWS + 1);

	workers_run(&(struct workers_job) { take_rows, format_rows, l }, threads);
	for (size_t i = 0; i < threads; i++)
		buffer_release(&l->turns[i].lines);
}

/* The ranking and the totals, which one pass over the groups collects. */
struct pass {
	const struct groups *groups;
	const struct plan *plan;
	struct ranking ranking;
	struct {
		_Alignas(CACHE_LINE) struct tally tally;
	} workers[WORKERS_MAX];
};

static void
rank_group(void *pass, size_t worker, struct group *group, struct group *unused)
{
	struct pass *p = pass;
	struct tally *tally = &p->workers[worker].tally;
	struct ranked item;
	struct decimal weight, part;

	(void)unused;
	item = ranked_of(groups_value(p->groups, group, 0, &weight) ? &weight : NULL, group->first,
	                 group);
	ranking_offer(&p->ranking, worker, &item);
	if (!aggregate_adds_up(p->plan->aggregates[0]))
		return;
	tally_weight(tally, &weight);
	groups_value(p->groups, group, p->plan->whole, &part);
	decimal_add(&tally->whole, &part);
}

static struct shares
find_shares(const struct pass *p, const struct tsv *t)
{
	struct tally all = { 0 };

	for (size_t i = 0; i < WORKERS_MAX; i++)
		tally_merge(&all, &p->workers[i].tally);
	return shares_of(&all, &p->groups->mixture, t, p->plan->aggregates[0]);
}

static void
write_groups(const struct config *config, const struct tsv *t, const struct groups *g,
             const struct plan *plan)
{
	struct pass pass = { g, plan,
		             .ranking = { config->limit, .least_first = config->least_first } };
	struct result result = { .format = config->format };
	size_t count = groups_count(g), shown;
	const char *remark = NULL;
	struct shares shares = { 0 };
	struct ranked *order;

	groups_visit(g, NULL, (struct visitor) { rank_group, .context = &pass });
	order = ranking_finish(&pass.ranking, &shown);
	if (shown && order[0].scale == SCALE_UNKNOWN)
		aggregate_warn_of_no_values(t, plan->aggregates[0]);
	else if (shown && aggregate_adds_up(plan->aggregates[0]))
		shares = find_shares(&pass, t);
	add_columns(&result, t, &g->by, plan);
	write_rows(&(struct listing) { g, plan, &result, order, shown, .shares = shares });
	if (shown < count && !config->limit_given)
		remark = intern_printf("%zu of %zu groups left out; -n 0 gives all", count - shown,
		                       count);
	result_finish(&result, remark);
	ranked_release(order, shown);
}

void
top_groups(const struct config *config, struct tsv *t)
{
	size_t *columns = tsv_columns(t, &config->group_columns);
	struct plan plan = make_plan(config, t);
	struct grouping by = { .columns = columns,
		               .column_count = config->group_columns.count,
		               .masks = config->masks,
		               .aggregates = plan.aggregates,
		               .aggregate_count = plan.count };
	static struct groups groups; /* never freed, to save time */

	grouper_read(&groups, t, &by, NULL);
	mixture_warn_if_nested(&groups.mixture, t);
	write_groups(config, t, &groups, &plan);
	free(plan.aggregates);
	free(columns);
}
