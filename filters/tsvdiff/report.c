/* The table of changes: COLS old new delta delta_percent old_count new_count status. */
#include "diff.h"
#include "number/quotient.h"

static bool
is_same(const struct change *change)
{
	return change->sides[OLD].rows && change->sides[NEW].rows &&
	       change->sides[OLD].known == change->sides[NEW].known &&
	       decimal_sign(&change->delta) == 0;
}

static const char *
status_of(const struct change *change)
{
	if (is_same(change))
		return "same";
	if (change_is_noise(change))
		return "noise";
	if (change->sides[OLD].rows == 0)
		return "added";
	return change->sides[NEW].rows ? "changed" : "removed";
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
		result_column(result, SPAN("p"), ROLE_FIGURE);
	}
}

static void
append_runs(struct buffer *row, const struct change *change, struct aggregate weight)
{
	for (const struct figure *side = change->sides; side < change->sides + SIDES; side++) {
		uint64_t ranks[] = { 0, side->runs.count - 1 };

		for (size_t i = 0; i < COUNT_OF(ranks); i++) {
			buffer_add_char(row, '\t');
			if (side->known) {
				struct decimal value = runs_value(&side->runs, ranks[i]);

				aggregate_append_value(row, weight, &value);
			}
		}
	}
	buffer_add_char(row, '\t');
	if (change->is_tested)
		decimal_append_rounded(row, &change->p, 4);
}

static void
append_change(struct buffer *row, const struct change *change, struct aggregate weight)
{
	struct decimal base = decimal_absolute(&change->sides[OLD].value);

	buffer_add(row, change->key);
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add_char(row, '\t');
		if (change->sides[side].known)
			aggregate_append_value(row, weight, &change->sides[side].value);
	}
	buffer_add_char(row, '\t');
	if (change->sides[OLD].known || change->sides[NEW].known)
		aggregate_append_value(row, weight, &change->delta);
	buffer_add_char(row, '\t');
	quotient_append_percent(row, &change->delta, &base);
	for (size_t side = 0; side < SIDES; side++) {
		buffer_add_char(row, '\t');
		if (change->sides[side].rows)
			buffer_add_unsigned(row, change->sides[side].rows);
	}
	buffer_add_char(row, '\t');
	buffer_add(row, span_of(status_of(change)));
}

static bool
differs(const struct comparison *c, const struct change *change)
{
	(void)c;
	return !is_same(change);
}

void
report_write(const struct comparison *c)
{
	struct result result = { .format = c->config->format, .bar_is_change = true };
	struct changes changes = changes_rank(
	    (struct query) { c, WEIGHT, c->config->with_same ? NULL : differs, c->config->limit });

	add_columns(&result, c);
	for (size_t i = 0; i < changes.count; i++) {
		struct buffer *row = result_begin_row(&result);
		struct change change;

		changes_get(&changes, i, &change);
		append_change(row, &change, c->model->aggregates[WEIGHT]);
		if (c->run_width)
			append_runs(row, &change, c->model->aggregates[WEIGHT]);
		result_end_row(&result);
	}
	result_finish(&result, NULL);
	ranked_release(changes.order, changes.count);
}
