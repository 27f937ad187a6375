/* A place in time order, and a heap that merges runs by it. */
#ifndef HEAP_H
#define HEAP_H

#include "base/mem.h"

#define OPEN_LENGTH INT64_MAX /* of a slice that never ends */

struct order_key {
	int64_t ts_ns;
	int64_t length_ns; /* of those at one time, the longer comes first */
	uint64_t place;    /* and then the earlier in the input */
};

struct heap_entry {
	struct order_key key;
	void *run;
};

/* All zero is an empty heap. The first entry is the least. */
struct heap {
	struct heap_entry *entries;
	size_t count, capacity;
};

static inline bool
comes_before(const struct order_key *a, const struct order_key *b)
{
	if (a->ts_ns != b->ts_ns)
		return a->ts_ns < b->ts_ns;
	return a->length_ns != b->length_ns ? a->length_ns > b->length_ns : a->place < b->place;
}

static inline void
heap_add(struct heap *heap, struct heap_entry entry)
{
	size_t at = heap->count++;

	GROW(heap->entries, heap->capacity, heap->count);
	for (; at && comes_before(&entry.key, &heap->entries[(at - 1) / 2].key); at = (at - 1) / 2)
		heap->entries[at] = heap->entries[(at - 1) / 2];
	heap->entries[at] = entry;
}

static inline void
heap_replace_first(struct heap *heap, struct heap_entry entry)
{
	struct heap_entry *entries = heap->entries;
	size_t at = 0;

	for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
		child += child + 1 < heap->count &&
		         comes_before(&entries[child + 1].key, &entries[child].key);
		if (!comes_before(&entries[child].key, &entry.key))
			break;
		entries[at] = entries[child];
	}
	entries[at] = entry;
}

static inline void
heap_remove_first(struct heap *heap)
{
	heap_replace_first(heap, heap->entries[--heap->count]);
}

#endif
