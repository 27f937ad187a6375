/* Allocation that never returns NULL: a failure ends the program. Free with free(). */
#ifndef MEM_H
#define MEM_H

#include <stdlib.h>

#include "base/span.h"

_Noreturn void mem_exhausted(void);

void *mem_zeroed(size_t count, size_t size);
void *mem_resize(void *block, size_t count, size_t size);
char *mem_string(struct span text);

/* Uninitialised, on huge pages where the system has them. NULL if it cannot be had. */
void *mem_try_large(size_t bytes);

/* Zeroed at once, for a hash table: a page that is first read and then written faults twice. */
void *mem_table(size_t count, size_t size);

/* Returns the array with room for at least count items. New items are zero. */
void *mem_grow(void *items, size_t *capacity, size_t count, size_t size);

/* The same with new items left untouched, so that room which is never used takes no memory. */
void *mem_reserve(void *items, size_t *capacity, size_t count, size_t size);

/* Makes array[count - 1] usable. */
#define GROW(array, capacity, count)                                                               \
	do {                                                                                       \
		if ((count) > (capacity))                                                          \
			(array) = mem_grow(array, &(capacity), count, sizeof(*(array)));           \
	} while (0)

/* Many small blocks that are freed together. All zero is an empty arena. */
struct arena {
	struct arena_chunk *chunks;
	char *next;
	size_t left, total;
};

/* The copy is followed by a NUL, and lives until arena_release. */
struct span arena_copy(struct arena *arena, struct span text);

/* Uninitialised, and aligned for pointers and 64-bit integers. */
void *arena_take(struct arena *arena, size_t size);

/* Hands over the blocks of the other arena, which is then empty. */
void arena_adopt(struct arena *arena, struct arena *other);

void arena_release(struct arena *arena);

#endif
