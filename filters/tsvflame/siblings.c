/*
 * A multikey quicksort, seven bytes at a time. Unlike qsort it needs no second array, and it seldom
 * reads the names, which are scattered in memory.
 */
#include "siblings.h"

#include "base/hash.h"
#include "base/mem.h"
#include "os/workers.h"
#include "tsv/stack.h"

enum {
	KEY_BYTES = 7,
	AHEAD = 8,        /* the prefetch distance */
	TASK_NODES = 8192 /* the fewest that a thread sorts at a time */
};

struct sibling {
	uint64_t key; /* some bytes of the name, and then how many they are */
	uint32_t id;
} __attribute__((packed));

static void
load_keys(const struct node *nodes, struct sibling *all, size_t count, size_t offset)
{
	for (struct sibling *s = all; s < all + count; s++) {
		struct span rest =
		    span_head(span_from(node_names(&nodes[s->id]), offset), KEY_BYTES);
		uint64_t key = 0;
		size_t n = 0;

		if (all + count - s > 2 * (ptrdiff_t)AHEAD) {
			__builtin_prefetch(&nodes[s[2 * (size_t)AHEAD].id]);
			__builtin_prefetch(nodes[s[AHEAD].id].names + offset);
		}
		for (; n < rest.n && rest.p[n] != STACK_SEPARATOR; n++)
			key |= (uint64_t)(unsigned char)rest.p[n] << 8 * (KEY_BYTES - n);
		s->key = key | n;
	}
}

static void
swap(struct sibling *a, struct sibling *b)
{
	struct sibling kept = *a;

	*a = *b;
	*b = kept;
}

/* The pivot is chosen by the seeded hash, so that no input can force a deep recursion. */
static void
sort(const struct node *nodes, struct sibling *all, size_t count, size_t offset)
{
	while (count > 1) {
		uint64_t pivot = all[hash_finish(hash_pair(count, all->id)) % count].key;
		size_t less = 0, greater = count;

		for (size_t i = 0; i < greater;) {
			if (all[i].key < pivot)
				swap(&all[less++], &all[i++]);
			else if (all[i].key > pivot)
				swap(&all[--greater], &all[i]);
			else
				i++;
		}
		sort(nodes, all, less, offset);
		sort(nodes, all + greater, count - greater, offset);
		all += less;
		count = greater - less;
		offset += KEY_BYTES;
		if (count > 1)
			load_keys(nodes, all, count, offset);
	}
}

static void
sort_list(struct node *nodes, uint32_t *children, size_t start, size_t count)
{
	struct sibling *all = mem_resize(NULL, count, sizeof(*all));

	for (size_t i = 0; i < count; i++)
		all[i].id = children[start + i];
	load_keys(nodes, all, count, 0);
	sort(nodes, all, count, 0);
	for (size_t i = 0; i < count; i++) {
		children[start + i] = all[i].id;
		nodes[all[i].id].place = (uint32_t)(start + i);
	}
	free(all);
}

struct lists {
	struct node *nodes;
	uint32_t *children;
	size_t end, taken; /* each is the index of a ROOT */
	struct {
		size_t from, to;
	} tasks[WORKERS_MAX];
};

static bool
take_lists(void *context, size_t worker)
{
	struct lists *l = context;

	l->tasks[worker].from = l->taken;
	for (l->taken = size_min(l->taken + TASK_NODES, l->end); l->children[l->taken] != ROOT;)
		l->taken++;
	l->tasks[worker].to = l->taken;
	return l->tasks[worker].from < l->taken;
}

static void
sort_lists(void *context, size_t worker)
{
	const struct lists *l = context;

	for (size_t at = l->tasks[worker].from, start; at < l->tasks[worker].to;) {
		for (start = ++at; l->children[at] != ROOT;)
			at++;
		sort_list(l->nodes, l->children, start, at - start);
	}
}

void
siblings_sort_all(struct node *nodes, uint32_t *children, size_t end)
{
	struct lists lists = { nodes, .end = end };

	lists.children = children;
	workers_run(&(struct workers_job) { take_lists, sort_lists, &lists },
	            size_min(workers_count(), end / TASK_NODES + 1));
}
