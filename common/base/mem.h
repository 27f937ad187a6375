/* Allocation that never returns NULL: a failure ends the program. Free with free(). */
#ifndef MEM_H
#define MEM_H

#include <stdlib.h>

#include "base/span.h"

_Noreturn void mem_exhausted(void);

void *mem_zeroed(size_t count, size_t size);
void *mem_resize(void *block, size_t count, size_t size);

/* Allocates uninitialised memory, on huge pages where possible. Returns NULL on failure. */
void *mem_try_large(size_t bytes);

/* The same, but a failure ends the program. */
void *mem_large(size_t bytes);

/* Allocates a hash table and zeroes it now; calloc's pages would fault on read and on write. */
void *mem_table(size_t count, size_t size);

/* Returns the array with room for at least count items. New items are zero. */
void *mem_grow(void *items, size_t *capacity, size_t count, size_t size);

/* Like mem_grow(), but new items are uninitialised, so unused capacity takes no memory. */
void *mem_reserve(void *items, size_t *capacity, size_t count, size_t size);

/* Grows the array, if necessary, so that array[count - 1] exists. New items are zero. */
#define GROW(array, capacity, count)                                                               \
	do {                                                                                       \
		if ((count) > (capacity))                                                          \
			(array) = mem_grow(array, &(capacity), count, sizeof(*(array)));           \
	} while (0)

enum {
	ARENA_SLACK = 32 /* the bytes after any block of an arena that may be read */
};

/* Many small blocks that are freed together. All zero is an empty arena. */
struct arena {
	struct arena_chunk *chunks;
	char *next;
	size_t left, total;
};

/* Copies the text and a NUL into the arena. The copy lives until arena_release(). */
struct span arena_copy(struct arena *arena, struct span text);

/* Allocates an uninitialised block that is aligned for pointers and 64-bit integers. */
void *arena_take(struct arena *arena, size_t size);

/* Moves all blocks of `other` into `arena`, and leaves `other` empty. */
void arena_adopt(struct arena *arena, struct arena *other);

void arena_release(struct arena *arena);

#endif
