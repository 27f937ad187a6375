/* Stacks, merged into a tree. */
#ifndef TREE_H
#define TREE_H

#include "base/mem.h"
#include "node.h"
#include "number/decimal.h"

struct tree {
	struct node *nodes;
	size_t count, capacity;
	struct arena names;
	uint32_t *buckets;    /* nodes, by their parent and first name */
	uint32_t *children;   /* after tree_finish(): those of each node in order, and then ROOT */
	struct decimal *wide; /* the weights that do not fit a node */
	size_t wide_count, wide_capacity;
	struct decimal total;
	bool has_negative; /* some stack's weight is below 0 */
	bool nests;        /* some stack is the start of another */
};

void tree_init(struct tree *t);

/* Adds a stack of non-empty names joined by semicolons. It copies up to STACK_LENGTH_MAX bytes. */
void tree_add(struct tree *t, struct span stack, const struct decimal *weight);

struct weighted_stack {
	struct span stack;
	struct decimal weight;
};

/* The same for many. Overlapping their cache misses saves 20% on the benchmark's stacks.tsv. */
void tree_add_all(struct tree *t, const struct weighted_stack *all, size_t count);

/* These are the two halves of tree_add(). The id of the node at which a stack ends never changes.
 */
uint32_t tree_node_for(struct tree *t, struct span stack);
void tree_add_weight(struct tree *t, uint32_t id, const struct decimal *weight);

/* Call this after the last tree_add(). It sorts the children and sets has_negative and nests. */
void tree_finish(struct tree *t);
void tree_release(struct tree *t);

/* A cursor that enters each node but the root before its children, and leaves it after them. */
struct tree_walk {
	const struct tree *tree; /* the rest starts as zero */
	uint32_t id;
	bool leaving;
	struct span names;   /* of the node */
	struct buffer stack; /* from the outermost frame to the node's last */
};

/* Takes one step. At the end it frees the cursor's memory and returns false. */
bool tree_walk_next(struct tree_walk *w);

static inline struct decimal
tree_self(const struct tree *t, uint32_t id)
{
	const struct node *node = &t->nodes[id];

	if (node->scale == WIDE_SELF)
		return t->wide[node->self];
	return (struct decimal) { node->scale, .unscaled = node->self };
}

#endif
