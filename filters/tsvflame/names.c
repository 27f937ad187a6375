/* Decodes and masks each frame's name separately. */
#include "names.h"

#include "node.h"
#include "os/workers.h"
#include "tsv/escape.h"
#include "tsv/stack.h"

enum {
	CACHE_SIZE = 2 << 20,
	CACHE_COUNT = 32768
};

/* Names repeat, and looking one up is much faster than masking it. */
struct mask_cache {
	struct dict names;
	struct span *masked; /* by name, in the arena of the names */
	size_t capacity;
};

void
namer_init(struct namer *n, const struct tsv *t, const size_t *columns, size_t column_count,
           const struct list *masks)
{
	*n = (struct namer) { columns, .column_count = column_count };
	if (masks->count == 0)
		return;
	mask_init(&n->mask, masks, t, columns, column_count);
	n->caches = mem_zeroed(column_count, sizeof(*n->caches));
}

static struct span
mask_name(struct namer *n, size_t nth, struct span name, struct place at)
{
	n->escaped.n = n->masked.n = 0;
	escape_append(&n->escaped, name);
	mask_append(&n->mask, &n->masked, nth, buffer_span(&n->escaped), at);
	return unescape(buffer_span(&n->masked), &n->escaped);
}

static struct span
masked(struct namer *n, size_t nth, struct span name, struct place at)
{
	struct mask_cache *cache = &n->caches[nth];
	uint32_t known, id;

	if (cache->names.arena.total > CACHE_SIZE || cache->names.count == CACHE_COUNT)
		dict_release(&cache->names);
	known = cache->names.count;
	id = dict_add(&cache->names, name);
	if (id == known) {
		GROW(cache->masked, cache->capacity, cache->names.count);
		cache->masked[id] = arena_copy(&cache->names.arena, mask_name(n, nth, name, at));
	}
	return cache->masked[id];
}

static void
add_name(struct namer *n, size_t nth, struct span name, struct place at)
{
	if (n->caches)
		name = masked(n, nth, name, at);
	if (name.n == 0)
		name = SPAN("[unknown]");
	if (n->stack.n + name.n >= STACK_LENGTH_MAX)
		WORKERS_FATAL(at, "the stack passes the limit of 64 MiB");
	stack_add(&n->stack, n->stack.n > 0, name);
}

/* It may say so wrongly because of the eight bytes after the stack, which must be readable. */
static bool
may_have_empty_name(struct span stack)
{
	uint64_t found = 0;

	for (size_t i = 0; i < stack.n; i += 8) {
		uint64_t pairs = (load_le64(stack.p + i) ^ EVERY_BYTE(STACK_SEPARATOR)) |
		                 (load_le64(stack.p + i + 1) ^ EVERY_BYTE(STACK_SEPARATOR));

		found |= (pairs - EVERY_BYTE(1)) & ~pairs;
	}
	return stack.n == 0 || found & EVERY_BYTE(0x80) || stack.p[0] == STACK_SEPARATOR ||
	       stack.p[stack.n - 1] == STACK_SEPARATOR;
}

struct span
namer_stack(struct namer *n, const struct rows *r)
{
	size_t last = n->column_count - 1;
	struct span stack, name;

	n->stack.n = 0;
	for (size_t i = 0; i < last; i++)
		add_name(n, i, unescape(r->cells[n->columns[i]], &n->decoded), r->place);
	stack = unescape(r->cells[n->columns[last]], &n->decoded);
	if (last == 0 && !n->caches && stack.n < STACK_LENGTH_MAX && !may_have_empty_name(stack))
		return stack; /* which saves 16% on the benchmark's stacks.tsv */
	while (span_cut(&stack, STACK_SEPARATOR, &name))
		add_name(n, last, name, r->place);
	add_name(n, last, name, r->place);
	return buffer_span(&n->stack);
}

void
namer_release(struct namer *n)
{
	for (size_t i = 0; n->caches && i < n->column_count; i++) {
		dict_release(&n->caches[i].names);
		free(n->caches[i].masked);
	}
	free(n->caches);
	mask_release(&n->mask);
	buffer_release(&n->stack);
	buffer_release(&n->decoded);
	buffer_release(&n->escaped);
	buffer_release(&n->masked);
}
