/* The heaviest rows. A row is copied only if it ranks among the first so far. */
#include "top.h"

struct selection {
	size_t weight_column, whole_column;
	struct ranking ranking; /* an item is a copy of the row, with its LF */
	struct own {
		_Alignas(CACHE_LINE) struct tally tally;
		struct mixture mixture;
	} workers[WORKERS_MAX];
};

static void *
copy_row(struct span row)
{
	char *copy = memcpy(mem_resize(NULL, row.n + 1, 1), row.p, row.n);

	copy[row.n] = '\n';
	return copy;
}

static struct span
row_of(const struct ranked *item)
{
	const char *start = item->item, *end = start;

	while (*end != '\n')
		end++;
	return span_between(start, end);
}

static void
rank_block(void *selection, size_t worker, struct rows *r)
{
	struct selection *s = selection;
	struct own *own = &s->workers[worker];

	while (rows_next(r)) {
		struct decimal weight, self;
		struct ranked item;
		bool known;

		mixture_note_row(&own->mixture, r);
		known = rows_number(r, s->weight_column, &weight);
		item = ranked_of(known ? &weight : NULL, r->ordinal, NULL);
		if (known)
			tally_weight(&own->tally, &weight);
		if (s->whole_column == s->weight_column) {
			if (known)
				decimal_add(&own->tally.whole, &weight);
		} else if (rows_number(r, s->whole_column, &self)) {
			decimal_add(&own->tally.whole, &self);
		}
		if (ranking_wants(&s->ranking, worker, &item)) {
			item.item = copy_row(r->line);
			ranking_offer(&s->ranking, worker, &item);
		}
	}
}

static void
write_rows(const struct config *config, struct selection *s, const struct tsv *t,
           struct aggregate weight)
{
	struct result result = { config->format, .bar_column = s->weight_column };
	struct shares shares = { 0 };
	size_t count;
	struct ranked *order = ranking_finish(&s->ranking, &count);

	if (count && order[0].scale == SCALE_UNKNOWN)
		aggregate_warn_of_no_values(t, weight);
	else if (count)
		shares = shares_of(&s->workers[0].tally, &s->workers[0].mixture, t, weight);
	for (size_t i = 0; i < t->width; i++)
		result_column(&result, t->names[i], ROLE_INPUT);
	shares_add_columns(&result);
	for (size_t i = 0; i < count; i++) {
		struct buffer *row = result_begin_row(&result);

		buffer_add(row, row_of(&order[i]));
		shares_append(&shares, row, &order[i]);
		result_end_row(&result);
		free(order[i].item);
	}
	result_finish(&result, NULL);
	ranked_release(order, count);
}

/* When rows are ranked, "count" can only be the name of a column. */
static struct aggregate
choose_weight(const struct config *config, const struct tsv *t)
{
	struct aggregate weight =
	    config->weight ? aggregate_parse(t, config->weight) : aggregate_weight(t, NULL);

	if (weight.statistic != STAT_SUM)
		USAGE_ERROR("-k %s ranks groups; name their columns with -g", config->weight);
	return weight;
}

void
top_rows(const struct config *config, struct tsv *t)
{
	struct aggregate weight = choose_weight(config, t);
	struct selection s = { weight.column, aggregate_whole(t, weight).column,
		               .ranking = { config->limit, config->least_first,
		                            .owns_items = true } };
	struct mixture mixture = mixture_watch(t, NULL, 0, &weight, 1);
	struct own *all = &s.workers[0];

	for (struct own *own = all; own < all + WORKERS_MAX; own++)
		own->mixture = mixture;
	rows_in_parallel(t, &(struct rows_job) { NULL, rank_block, &s });
	for (struct own *own = all + 1; own < all + WORKERS_MAX; own++) {
		tally_merge(&all->tally, &own->tally);
		mixture_merge(&all->mixture, &own->mixture);
	}
	mixture_release(&all->mixture);
	write_rows(config, &s, t, weight);
}
