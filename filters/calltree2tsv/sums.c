/* Making room in rows of sums. */
#include "sums.h"

#include "base/mem.h"

static void
widen(struct sums *s, size_t width)
{
	int64_t *cells = mem_zeroed(s->capacity, width * sizeof(*cells));

	for (size_t row = 0; row < s->capacity; row++)
		memcpy(cells + row * width, s->cells + row * s->width, s->width * sizeof(*cells));
	free(s->cells);
	s->cells = cells;
	s->width = width;
}

void
sums_grow(struct sums *s, size_t rows, size_t width)
{
	if (width > s->width || s->width == 0)
		widen(s, size_max(width, 1));
	s->cells = mem_grow(s->cells, &s->capacity, rows, s->width * sizeof(*s->cells));
}

void
sums_release(struct sums *s)
{
	free(s->cells);
}
