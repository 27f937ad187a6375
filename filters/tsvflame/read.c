/* Chooses the columns, and refuses weights of which a flame graph would be a false picture. */
#include "flame.h"

#include "tsv/escape.h"

static _Noreturn void
refuse_inclusive(const struct tsv *t, struct span name)
{
	diag_fatal(t->header_place,
	           "%s is inclusive, so nested frames would be counted twice; "
	           "choose a self_* column with -k",
	           QUOTE(name));
}

static struct aggregate
choose_weight(struct flame *f, const struct tsv *t, const struct config *config)
{
	struct aggregate weight = aggregate_weight(t, config->weight);
	struct span name;

	if (!aggregate_adds_up(weight))
		USAGE_ERROR("-k %s does not add up, as the widths of frames must; "
		            "give a column alone, or count",
		            config->weight);
	aggregate_append_name(&f->weight_name, t, weight, true);
	name = buffer_span(&f->weight_name);
	if (aggregate_is_inclusive(t, weight) ||
	    (aggregate_nests(t, weight) && tsv_find_name(t, SPAN("self_ns")) != NOT_FOUND))
		refuse_inclusive(t, name);
	return weight;
}

/* The roots, then the stack, in an array to free. */
static size_t *
choose_columns(const struct tsv *t, const struct config *config)
{
	size_t roots = config->root_columns.count;
	size_t *columns =
	    mem_resize(tsv_columns(t, &config->root_columns), roots + 1, sizeof(*columns));

	if (!config->stack && tsv_find_name(t, SPAN("stack")) == NOT_FOUND)
		tsv_lacks(t, "no column \"stack\"; run the converter with -f +stack "
		             "(calltree2tsv and stacks2tsv: -t stacks), or name another with -s");
	columns[roots] = tsv_column(t, span_of(config->stack ? config->stack : "stack"));
	return columns;
}

static void
refuse_negative(const struct groups *g, const struct tsv *t)
{
	struct buffer scratch = { 0 };
	uint32_t first = NO_ID;
	struct decimal sum;

	for (uint32_t id = 0; id < g->keys.count; id++)
		if (groups_value(g, id, 0, &sum) && decimal_sign(&sum) < 0 &&
		    (first == NO_ID || g->items[id].first < g->items[first].first))
			first = id;
	if (first != NO_ID)
		diag_fatal(IN_FILE(t->header_place.name),
		           "the stack %s has a negative weight, which cannot be drawn; "
		           "leave such rows out with tsvwhere",
		           QUOTE(unescape(g->keys.keys[first], &scratch)));
}

static void
read_table(struct flame *f, struct tsv *t, const struct config *config)
{
	size_t *columns = choose_columns(t, config);
	struct aggregate weight = choose_weight(f, t, config);
	struct grouping by = { columns, config->root_columns.count + 1, { 0 }, &weight, 1, 0 };
	struct groups groups;
	struct mask mask;

	groups_read(&groups, t, &by);
	refuse_negative(&groups, t);
	mask_init(&mask, &config->masks, t, columns, by.column_count);
	tree_build(&f->tree, &groups, &mask, IN_FILE(t->header_place.name));
	mask_release(&mask);
	if (f->tree.nests && aggregate_nests(t, weight))
		refuse_inclusive(t, buffer_span(&f->weight_name));
	groups_warn_if_nested(&groups, t);
	groups_release(&groups);
	free(columns);
}

void
flame_read(struct flame *f, struct tsv *t, const struct config *config)
{
	if (t->width)
		read_table(f, t, config);
	else
		tree_build(&f->tree, &(struct groups) { 0 }, &(struct mask) { 0 }, NOWHERE);
	if (decimal_sign(&f->tree.frames[ROOT].total) == 0)
		diag_warn(NOWHERE, "no row has a weight above 0, so there is nothing to draw");
}

void
flame_release(struct flame *f)
{
	tree_release(&f->tree);
	buffer_release(&f->weight_name);
}
