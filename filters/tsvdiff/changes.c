/* Pairs the keys of the two sides: COLS old new delta delta_percent old_count new_count status. */
#include "diff.h"
#include "summary/rank.h"

static struct change
change_of(const struct comparison *c, size_t figures, struct span key)
{
	struct change change = { .key = key };

	for (size_t side = SIDES; side--;) {
		struct figure figure = figures_find(&c->sides[side].figures[figures], key);

		if (figure.group.rows)
			change.ordinal = (uint64_t)side << 63 | figure.group.first;
		change.rows[side] = figure.group.rows;
		change.known[side] = figure.known;
		change.values[side] = figure.value;
		change.ranges[side] = figure.range;
	}
	change.delta = decimal_negated(&change.values[OLD]);
	decimal_add(&change.delta, &change.values[NEW]);
	return change;
}

/* Moves each change to its place in the order, by following the cycles of the permutation. */
static void
arrange(struct change *changes, struct ranked *order, size_t count)
{
	for (size_t start = 0; start < count; start++) {
		struct change displaced = changes[start];
		size_t to = start;

		for (size_t from = order[to].id; from != start; to = from, from = order[to].id) {
			changes[to] = changes[from];
			order[to].id = to;
		}
		changes[to] = displaced;
		order[to].id = to;
	}
}

struct change *
changes_ranked(const struct comparison *c, size_t figures, size_t *count)
{
	const struct dict *keys[SIDES] = { c->sides[OLD].figures[figures].keys,
		                           c->sides[NEW].figures[figures].keys };
	size_t most = (size_t)keys[OLD]->count + keys[NEW]->count;
	struct change *changes = mem_zeroed(most, sizeof(*changes));
	struct ranked *order = mem_zeroed(most, sizeof(*order));
	size_t n = 0;

	for (size_t side = 0; side < SIDES; side++) {
		for (uint32_t id = 0; id < keys[side]->count; id++) {
			struct change change = change_of(c, figures, keys[side]->keys[id]);

			if (side == NEW && change.rows[OLD])
				continue;
			order[n] = (struct ranked) { decimal_absolute(&change.delta),
				                     change.known[OLD] || change.known[NEW],
				                     change.ordinal, n };
			changes[n++] = change;
		}
	}
	rank_sort(order, n, false);
	arrange(changes, order, n);
	free(order);
	*count = n;
	return changes;
}

bool
change_is_noise(const struct change *change)
{
	static const struct range zeros;
	const struct range *old = change->ranges[OLD], *new = change->ranges[NEW];

	if (new &&new->counts_zeros && change->rows[OLD] == 0)
		old = &zeros;
	if (old && old->counts_zeros && change->rows[NEW] == 0)
		new = &zeros;
	return old && new &&decimal_compare(&old->min, &new->max) <= 0 &&
	       decimal_compare(&new->min, &old->max) <= 0;
}

static bool
is_same(const struct change *change)
{
	return change->rows[OLD] && change->rows[NEW] && change->known[OLD] == change->known[NEW] &&
	       decimal_sign(&change->delta) == 0;
}

static const char *
status_of(const struct change *change)
{
	if (is_same(change))
		return "same";
	if (change_is_noise(change))
		return "noise";
	if (change->rows[OLD] == 0)
		return "added";
	return change->rows[NEW] ? "changed" : "removed";
}

static void
add_columns(struct result *result, const struct comparison *c)
{
	enum column_role amount = c->is_time ? ROLE_TIME : ROLE_FIGURE;

	for (size_t i = c->run_width; i < c->column_count; i++)
		result_column(result, c->model->table.names[c->model->columns[i]], ROLE_INPUT);
	result->key_width = result->width;
	result_column(result, SPAN("old"), amount);
	result_column(result, SPAN("new"), amount);
	result->bar_column = result_column(result, SPAN("delta"), amount);
	result_column(result, SPAN("delta_percent"), ROLE_PERCENT);
	result_column(result, SPAN("old_count"), ROLE_FIGURE);
	result_column(result, SPAN("new_count"), ROLE_FIGURE);
	result_column(result, SPAN("status"), ROLE_STATUS);
	if (c->run_width) {
		result_column(result, SPAN("old_min"), amount);
		result_column(result, SPAN("old_max"), amount);
		result_column(result, SPAN("new_min"), amount);
		result_column(result, SPAN("new_max"), amount);
	}
}

static void
append_range(struct buffer *row, const struct range *range, struct aggregate weight)
{
	buffer_add_char(row, '\t');
	if (range)
		aggregate_append_value(row, weight, &range->min);
	buffer_add_char(row, '\t');
	if (range)
		aggregate_append_value(row, weight, &range->max);
}

static void
append_change(struct buffer *row, const struct change *change, struct aggregate weight)
{
	struct decimal base = decimal_absolute(&change->values[OLD]);

	buffer_add(row, change->key);
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add_char(row, '\t');
		if (change->known[side])
			aggregate_append_value(row, weight, &change->values[side]);
	}
	buffer_add_char(row, '\t');
	if (change->known[OLD] || change->known[NEW])
		aggregate_append_value(row, weight, &change->delta);
	buffer_add_char(row, '\t');
	decimal_append_percent(row, &change->delta, &base);
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add_char(row, '\t');
		if (change->rows[side])
			buffer_printf(row, "%" PRIu64, change->rows[side]);
	}
	buffer_printf(row, "\t%s", status_of(change));
}

void
changes_write(const struct comparison *c, const struct change *changes, size_t count)
{
	struct result result = { .format = c->config->format, .bar_is_change = true };
	size_t room = rank_limit(count, c->config->limit);

	add_columns(&result, c);
	for (size_t i = 0; i < count && room; i++) {
		struct buffer *row;

		if (is_same(&changes[i]) && !c->config->with_same)
			continue;
		row = result_begin_row(&result);
		append_change(row, &changes[i], c->model->aggregates[WEIGHT]);
		for (size_t side = 0; c->run_width && side < SIDES; side++)
			append_range(row, changes[i].ranges[side], c->model->aggregates[WEIGHT]);
		result_end_row(&result);
		room--;
	}
	result_finish(&result, NULL);
}
