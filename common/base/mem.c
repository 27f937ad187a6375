/* Checked allocation, growing arrays and arenas. */
#include "base/mem.h"

#include <sys/mman.h>

#include "base/diag.h"

enum {
	HUGE_PAGE = 2 << 20,
	SMALLEST_CHUNK = 4096
};

struct arena_chunk {
	struct arena_chunk *next;
	_Alignas(uint64_t) char bytes[];
};

void
mem_exhausted(void)
{
	diag_fatal(NOWHERE, "out of memory");
}

static void *
checked(void *block)
{
	if (!block)
		mem_exhausted();
	return block;
}

void *
mem_zeroed(size_t count, size_t size)
{
	return checked(calloc(count ? count : 1, size ? size : 1));
}

/* Returns count * size, but at least 1, so that NULL from an allocator always means failure. */
static size_t
checked_size(size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes))
		mem_exhausted();
	return size_max(bytes, 1);
}

void *
mem_resize(void *block, size_t count, size_t size)
{
	return checked(realloc(block, checked_size(count, size)));
}

void *
mem_try_large(size_t bytes)
{
	void *block;

	if (bytes < HUGE_PAGE)
		return malloc(bytes);
	if (posix_memalign(&block, HUGE_PAGE, bytes) != 0)
		return NULL;
#ifdef MADV_HUGEPAGE
	/* Filling new memory is mostly page faults, and huge pages cause 512 times fewer. */
	madvise(block, bytes, MADV_HUGEPAGE);
#endif
	return block;
}

void *
mem_large(size_t bytes)
{
	return checked(mem_try_large(size_max(bytes, 1)));
}

void *
mem_table(size_t count, size_t size)
{
	size_t bytes = checked_size(count, size);

	return memset(mem_large(bytes), 0, bytes);
}

void *
mem_reserve(void *items, size_t *capacity, size_t count, size_t size)
{
	if (count <= *capacity)
		return items;
	*capacity = size_max(count, *capacity + *capacity / 2 + 2);
	return mem_resize(items, *capacity, size);
}

void *
mem_grow(void *items, size_t *capacity, size_t count, size_t size)
{
	size_t old = *capacity;
	char *grown = mem_reserve(items, capacity, count, size);

	if (*capacity > old)
		memset(grown + old * size, 0, (*capacity - old) * size);
	return grown;
}

static void
add_chunk(struct arena *arena, size_t need)
{
	size_t size = size_min(size_max(arena->total, SMALLEST_CHUNK), HUGE_PAGE);
	struct arena_chunk *chunk;

	size = size_max(size, sizeof(*chunk) + need + ARENA_SLACK);
	chunk = mem_large(size);
	chunk->next = arena->chunks;
	*arena = (struct arena) { chunk, chunk->bytes, size - sizeof(*chunk) - ARENA_SLACK,
		                  arena->total + size };
}

struct span
arena_copy(struct arena *arena, struct span text)
{
	char *copy;

	if (text.n >= arena->left)
		add_chunk(arena, text.n + 1);
	copy = arena->next;
	if (text.n)
		memcpy(copy, text.p, text.n);
	copy[text.n] = '\0';
	arena->next += text.n + 1;
	arena->left -= text.n + 1;
	return (struct span) { copy, text.n };
}

void *
arena_take(struct arena *arena, size_t size)
{
	size_t gap = -(uintptr_t)arena->next % sizeof(uint64_t);
	char *block;

	if (!arena->next || gap + size > arena->left) {
		add_chunk(arena, size);
		gap = 0;
	}
	block = arena->next + gap;
	arena->next = block + size;
	arena->left -= gap + size;
	return block;
}

void
arena_adopt(struct arena *arena, struct arena *other)
{
	struct arena_chunk **end = &arena->chunks;

	while (*end)
		end = &(*end)->next;
	*end = other->chunks;
	arena->total += other->total;
	*other = (struct arena) { 0 };
}

void
arena_release(struct arena *arena)
{
	while (arena->chunks) {
		struct arena_chunk *next = arena->chunks->next;

		free(arena->chunks);
		arena->chunks = next;
	}
	*arena = (struct arena) { 0 };
}
