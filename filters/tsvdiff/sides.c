/* The two tables. Columns are chosen in the first and found by name in both. */
#include "diff.h"
#include "input/file.h"
#include "number/duration.h"

static bool
may_have(const struct side *s, struct span name)
{
	return s->table.width == 0 || tsv_find_name(&s->table, name) != NOT_FOUND;
}

static struct span
default_key(const struct comparison *c)
{
	static const char *const names[] = { "function", "symbol", "name", "image" };
	const struct side *lacking = c->model;

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		struct span name = span_of(names[i]);

		if (!may_have(c->model, name))
			continue;
		if (may_have(&c->sides[NEW], name))
			return name;
		lacking = &c->sides[NEW];
	}
	tsv_lacks(&lacking->table,
	          "no column of both tables is a key by default; name one with -g");
}

static size_t
counterpart(const struct side *s, const struct side *model, size_t column)
{
	return tsv_column(&s->table, tsv_name(&model->table, column));
}

static void
choose_columns(struct comparison *c, struct side *model)
{
	struct config *config = c->config;
	struct aggregate weight;

	c->model = model;
	tsv_rejoin_names(&model->table, &config->key_columns);
	c->key_width = size_max(config->key_columns.count, 1);
	if (config->key_columns.count) {
		model->key_columns = tsv_columns(&model->table, &config->key_columns);
	} else {
		model->key_columns = mem_zeroed(1, sizeof(*model->key_columns));
		model->key_columns[0] = tsv_column(&model->table, default_key(c));
	}
	weight = aggregate_weight(&model->table, config->weight);
	model->aggregates[WEIGHT] = weight;
	model->aggregates[WHOLE] =
	    is_gated(config) ? aggregate_whole(&model->table, weight) : weight;
	c->is_time = weight.statistic < STAT_DISTINCT &&
	             duration_column(tsv_name(&model->table, weight.column));
}

static void
follow_model(const struct comparison *c, struct side *s)
{
	s->key_columns = mem_zeroed(c->key_width, sizeof(*s->key_columns));
	for (size_t i = 0; i < c->key_width; i++)
		s->key_columns[i] = counterpart(s, c->model, c->model->key_columns[i]);
	for (size_t i = 0; i < AGGREGATES; i++) {
		s->aggregates[i] = c->model->aggregates[i];
		if (s->aggregates[i].statistic != STAT_ROWS)
			s->aggregates[i].column = counterpart(s, c->model, s->aggregates[i].column);
	}
}

void
sides_open(struct comparison *c, struct list files)
{
	for (size_t i = 0; i < SIDES; i++) {
		struct side *s = &c->sides[i];

		s->name = file_name(files.items[i]);
		if (tsv_open(&s->table, (struct list) { &files.items[i], 1 }))
			continue;
		if (is_gated(c->config))
			diag_fatal(IN_FILE(s->name), "is empty, so a gate has nothing to compare; "
			                             "check the step that wrote it");
		diag_warn(IN_FILE(s->name), "is empty; taken as a table with no rows");
	}
	for (struct side *s = c->sides; s < c->sides + SIDES; s++) {
		if (s->table.width && c->model)
			follow_model(c, s);
		else if (s->table.width)
			choose_columns(c, s);
	}
}

void
sides_read(struct comparison *c)
{
	for (struct side *s = c->sides; s < c->sides + SIDES; s++) {
		struct grouping by = { s->key_columns, c->key_width, c->config->masks,
			               s->aggregates,
			               is_gated(c->config) ? AGGREGATES : WEIGHT + 1 };

		if (s->table.width)
			groups_read(&s->groups, &s->table, &by);
	}
}

void
sides_warn(const struct comparison *c)
{
	bool nested = false;

	for (const struct side *s = c->sides; s < c->sides + SIDES; s++) {
		if (s->groups.keys.count && !groups_have_values(&s->groups, WEIGHT))
			aggregate_warn_of_no_values(&s->table, s->aggregates[WEIGHT]);
		nested = nested || groups_warn_if_nested(&s->groups, &s->table);
	}
}

void
sides_release(struct comparison *c)
{
	for (struct side *s = c->sides; s < c->sides + SIDES; s++) {
		groups_release(&s->groups);
		tsv_close(&s->table);
		free(s->key_columns);
	}
}
