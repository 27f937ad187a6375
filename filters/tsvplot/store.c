/*
 * A stored name is its length in two bytes, and then enough of its text to show that it is cut. Its
 * number is its offset in units of NAME_ALIGNMENT.
 */
#include "store.h"

#include "base/diag.h"
#include "base/mem.h"
#include "draw/label.h"

enum {
	CHUNK_ROWS = 1 << 17, /* 4 MiB */
	ROWS_IN_MEMORY = CHUNKS_IN_MEMORY * CHUNK_ROWS,
	READ_ROWS = CHUNK_ROWS / 16,
	STORED_NAME_MAX = LONGEST_NAME + 4,
	NAME_ALIGNMENT = 16
};

void
store_add_rows(struct store *s, const struct row *rows, size_t count)
{
	while (count && s->count < ROWS_IN_MEMORY) {
		struct row **chunk = &s->chunks[s->count / CHUNK_ROWS];
		size_t used = s->count % CHUNK_ROWS, taken = size_min(count, CHUNK_ROWS - used);

		if (!*chunk)
			*chunk = mem_large(CHUNK_ROWS * sizeof(*rows));
		memcpy(*chunk + used, rows, taken * sizeof(*rows));
		s->count += taken;
		rows += taken;
		count -= taken;
	}
	spool_write(&s->later_rows, (struct span) { (const char *)rows, count * sizeof(*rows) });
	s->count += count;
}

uint32_t
store_add_name(struct store *s, struct span name)
{
	static const char padding[NAME_ALIGNMENT];
	uint64_t number = s->names.size / NAME_ALIGNMENT;
	uint16_t length = (uint16_t)size_min(name.n, STORED_NAME_MAX);

	if (number > UINT32_MAX)
		diag_fatal(NOWHERE, "the names pass the limit of 64 GiB; choose another --color");
	spool_write(&s->names, (struct span) { (const char *)&length, sizeof(length) });
	spool_write(&s->names, span_head(name, length));
	spool_write(&s->names, (struct span) { padding, -s->names.size % NAME_ALIGNMENT });
	return (uint32_t)number;
}

bool
store_next_batch(struct store *s, struct batch *b)
{
	uint64_t rest = s->count - b->done;
	size_t count = rest < READ_ROWS ? (size_t)rest : READ_ROWS;

	if (count == 0) {
		buffer_release(&b->memory);
		return false;
	}
	if (b->done < ROWS_IN_MEMORY) {
		b->rows = s->chunks[b->done / CHUNK_ROWS] + b->done % CHUNK_ROWS;
	} else {
		b->memory.n = 0;
		spool_read(&s->later_rows, (b->done - ROWS_IN_MEMORY) * sizeof(*b->rows),
		           count * sizeof(*b->rows), &b->memory);
		b->rows = (const void *)b->memory.p;
	}
	b->end = b->rows + count;
	b->done += count;
	return true;
}

struct span
store_name(struct store *s, uint32_t name)
{
	uint64_t offset = (uint64_t)name * NAME_ALIGNMENT, rest = s->names.size - offset;
	uint16_t length;
	size_t most = sizeof(length) + STORED_NAME_MAX;

	s->raw_name.n = s->name.n = 0;
	spool_read(&s->names, offset, rest < most ? (size_t)rest : most, &s->raw_name);
	memcpy(&length, s->raw_name.p, sizeof(length));
	label_append_name(&s->name, (struct span) { s->raw_name.p + sizeof(length), length });
	return buffer_span(&s->name);
}

void
store_release(struct store *s)
{
	for (size_t i = 0; i < CHUNKS_IN_MEMORY; i++)
		free(s->chunks[i]);
	spool_close(&s->later_rows);
	spool_close(&s->names);
	buffer_release(&s->raw_name);
	buffer_release(&s->name);
}
