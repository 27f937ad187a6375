/* The heaviest groups: COLS count KEY percent cum_percent COL_AGG... */
#include "number/duration.h"
#include "summary/groups.h"
#include "top.h"

/* The aggregates: the weight, then those of -A, then the whole if that is another column. */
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
	column = result_column(result, buffer_span(&name),
	                       duration_column(buffer_span(&name)) ? ROLE_TIME : ROLE_FIGURE);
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
	uint32_t id = (uint32_t)item->id;

	buffer_add(row, g->keys.keys[id]);
	buffer_printf(row, "%s%" PRIu64, g->by.column_count ? "\t" : "", g->items[id].rows);
	for (size_t i = 0; i < plan->aggregate_end; i++) {
		struct decimal value;

		if (plan->aggregates[i].statistic != STAT_ROWS) {
			buffer_add_char(row, '\t');
			if (groups_value(g, id, i, &value))
				aggregate_append_value(row, plan->aggregates[i], &value);
		}
		if (i == 0)
			shares_append(shares, row, item);
	}
}

/* The first `shown` groups, found by halving a list of twice as many, and the greatest of all. */
static struct ranked *
rank_groups(const struct groups *g, size_t shown, bool least_first, struct ranked *greatest)
{
	size_t room = size_min(2 * shown, g->keys.count), count = 0;
	struct ranked *order = mem_zeroed(room, sizeof(*order));
	bool is_pruned = false;

	for (uint32_t id = 0; id < g->keys.count; id++) {
		struct ranked item = { .ordinal = g->items[id].first, .id = id };

		item.known = groups_value(g, id, 0, &item.weight);
		if (rank_compare(&item, greatest, false) < 0)
			*greatest = item;
		if (count == room) {
			rank_sort(order, count, least_first);
			count = shown;
			is_pruned = true;
		}
		if (!is_pruned || rank_compare(&item, &order[shown - 1], least_first) < 0)
			order[count++] = item;
	}
	rank_sort(order, count, least_first);
	return order;
}

void
top_groups(const struct config *config, struct tsv *t)
{
	size_t *columns = tsv_columns(t, &config->group_columns), shown;
	struct plan plan = make_plan(config, t);
	struct grouping by = { columns,       config->group_columns.count,
		               config->masks, plan.aggregates,
		               plan.count,    0 };
	struct result result = { .format = config->format };
	struct shares shares = { .overlap = plan.whole != 0 };
	struct buffer remark = { 0 };
	struct groups groups;
	struct ranked *order, greatest = { 0 };

	groups_read(&groups, t, &by);
	groups_warn_if_nested(&groups, t);
	if (aggregate_adds_up(plan.aggregates[0]))
		groups_overall(&groups, plan.whole, &shares.whole);
	shown = rank_limit(groups.keys.count, config->limit);
	order = rank_groups(&groups, shown, config->least_first, &greatest);
	if (greatest.known)
		shares_check(&shares, t, plan.aggregates[0], &greatest.weight);
	else if (groups.keys.count)
		aggregate_warn_of_no_values(t, plan.aggregates[0]);
	add_columns(&result, t, &by, &plan);
	for (size_t i = 0; i < shown; i++) {
		append_group(result_begin_row(&result), &groups, &plan, &order[i], &shares);
		result_end_row(&result);
	}
	if (shown < groups.keys.count && !config->limit_given)
		buffer_printf(&remark, "%zu of %" PRIu32 " groups left out; -n 0 gives all",
		              groups.keys.count - shown, groups.keys.count);
	result_finish(&result, remark.p);
	buffer_release(&remark);
	groups_release(&groups);
	free(order);
	free(plan.aggregates);
	free(columns);
}
