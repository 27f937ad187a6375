/*
 * Stacks repeat, and a hash look-up is cheaper than a walk down the tree. So each thread sums equal
 * rows in a batch of bounded size, and moves each batch to the shared tree in input order.
 */
#include "gather.h"

#include "names.h"
#include "os/workers.h"

enum {
	BATCH_SIZE = 4 << 20 /* bytes, about */
};

struct gatherer {
	_Alignas(CACHE_LINE) const struct gathering *how;
	struct tree *tree;
	struct namer namer;
	struct buffer key;
	struct dict keys;               /* the cells of a row, as written */
	struct weighted_stack *entries; /* by key; each stack is in the arena of the keys */
	size_t capacity;
	struct mixture mixture;
};

static struct span
key_of(struct gatherer *g, const struct rows *r)
{
	const struct gathering *how = g->how;

	if (how->column_count == 1)
		return r->cells[how->columns[0]];
	g->key.n = 0;
	for (size_t i = 0; i < how->column_count; i++) {
		buffer_add(&g->key, r->cells[how->columns[i]]);
		buffer_add_char(&g->key, '\t');
	}
	return buffer_span(&g->key);
}

static void
add_row(struct gatherer *g, const struct rows *r, const struct decimal *weight)
{
	uint32_t known = g->keys.count, id = dict_add(&g->keys, key_of(g, r));

	if (id == known) {
		struct span stack = namer_stack(&g->namer, r), key = g->keys.keys[id];

		GROW(g->entries, g->capacity, g->keys.count);
		g->entries[id] = (struct weighted_stack) {
			.stack = span_equal(stack, key) ? key : arena_copy(&g->keys.arena, stack)
		};
	}
	decimal_add(&g->entries[id].weight, weight);
}

static void
move_to_tree(struct gatherer *g)
{
	workers_await_turn();
	tree_add_all(g->tree, g->entries, g->keys.count);
	dict_release(&g->keys);
}

static void
gather_block(void *gatherers, size_t worker, struct rows *r)
{
	struct gatherer *g = (struct gatherer *)gatherers + worker;
	const struct gathering *how = g->how;
	struct decimal weight;

	decimal_set(&weight, 1);
	while (rows_next(r)) {
		mixture_note_row(&g->mixture, r);
		if (how->weight.statistic == STAT_ROWS ||
		    rows_number(r, how->weight.column, &weight))
			add_row(g, r, &weight);
	}
	if (g->keys.arena.total + g->keys.count * sizeof(*g->entries) > BATCH_SIZE)
		move_to_tree(g);
}

void
gather_stacks(struct tree *tree, struct tsv *t, const struct gathering *how,
              struct mixture *mixture)
{
	struct gatherer all[WORKERS_MAX], *end = all + workers_count();

	for (struct gatherer *g = all; g < end; g++) {
		*g = (struct gatherer) { how, .tree = tree, .mixture = *mixture };
		namer_init(&g->namer, t, how->columns, how->column_count, how->masks);
	}
	rows_in_parallel(t, &(struct rows_job) { NULL, gather_block, all });
	for (struct gatherer *g = all; g < end; g++) {
		move_to_tree(g);
		mixture_merge(mixture, &g->mixture);
		namer_release(&g->namer);
		buffer_release(&g->key);
		free(g->entries);
	}
}
