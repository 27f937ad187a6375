/* The stacks of a table, merged into a tree of frames. */
#ifndef TREE_H
#define TREE_H

#include "summary/groups.h"
#include "summary/mask.h"

enum {
	ROOT = 0 /* the frame under all stacks. It is nobody's child, so in a link it means none */
};

struct frame {
	struct span name; /* decoded */
	uint32_t parent, first_child, next_sibling;
	uint32_t depth;
	bool ends_stack; /* a row with a weight has exactly this stack */
	struct decimal self, total;
};

/* All zero is an empty tree. A parent's id is below its children's; siblings are linked by name. */
struct tree {
	struct frame *frames;
	size_t capacity;
	struct dict paths; /* a key is the parent's id and then the name; its id is the frame's */
	bool nests;        /* some row's stack is the start of another's */
};

/*
 * The last column of the groups is the stack, and any before it are frames under the stack.
 * The mask applies to each name by itself, and its failures are reported at the place.
 */
void tree_build(struct tree *t, const struct groups *g, struct mask *mask, struct place at);
void tree_release(struct tree *t);

/* The next frame, parents before their children. ROOT after the last. */
uint32_t tree_next(const struct tree *t, uint32_t id);

#endif
