/*
 * A node takes 32 bytes, plus up to 8 in the hash buckets or the lists of children, and 12 during
 * the sort. A stack may have any depth, so nothing here recurses along one.
 */
#include "tree.h"

#include "base/hash.h"
#include "siblings.h"
#include "tsv/stack.h"

enum {
	FIRST_CAPACITY = 1024,
	ABREAST = 32, /* how many stacks descend the tree together */
	AHEAD = 8     /* how many children ahead a walk prefetches their names */
};

static void
set_names(struct node *node, struct span names)
{
	node->names = names.p;
	node->length = names.n & STACK_LENGTH_MAX;
}

static struct span
first_name(struct span names)
{
	return span_head(names, span_index(names, STACK_SEPARATOR));
}

static uint32_t
hash_of(uint32_t parent, struct span name)
{
	return hash_finish(hash_pair(parent, hash_span(name)));
}

static uint32_t *
bucket_of(const struct tree *t, uint32_t hash)
{
	return &t->buckets[hash & (t->capacity - 1)];
}

static void
put_in_bucket(struct tree *t, uint32_t id)
{
	uint32_t *bucket = bucket_of(t, t->nodes[id].hash);

	t->nodes[id].next_in_bucket = *bucket;
	*bucket = id;
}

/* There are as many buckets as there is room for nodes. */
static void
grow(struct tree *t)
{
	if (t->count > INT32_MAX)
		mem_exhausted();
	free(t->buckets);
	t->capacity = size_max(2 * t->capacity, FIRST_CAPACITY);
	t->nodes = mem_resize(t->nodes, t->capacity, sizeof(*t->nodes));
	t->buckets = mem_zeroed(t->capacity, sizeof(*t->buckets));
	for (uint32_t id = ROOT + 1; id < t->count; id++)
		put_in_bucket(t, id);
}

void
tree_init(struct tree *t)
{
	*t = (struct tree) { .count = 1 };
	grow(t);
	t->nodes[ROOT] = (struct node) { 0 };
}

static uint32_t
add_node(struct tree *t, uint32_t parent, struct span names, uint32_t hash)
{
	uint32_t id = (uint32_t)t->count;

	if (t->count == t->capacity)
		grow(t);
	t->count++;
	t->nodes[id] = (struct node) { .parent = parent, .hash = hash };
	set_names(&t->nodes[id], names);
	put_in_bucket(t, id);
	return id;
}

static bool
ends_name(struct span names, size_t at)
{
	return at == names.n || names.p[at] == STACK_SEPARATOR;
}

/* Returns the child whose first frame has this name, or ROOT if there is none. */
static uint32_t
find_child(const struct tree *t, uint32_t parent, struct span name, uint32_t hash)
{
	for (uint32_t id = *bucket_of(t, hash); id != ROOT; id = t->nodes[id].next_in_bucket) {
		const struct node *node = &t->nodes[id];

		if (node->hash == hash && node->parent == parent &&
		    span_starts(node_names(node), name) && ends_name(node_names(node), name.n))
			return id;
	}
	return ROOT;
}

/* Returns the length of the common prefix, in whole names. The first names must be equal. */
static size_t
shared_length(struct span names, struct span stack)
{
	size_t at = span_starts(stack, names) ? names.n : 0;

	while (at < names.n && at < stack.n && names.p[at] == stack.p[at])
		at++;
	if (ends_name(names, at) && ends_name(stack, at))
		return at;
	return span_last_index(span_head(names, at), STACK_SEPARATOR);
}

/* Splits a node: its first `length` bytes move to a new parent, whose id is returned. */
static uint32_t
split(struct tree *t, uint32_t id, size_t length)
{
	struct span names = node_names(&t->nodes[id]), rest = span_from(names, length + 1);
	uint32_t head =
	    add_node(t, t->nodes[id].parent, span_head(names, length), t->nodes[id].hash);
	struct node *node = &t->nodes[id];
	uint32_t *link = bucket_of(t, node->hash);

	while (*link != id)
		link = &t->nodes[*link].next_in_bucket;
	*link = node->next_in_bucket;
	set_names(node, rest);
	node->parent = head;
	node->hash = hash_of(head, first_name(rest));
	put_in_bucket(t, id);
	return head;
}

/* A stack on its way down the tree. */
struct descent {
	uint32_t id;            /* the node that it has reached */
	struct span rest, name; /* the frames below that, and the first of them */
	uint32_t hash;
};

static inline void
aim(struct descent *d, struct span rest)
{
	d->rest = rest;
	d->name = first_name(rest);
	d->hash = hash_of(d->id, d->name);
}

/* Goes down by one node, which is added if it is new. False if the stack ends there. */
static inline bool
descend(struct tree *t, struct descent *d)
{
	uint32_t id = find_child(t, d->id, d->name, d->hash);
	size_t shared = d->name.n;

	if (id == ROOT) {
		d->id = add_node(t, d->id, arena_copy(&t->names, d->rest), d->hash);
		return false;
	}
	if (shared < t->nodes[id].length)
		shared = shared_length(node_names(&t->nodes[id]), d->rest);
	d->id = shared < t->nodes[id].length ? split(t, id, shared) : id;
	if (shared == d->rest.n)
		return false;
	aim(d, span_from(d->rest, shared + 1));
	return true;
}

uint32_t
tree_node_for(struct tree *t, struct span stack)
{
	struct descent d = { .id = ROOT };

	for (aim(&d, stack); descend(t, &d);)
		continue;
	return d.id;
}

static void
set_self(struct tree *t, struct node *node, const struct decimal *self)
{
	if (decimal_is_wide(self) && node->scale != WIDE_SELF) {
		t->wide =
		    mem_reserve(t->wide, &t->wide_capacity, t->wide_count + 1, sizeof(*t->wide));
		node->self = (int64_t)t->wide_count++;
		node->scale = WIDE_SELF;
	}
	if (node->scale == WIDE_SELF) {
		t->wide[node->self] = *self;
	} else {
		node->self = self->unscaled;
		node->scale = self->scale % 32U;
	}
}

void
tree_add_weight(struct tree *t, uint32_t id, const struct decimal *weight)
{
	struct decimal self = tree_self(t, id);

	decimal_add(&self, weight);
	set_self(t, &t->nodes[id], &self);
	t->nodes[id].ends_stack = true;
	decimal_add(&t->total, weight);
}

void
tree_add(struct tree *t, struct span stack, const struct decimal *weight)
{
	tree_add_weight(t, tree_node_for(t, stack), weight);
}

/* Each descent in turn takes a step, long after the memory for that step was asked for. */
void
tree_add_all(struct tree *t, const struct weighted_stack *all, size_t count)
{
	struct descent descents[ABREAST];
	const struct weighted_stack *going[ABREAST] = { 0 };

	for (size_t i = 0, started = 0, ended = 0; ended < count; i = (i + 1) % ABREAST) {
		struct descent *d = &descents[i];
		size_t halfway = (i + ABREAST / 2) % ABREAST;

		if (going[halfway])
			__builtin_prefetch(&t->nodes[*bucket_of(t, descents[halfway].hash)]);
		if (going[i] && !descend(t, d)) {
			tree_add_weight(t, d->id, &going[i]->weight);
			going[i] = NULL;
			ended++;
		}
		if (!going[i] && started < count) {
			going[i] = &all[started++];
			d->id = ROOT;
			aim(d, going[i]->stack);
		}
		if (going[i])
			__builtin_prefetch(bucket_of(t, d->hash));
	}
}

/* Gives each node that has children a part of one array. The others share its first ROOT. */
static void
list_children(struct tree *t)
{
	uint32_t end = 0;

	for (uint32_t id = ROOT; id < t->count; id++)
		t->nodes[id].first_child = 0;
	for (uint32_t id = ROOT + 1; id < t->count; id++)
		t->nodes[t->nodes[id].parent].first_child++;
	for (struct node *node = t->nodes; node < t->nodes + t->count; node++)
		if (node->first_child)
			node->first_child = end += node->first_child + 1;
	t->children = mem_zeroed((size_t)end + 2 * (size_t)AHEAD + 1, sizeof(*t->children));
	for (uint32_t id = (uint32_t)t->count; --id != ROOT;)
		t->children[--t->nodes[t->nodes[id].parent].first_child] = id;
	siblings_sort_all(t->nodes, t->children, end);
}

void
tree_finish(struct tree *t)
{
	free(t->buckets);
	t->buckets = NULL;
	for (uint32_t id = ROOT + 1; id < t->count; id++) {
		struct decimal self = tree_self(t, id);

		t->nests |= t->nodes[t->nodes[id].parent].ends_stack;
		t->has_negative |= decimal_sign(&self) < 0;
	}
	list_children(t);
}

void
tree_release(struct tree *t)
{
	free(t->nodes);
	free(t->buckets);
	free(t->children);
	free(t->wide);
	arena_release(&t->names);
}

/* Inlined, or gcc would drop the call as one that does nothing. */
static ALWAYS_INLINE void
prefetch_names(const struct node *node)
{
	for (size_t at = 0; at < size_min(node->length, 256); at += 64)
		__builtin_prefetch(node->names + at);
}

bool
tree_walk_next(struct tree_walk *w)
{
	const struct node *node = &w->tree->nodes[w->id];
	const uint32_t *at = w->tree->children + (w->leaving ? node->place + 1 : node->first_child);
	uint32_t next = *at;

	__builtin_prefetch(&w->tree->nodes[at[2 * (size_t)AHEAD]]);
	prefetch_names(&w->tree->nodes[at[AHEAD]]);
	if (w->leaving)
		w->stack.n -= node->length + (size_t)(node->parent != ROOT);
	if (next != ROOT)
		w->id = next;
	else if (w->leaving)
		w->id = node->parent;
	w->leaving = next == ROOT;
	if (w->id == ROOT) {
		buffer_release(&w->stack);
		return false;
	}
	w->names = node_names(&w->tree->nodes[w->id]);
	if (!w->leaving && w->stack.n)
		buffer_add_char(&w->stack, STACK_SEPARATOR);
	if (!w->leaving)
		buffer_add(&w->stack, w->names);
	return true;
}
