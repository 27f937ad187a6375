/*
 * A node of the tree is a chain of frames in which only the last ends a stack or has several
 * children. Stacks that have little in common thus take little more memory than their text.
 */
#ifndef NODE_H
#define NODE_H

#include "base/span.h"

enum {
	ROOT = 0, /* the base of all stacks; as a child it means "none" */
	WIDE_SELF = 31,
	STACK_LENGTH_MAX = (1 << 26) - 1
};

struct node {
	const char *names; /* decoded, and joined by semicolons */
	uint32_t length : 26;
	uint32_t ends_stack : 1;
	uint32_t scale : 5; /* of `self`, or WIDE_SELF */
	uint32_t parent;
	int64_t self; /* the last frame's weight, unscaled, or its index in tree.wide */
	union {
		struct {
			uint32_t hash, next_in_bucket; /* until tree_finish() */
		};
		struct {
			/* After it, two indexes into tree.children. */
			uint32_t first_child, place;
		};
	};
};

static inline struct span
node_names(const struct node *node)
{
	return (struct span) { node->names, node->length };
}

#endif
