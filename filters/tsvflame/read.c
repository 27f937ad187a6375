/* Chooses the columns, and refuses weights that would make the flame graph misleading. */
#include "flame.h"

#include "gather.h"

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
	if (aggregate_sums(t, weight, MEANS_INCLUSIVE) ||
	    (aggregate_sums(t, weight, MEANS_NESTED) &&
	     tsv_find_name(t, SPAN("self_ns")) != NOT_FOUND))
		refuse_inclusive(t, name);
	return weight;
}

/* Returns the columns of -g and then the stack column, in an array that the caller frees. */
static size_t *
choose_columns(const struct tsv *t, const struct config *config)
{
	size_t roots = config->root_columns.count;
	size_t *columns =
	    mem_resize(tsv_columns(t, &config->root_columns), roots + 1, sizeof(*columns));

	if (!config->stack && tsv_find_name(t, SPAN("stack")) == NOT_FOUND)
		tsv_refuse_columns(
		    t, "no column \"stack\"; run the converter with -f +stack "
		       "(calltree2tsv and stacks2tsv: -t stacks), or name another with -s");
	columns[roots] = tsv_column(t, span_of(config->stack ? config->stack : "stack"));
	return columns;
}

static void
refuse_negative(const struct tree *tree, const struct tsv *t)
{
	for (struct tree_walk w = { .tree = tree }; tree_walk_next(&w);) {
		struct decimal self = tree_self(tree, w.id);

		if (decimal_sign(&self) < 0)
			diag_fatal(IN_FILE(t->header_place.name),
			           "the stack %s has a negative weight, which cannot be drawn; "
			           "leave such rows out with tsvwhere",
			           QUOTE(buffer_span(&w.stack)));
	}
}

static void
read_table(struct flame *f, struct tsv *t, const struct config *config)
{
	size_t *columns = choose_columns(t, config);
	struct gathering how = { columns, config->root_columns.count + 1, &config->masks,
		                 .weight = choose_weight(f, t, config) };
	struct mixture mixture = mixture_watch(t, columns, how.column_count, &how.weight, 1);

	gather_stacks(&f->tree, t, &how, &mixture);
	if (mixture.period)
		buffer_add(&f->event, buffer_span(&mixture.kinds[MIXED_EVENTS].first));
	mixture_release(&mixture);
	if (config->folded) /* folded output has no root that sums over the -g columns */
		mixture = mixture_within(&mixture, columns, how.column_count);
	mixture_refuse_units(&mixture, t, "");
	tree_finish(&f->tree);
	if (f->tree.has_negative)
		refuse_negative(&f->tree, t);
	if (f->tree.nests && aggregate_sums(t, how.weight, MEANS_NESTED))
		refuse_inclusive(t, buffer_span(&f->weight_name));
	mixture_warn_if_nested(&mixture, t);
	free(columns);
}

void
flame_read(struct flame *f, struct tsv *t, const struct config *config)
{
	tree_init(&f->tree);
	if (t->width)
		read_table(f, t, config);
	else
		tree_finish(&f->tree);
}

void
flame_release(struct flame *f)
{
	tree_release(&f->tree);
	buffer_release(&f->weight_name);
	buffer_release(&f->event);
	free(f->change.by_node);
}
