/* Each thread groups the blocks that it takes; the groups are merged at the end. */
#include "summary/groups.h"

#include "base/workers.h"
#include "summary/mask.h"
#include "tsv/rows.h"

enum {
	MASK_MEMORY = 4 << 20 /* bytes of keys for which the masked group is remembered */
};

/* How a key of `seen` starts; the cell follows. */
struct sighting {
	uint32_t group, aggregate;
};

struct worker {
	_Alignas(CACHE_LINE) struct groups groups;
	struct buffer key;
	struct mask mask;
	struct dict unmasked;
	uint32_t *group_of_unmasked;
	size_t unmasked_capacity;
	size_t depth_column; /* NOT_FOUND if depths do not matter */
	struct buffer depth; /* the first that it met */
};

static struct accumulator *
accumulator_of(const struct groups *g, uint32_t id, size_t aggregate)
{
	return &g->accumulators[id * g->by.aggregate_count + aggregate];
}

static ALWAYS_INLINE uint32_t
group_for(struct groups *g, struct span key, uint64_t ordinal)
{
	uint32_t known = g->keys.count, id = dict_add(&g->keys, key);

	if (id == known) {
		GROW(g->items, g->item_capacity, g->keys.count);
		GROW(g->accumulators, g->accumulator_capacity,
		     g->keys.count * g->by.aggregate_count);
		g->items[id].first = ordinal;
	}
	return id;
}

static struct span
join_cells(struct worker *w, const struct rows *r, bool masked)
{
	const struct grouping *by = &w->groups.by;

	w->key.n = 0;
	for (size_t i = 0; i < by->column_count; i++) {
		if (i)
			buffer_add_char(&w->key, '\t');
		if (masked && i >= by->unmasked_count)
			mask_append(&w->mask, &w->key, i - by->unmasked_count,
			            r->cells[by->columns[i]], r->place);
		else
			buffer_add(&w->key, r->cells[by->columns[i]]);
	}
	return buffer_span(&w->key);
}

/* Names repeat, and looking one up is ten times faster than masking it. */
static uint32_t
masked_group(struct worker *w, const struct rows *r, struct span key)
{
	uint32_t known, id;

	if (w->unmasked.arena.total > MASK_MEMORY + key.n)
		dict_release(&w->unmasked);
	known = w->unmasked.count;
	id = dict_add(&w->unmasked, key);
	if (id == known) {
		GROW(w->group_of_unmasked, w->unmasked_capacity, w->unmasked.count);
		w->group_of_unmasked[id] =
		    group_for(&w->groups, join_cells(w, r, true), r->ordinal);
	}
	return w->group_of_unmasked[id];
}

static void
count_distinct(struct groups *g, struct sighting where, struct span cell, struct buffer *scratch)
{
	uint32_t known = g->seen.count;

	buffer_set(scratch, KEY_OF(where));
	buffer_add(scratch, cell);
	if (dict_add(&g->seen, buffer_span(scratch)) == known)
		accumulator_of(g, where.group, where.aggregate)->count++;
}

static struct span
sighted(const struct groups *g, uint32_t id, struct sighting *where)
{
	memcpy(where, g->seen.keys[id].p, sizeof(*where));
	return span_from(g->seen.keys[id], sizeof(*where));
}

static ALWAYS_INLINE void
group_row(struct worker *w, const struct grouping *by, const struct rows *r)
{
	struct groups *g = &w->groups;
	struct span key =
	    by->column_count == 1 ? r->cells[by->columns[0]] : join_cells(w, r, false);
	uint32_t id = by->masks.count ? masked_group(w, r, key) : group_for(g, key, r->ordinal);

	g->items[id].rows++;
	for (uint32_t i = 0; i < by->aggregate_count; i++) {
		struct aggregate m = by->aggregates[i];
		struct decimal n;

		if (m.statistic == STAT_DISTINCT && r->cells[m.column].n)
			count_distinct(g, (struct sighting) { id, i }, r->cells[m.column], &w->key);
		else if (m.statistic < STAT_DISTINCT && rows_number(r, m.column, &n))
			accumulator_add(accumulator_of(g, id, i), m.statistic, &n);
	}
}

static void
note_depth(struct worker *w, struct span depth)
{
	if (w->depth.n == 0)
		buffer_add(&w->depth, depth);
	else if (depth.n && !span_equal(depth, buffer_span(&w->depth)))
		w->groups.mixes_depths = true;
}

static void
group_block(void *workers, size_t worker, struct rows *r)
{
	struct worker *w = (struct worker *)workers + worker;
	const struct grouping by = w->groups.by;

	if (by.masks.count && !w->mask.count)
		mask_init(&w->mask, &by.masks, r->tsv, by.columns + by.unmasked_count,
		          by.column_count - by.unmasked_count);
	while (w->depth_column != NOT_FOUND && !w->groups.mixes_depths && rows_next(r)) {
		note_depth(w, r->cells[w->depth_column]);
		group_row(w, &by, r);
	}
	while (rows_next(r))
		group_row(w, &by, r);
}

/* The first aggregate that adds up nested times, or NULL. */
static const struct aggregate *
nested_aggregate(const struct tsv *t, const struct grouping *by)
{
	for (size_t i = 0; i < by->aggregate_count; i++)
		if (aggregate_nests(t, by->aggregates[i]))
			return &by->aggregates[i];
	return NULL;
}

/* Slices of one name, depth or stack seldom or never lie inside each other. */
static size_t
depth_to_watch(const struct tsv *t, const struct grouping *by)
{
	for (const size_t *c = by->columns; c < by->columns + by->column_count; c++)
		if (tsv_is_named(t, *c, "name") || tsv_is_named(t, *c, "depth") ||
		    tsv_is_named(t, *c, "stack"))
			return NOT_FOUND;
	return nested_aggregate(t, by) ? tsv_known_column(t, "depth") : NOT_FOUND;
}

struct span
groups_key_head(struct span key, size_t column_count)
{
	struct span rest = key, cell = span_head(key, 0);

	for (size_t i = 0; i < column_count; i++)
		span_cut(&rest, '\t', &cell);
	return column_count ? span_between(key.p, cell.p + cell.n) : cell;
}

static struct span
key_for(const struct groups *into, const struct groups *from, uint32_t id)
{
	return into->by.column_count == from->by.column_count
	           ? from->keys.keys[id]
	           : groups_key_head(from->keys.keys[id], into->by.column_count);
}

static void
merge(struct groups *into, const struct groups *from, struct buffer *scratch)
{
	into->mixes_depths |= from->mixes_depths;
	for (uint32_t theirs = 0; theirs < from->keys.count; theirs++) {
		const struct group *group = &from->items[theirs];
		uint32_t id = group_for(into, key_for(into, from, theirs), group->first);

		into->items[id].rows += group->rows;
		if (group->first < into->items[id].first)
			into->items[id].first = group->first;
		for (size_t i = 0; i < into->by.aggregate_count; i++)
			if (into->by.aggregates[i].statistic < STAT_DISTINCT)
				accumulator_merge(accumulator_of(into, id, i),
				                  accumulator_of(from, theirs, i),
				                  into->by.aggregates[i].statistic);
	}
	for (uint32_t i = 0; i < from->seen.count; i++) {
		struct sighting where;
		struct span cell = sighted(from, i, &where);

		where.group = dict_find(&into->keys, key_for(into, from, where.group));
		count_distinct(into, where, cell, scratch);
	}
}

void
groups_read(struct groups *g, struct tsv *t, const struct grouping *by)
{
	struct worker workers[WORKERS_MAX] = { 0 };
	size_t depth_column = depth_to_watch(t, by);

	for (size_t i = 0; i < WORKERS_MAX; i++) {
		workers[i].groups.by = *by;
		workers[i].depth_column = depth_column;
	}
	rows_in_parallel(t, &(struct rows_job) { NULL, group_block, workers });
	for (size_t i = 1; i < WORKERS_MAX; i++)
		note_depth(&workers[0], buffer_span(&workers[i].depth));
	*g = workers[0].groups;
	for (struct worker *w = workers; w < workers + WORKERS_MAX; w++) {
		if (w > workers) {
			merge(g, &w->groups, &w->key);
			groups_release(&w->groups);
		}
		buffer_release(&w->key);
		buffer_release(&w->depth);
		mask_release(&w->mask);
		dict_release(&w->unmasked);
		free(w->group_of_unmasked);
	}
}

void
groups_coarsen(struct groups *coarse, const struct groups *g, size_t column_count)
{
	struct buffer scratch = { 0 };

	*coarse = (struct groups) { .by = g->by };
	coarse->by.column_count = column_count;
	merge(coarse, g, &scratch);
	buffer_release(&scratch);
}

void
groups_release(struct groups *g)
{
	for (size_t i = 0; i < g->accumulator_capacity; i++)
		accumulator_release(&g->accumulators[i]);
	free(g->accumulators);
	free(g->items);
	dict_release(&g->keys);
	dict_release(&g->seen);
	*g = (struct groups) { 0 };
}

bool
groups_warn_if_nested(const struct groups *g, const struct tsv *t)
{
	size_t column;

	if (!g->mixes_depths)
		return false;
	column = nested_aggregate(t, &g->by)->column;
	diag_warn(IN_FILE(t->header_place.name),
	          "slices nest, so a sum of %s over several depths counts time more than once; "
	          "%sselect one depth first, as with tsvwhere depth=0",
	          QUOTE(tsv_name(t, column)),
	          tsv_is_named(t, column, "dur_ns")   ? "use self_ns, or "
	          : tsv_is_named(t, column, "cpu_ns") ? "use self_cpu_ns, or "
	                                              : "");
	return true;
}

bool
groups_have_values(const struct groups *g, size_t aggregate)
{
	for (uint32_t id = 0; id < g->keys.count; id++)
		if (g->by.aggregates[aggregate].statistic == STAT_ROWS ||
		    accumulator_of(g, id, aggregate)->count)
			return true;
	return false;
}

bool
groups_value(const struct groups *g, uint32_t id, size_t aggregate, struct decimal *value)
{
	enum statistic statistic = g->by.aggregates[aggregate].statistic;
	struct accumulator *accumulator = accumulator_of(g, id, aggregate);

	if (statistic < STAT_DISTINCT)
		return accumulator_result(accumulator, g->by.aggregates[aggregate], value);
	decimal_set(value,
	            (int64_t)(statistic == STAT_ROWS ? g->items[id].rows : accumulator->count));
	return true;
}

static uint32_t
distinct_overall(const struct groups *g, size_t aggregate)
{
	struct dict cells = { 0 };
	uint32_t count;

	for (uint32_t i = 0; i < g->seen.count; i++) {
		struct sighting where;
		struct span cell = sighted(g, i, &where);

		if (where.aggregate == aggregate)
			dict_add(&cells, cell);
	}
	count = cells.count;
	dict_release(&cells);
	return count;
}

bool
groups_overall(const struct groups *g, size_t aggregate, struct decimal *value)
{
	enum statistic statistic = g->by.aggregates[aggregate].statistic;
	struct accumulator all = { 0 };
	bool known;

	if (statistic == STAT_DISTINCT) {
		decimal_set(value, distinct_overall(g, aggregate));
		return true;
	}
	for (uint32_t id = 0; id < g->keys.count; id++) {
		if (statistic == STAT_ROWS)
			accumulator_add(&all, STAT_SUM,
			                &(struct decimal) { .small = (int64_t)g->items[id].rows });
		else
			accumulator_merge(&all, accumulator_of(g, id, aggregate), statistic);
	}
	known = accumulator_result(&all, g->by.aggregates[aggregate], value);
	accumulator_release(&all);
	return known;
}
