/* Builds the tree. A stack may be of any depth, so nothing here recurses. */
#include "tree.h"

#include "tsv/escape.h"
#include "tsv/stack.h"

struct builder {
	struct tree *tree;
	struct mask *mask;
	struct place place;
	struct buffer key, decoded, escaped, masked;
};

/* A name holds no semicolon, which would part it in two in a folded stack. */
static uint32_t
child_of(struct builder *b, uint32_t parent, struct span name)
{
	struct tree *t = b->tree;
	uint32_t known = t->paths.count, id;

	buffer_set(&b->key, KEY_OF(parent));
	stack_add(&b->key, 0, name.n ? name : SPAN("[unknown]"));
	id = dict_add(&t->paths, buffer_span(&b->key));
	if (id == known) {
		GROW(t->frames, t->capacity, t->paths.count);
		t->frames[id].name = span_from(t->paths.keys[id], sizeof(parent));
		t->frames[id].parent = parent;
		t->frames[id].depth = id == ROOT ? 0 : t->frames[parent].depth + 1;
	}
	return id;
}

/* A name from the nth column as its frame is called, valid until the next call. */
static struct span
masked(struct builder *b, size_t nth, struct span name)
{
	if (b->mask->count == 0)
		return name;
	b->escaped.n = b->masked.n = 0;
	escape_append(&b->escaped, name);
	mask_append(b->mask, &b->masked, nth, buffer_span(&b->escaped), b->place);
	return unescape(buffer_span(&b->masked), &b->escaped);
}

/* Returns the innermost frame. */
static uint32_t
add_stack(struct builder *b, struct span cells)
{
	uint32_t id = ROOT;
	size_t nth = 0;
	struct span cell, stack, name;

	while (span_cut(&cells, '\t', &cell))
		id = child_of(b, id, masked(b, nth++, unescape(cell, &b->decoded)));
	stack = unescape(cell, &b->decoded);
	while (span_cut(&stack, STACK_SEPARATOR, &name))
		id = child_of(b, id, masked(b, nth, name));
	return child_of(b, id, masked(b, nth, name));
}

static void
add_up(struct tree *t)
{
	for (uint32_t id = t->paths.count - 1; id != ROOT; id--) {
		struct frame *f = &t->frames[id];

		decimal_add(&f->total, &f->self);
		decimal_add(&t->frames[f->parent].total, &f->total);
		t->nests |= t->frames[f->parent].ends_stack;
	}
}

struct sibling {
	uint32_t parent, id;
	struct span name;
};

static int
by_parent_and_name(const void *left, const void *right)
{
	const struct sibling *a = left, *b = right;

	if (a->parent != b->parent)
		return a->parent < b->parent ? -1 : 1;
	return span_compare(a->name, b->name);
}

static void
link_children(struct tree *t)
{
	uint32_t count = t->paths.count - 1;
	struct sibling *order = mem_zeroed(count, sizeof(*order));

	for (uint32_t id = 1; id <= count; id++)
		order[id - 1] = (struct sibling) { t->frames[id].parent, id, t->frames[id].name };
	qsort(order, count, sizeof(*order), by_parent_and_name);
	while (count--) {
		struct frame *parent = &t->frames[order[count].parent];

		t->frames[order[count].id].next_sibling = parent->first_child;
		parent->first_child = order[count].id;
	}
	free(order);
}

void
tree_build(struct tree *t, const struct groups *g, struct mask *mask, struct place at)
{
	struct builder b = { .tree = t, .mask = mask, .place = at };

	child_of(&b, NO_ID, SPAN("all"));
	for (uint32_t group = 0; group < g->keys.count; group++) {
		struct decimal weight;
		uint32_t id;

		if (!groups_value(g, group, 0, &weight))
			continue;
		id = add_stack(&b, g->keys.keys[group]);
		decimal_add(&t->frames[id].self, &weight);
		t->frames[id].ends_stack = true;
	}
	add_up(t);
	link_children(t);
	buffer_release(&b.key);
	buffer_release(&b.decoded);
	buffer_release(&b.escaped);
	buffer_release(&b.masked);
}

void
tree_release(struct tree *t)
{
	free(t->frames);
	dict_release(&t->paths);
}

uint32_t
tree_next(const struct tree *t, uint32_t id)
{
	if (t->frames[id].first_child)
		return t->frames[id].first_child;
	while (id != ROOT && !t->frames[id].next_sibling)
		id = t->frames[id].parent;
	return t->frames[id].next_sibling;
}
