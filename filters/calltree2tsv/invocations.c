/*
 * Read forwards, any number of blocks may be waiting for their caller. Read backwards, each caller
 * comes before its callees, and only the stack need be held. So the blocks are logged, and the log
 * is read from its end.
 */
#include "invocations.h"

#include <errno.h>
#include <unistd.h>

#include "base/diag.h"
#include "base/mem.h"

enum {
	CHUNK_SIZE = 2 << 20,
	VARINT_MAX = 10,
	MORE = 0x80 /* set in each byte of a number but its last */
};

struct frame {
	uint32_t row;
	uint32_t callee_sum; /* of the callees that are yet to come */
	uint64_t calls;      /* their number */
};

struct walk {
	struct frame *stack;
	size_t depth, capacity;
	size_t *active; /* by row: how often it is on the stack; may be NULL */
};

static inline char *
put_varint(char *to, uint64_t value)
{
	for (; value >= MORE; value >>= 7)
		*to++ = (char)(value | MORE);
	*to++ = (char)value;
	return to;
}

/* Reads the number that ends at *end, and moves that to its start. */
static inline uint64_t
take_varint(const unsigned char **end)
{
	const unsigned char *p = *end;
	uint64_t value = *--p;

	while (p[-1] & MORE)
		value = value << 7 | (*--p & (MORE - 1));
	*end = p;
	return value;
}

static void
spill(struct invocations *log)
{
	if (!log->spool.directory)
		spool_open(&log->spool, NULL);
	spool_write(&log->spool, buffer_span(&log->chunk));
	GROW(log->chunk_sizes, log->chunk_capacity, log->chunk_count + 1);
	log->chunk_sizes[log->chunk_count++] = log->chunk.n;
	log->chunk.n = 0;
}

static void
read_last_chunk(struct invocations *log)
{
	size_t size = log->chunk_sizes[--log->chunk_count];

	log->chunk.n = 0;
	log->spool.size -= size;
	if (pread(log->spool.fd, buffer_reserve(&log->chunk, size), size, (off_t)log->spool.size) !=
	    (ssize_t)size)
		diag_fatal(IN_FILE(log->spool.directory), "cannot read a temporary file: %s",
		           strerror(errno));
	log->chunk.n = size;
}

static inline __attribute__((always_inline)) void
push(struct invocations *log)
{
	struct invocation *last = &log->current;
	char *to;

	if (log->chunk.n >= CHUNK_SIZE)
		spill(log);
	to = buffer_reserve(&log->chunk, (log->width + 3) * VARINT_MAX + 1);
	if (log->chunk.n == 0)
		*to++ = 0; /* stops take_varint */
	for (size_t i = 0, width = log->width; i < width; i++) {
		to = put_varint(to, (uint64_t)last->costs[i]);
		last->costs[i] = 0;
	}
	if (last->calls)
		to = put_varint(to, last->callee_sum);
	to = put_varint(to, last->calls);
	buffer_commit(&log->chunk, put_varint(to, last->function));
	last->calls = last->callee_sum = 0;
}

static inline __attribute__((always_inline)) bool
pop(struct invocations *log, struct invocation *last)
{
	const unsigned char *start, *end;

	if (log->chunk.n <= 1 && log->chunk_count == 0)
		return false;
	if (log->chunk.n <= 1)
		read_last_chunk(log);
	start = (const unsigned char *)log->chunk.p;
	end = start + log->chunk.n;
	last->function = (uint32_t)take_varint(&end);
	last->calls = take_varint(&end);
	last->callee_sum = last->calls ? (uint32_t)take_varint(&end) : 0;
	for (size_t i = log->width; i--;)
		last->costs[i] = (int64_t)take_varint(&end);
	log->chunk.n = (size_t)(end - start);
	return true;
}

void
invocations_start(struct invocations *log, uint32_t function)
{
	if (log->started)
		push(log);
	log->started = true;
	log->current.function = function;
}

/* Enters an invocation, and leaves all that it completes. False if their callees were others. */
static inline bool
descend(struct walk *w, const struct invocation *next, uint32_t row)
{
	if (w->depth) {
		w->stack[w->depth - 1].calls--;
		w->stack[w->depth - 1].callee_sum -= next->function;
	}
	if (next->calls) {
		GROW(w->stack, w->capacity, w->depth + 1);
		w->stack[w->depth++] = (struct frame) { row, next->callee_sum, next->calls };
		if (w->active)
			w->active[row]++;
		return true;
	}
	for (; w->depth && w->stack[w->depth - 1].calls == 0; w->depth--) {
		if (w->stack[w->depth - 1].callee_sum)
			return false;
		if (w->active)
			w->active[w->stack[w->depth - 1].row]--;
	}
	return true;
}

bool
invocations_sum_outermost(struct invocations *log, struct sums *outermost, const uint32_t *row_of,
                          const uint32_t *cycle, size_t row_count)
{
	struct walk w = { .active = mem_zeroed(row_count, sizeof(*w.active)) };
	struct invocation next;
	bool fits = !log->overflowed;

	if (log->started)
		push(log);
	while (fits && pop(log, &next)) {
		uint32_t row = row_of[next.function];

		if (cycle[row] && !w.active[row])
			sums_add(outermost, row, (struct costs) { next.costs, log->width });
		fits = descend(&w, &next, row);
	}
	free(w.stack);
	free(w.active);
	return fits && w.depth == 0;
}

bool
invocations_sum_paths(struct invocations *log, struct paths *paths, uint32_t base)
{
	struct walk w = { 0 };
	struct invocation next;
	bool fits = !log->overflowed;

	if (log->started)
		push(log);
	while (fits && pop(log, &next)) {
		uint32_t caller = w.depth ? w.stack[w.depth - 1].row : base;
		uint32_t path = paths_extend(paths, caller, next.function);

		paths_add_costs(paths, path, (struct costs) { next.costs, log->width });
		fits = descend(&w, &next, path);
	}
	free(w.stack);
	return fits && w.depth == 0;
}

void
invocations_release(struct invocations *log)
{
	if (log->spool.directory)
		spool_close(&log->spool);
	buffer_release(&log->chunk);
	free(log->chunk_sizes);
	*log = (struct invocations) { 0 };
}
