/* A record is stored as its size, its head, and each text after its length. */
#include "model/store/order.h"

#include "base/dict.h"
#include "input/file.h"

enum {
	MEMORY = 24 << 20,
	SMALL = 1 << 20,
	RUN_CHUNK = 64 << 10,
	AHEAD = 8 /* how many records ahead to prefetch */
};

struct order_item {
	struct order_key key;
	size_t start; /* the offset of its record */
};

/* A part of the spool, in which each record follows its key. */
struct sorted_run {
	struct order_key key; /* of its next record */
	uint64_t start;
	struct stream *stream;
};

/* A bottom-up merge sort. Items that are in order already, as most are, do not move. */
static void
sort_items(struct order_item *items, size_t count)
{
	struct order_item *left = mem_large(count * sizeof(*left));

	for (size_t width = 1; width < count; width *= 2) {
		for (size_t start = 0; start + width < count; start += 2 * width) {
			size_t right = start + width, end = size_min(right + width, count);
			size_t to = start, taken = 0;

			if (!comes_before(&items[right].key, &items[right - 1].key))
				continue;
			while (!comes_before(&items[right].key, &items[to].key))
				to++;
			memcpy(left, items + to, (right - to) * sizeof(*left));
			while (to < right) {
				if (right < end &&
				    comes_before(&items[right].key, &left[taken].key))
					items[to++] = items[right++];
				else
					items[to++] = left[taken++];
			}
		}
	}
	free(left);
}

static struct span
record_at(const char *start)
{
	size_t size;

	memcpy(&size, start, sizeof(size));
	return (struct span) { start, size };
}

static void
spill(struct order *order)
{
	GROW(order->runs, order->run_capacity, order->run_count + 1);
	order->runs[order->run_count++].start = order->spool.size;
	sort_items(order->items, order->count);
	for (size_t i = 0; i < order->count; i++) {
		spool_write(&order->spool, KEY_OF(order->items[i].key));
		spool_write(&order->spool, record_at(order->records.p + order->items[i].start));
	}
	order->records.n = order->count = 0;
}

/* Records or items may each fill the memory, so both get room. Untouched pages cost nothing. */
static void
move_to_huge_pages(struct order *order, size_t memory)
{
	char *records = mem_large(memory + BUFFER_SLACK);
	struct order_item *items = mem_large(memory / 2);

	memcpy(records, order->records.p, order->records.n);
	memcpy(items, order->items, order->count * sizeof(*items));
	free(order->records.p);
	free(order->items);
	order->records = (struct buffer) { records, order->records.n, memory };
	order->items = items;
	order->capacity = memory / 2 / sizeof(*items);
}

static char *
put(char *to, struct span bytes)
{
	if (bytes.n)
		memcpy(to, bytes.p, bytes.n);
	return to + bytes.n;
}

void
order_add(struct order *order, struct order_key key, const void *head, const struct span *texts)
{
	size_t size = sizeof(size) + order->head_size, memory = size_max(order->memory, MEMORY);
	char *to;

	for (size_t i = 0; i < order->text_count; i++)
		size += sizeof(uint32_t) + size_min(texts[i].n, UINT32_MAX);
	if (order->count &&
	    order->records.n + size + 2 * order->count * sizeof(*order->items) > memory)
		spill(order);
	if (order->records.n > SMALL && order->records.room < memory)
		move_to_huge_pages(order, memory);
	GROW(order->items, order->capacity, order->count + 1);
	order->items[order->count++] = (struct order_item) { key, order->records.n };
	to = put(buffer_reserve(&order->records, size), KEY_OF(size));
	to = put(to, (struct span) { head, order->head_size });
	for (size_t i = 0; i < order->text_count; i++) {
		uint32_t length = (uint32_t)size_min(texts[i].n, UINT32_MAX);

		to = put(put(to, KEY_OF(length)), span_head(texts[i], length));
	}
	buffer_commit(&order->records, to);
}

/* Returns the record's size. */
static size_t
read_record(const struct order *order, const char *start, void *head, struct span *texts)
{
	const char *p = start + sizeof(size_t) + order->head_size;

	memcpy(head, start + sizeof(size_t), order->head_size);
	for (size_t i = 0; i < order->text_count; i++) {
		uint32_t length;

		memcpy(&length, p, sizeof(length));
		texts[i] = (struct span) { p + sizeof(length), length };
		p += sizeof(length) + length;
	}
	return (size_t)(p - start);
}

/* Reads the key of the run's next record. False at the end of the run. */
static bool
peek_key(struct sorted_run *run)
{
	struct span ahead = stream_peek(run->stream, sizeof(run->key) + sizeof(size_t));

	if (ahead.n)
		memcpy(&run->key, ahead.p, sizeof(run->key));
	return ahead.n > 0;
}

static void
open_runs(struct order *order)
{
	spill(order);
	buffer_release(&order->records);
	free(order->items);
	order->items = NULL;
	order->count = order->capacity = 0;
	for (size_t i = 0; i < order->run_count; i++) {
		struct sorted_run *run = &order->runs[i];
		uint64_t end = i + 1 < order->run_count ? run[1].start : order->spool.size;

		run->stream = file_in_spool(&order->spool, run->start, end - run->start);
		run->stream->chunk = RUN_CHUNK;
		peek_key(run);
		heap_add(&order->heap, order_entry(&run->key), comes_before);
	}
}

/* The previous record's texts were in its run's buffer, so that run advances only now. */
static bool
next_of_runs(struct order *order, struct order_key *key, void *head, struct span *texts)
{
	struct heap *heap = &order->heap;
	struct sorted_run *run;
	size_t size;

	if (order->next++ > 0 && heap->count) {
		run = heap->entries[0].item;
		if (peek_key(run)) {
			heap_replace_first(heap, order_entry(&run->key), comes_before);
		} else {
			stream_close(run->stream);
			heap_remove_first(heap, comes_before);
		}
	}
	if (heap->count == 0)
		return false;
	run = heap->entries[0].item;
	*key = run->key;
	stream_skip(run->stream, sizeof(*key));
	size = record_at(stream_peek(run->stream, sizeof(size)).p).n;
	stream_skip(run->stream, read_record(order, stream_peek(run->stream, size).p, head, texts));
	return true;
}

bool
order_next(struct order *order, struct order_key *key, void *head, struct span *texts)
{
	if (!order->is_sorted && order->run_count)
		open_runs(order);
	else if (!order->is_sorted)
		sort_items(order->items, order->count);
	order->is_sorted = true;
	if (order->run_count)
		return next_of_runs(order, key, head, texts);
	if (order->next >= order->count)
		return false;
	if (order->next + AHEAD < order->count) {
		const char *later = order->records.p + order->items[order->next + AHEAD].start;

		__builtin_prefetch(later);
		__builtin_prefetch(later + 64); /* most records are on two cache lines */
	}
	*key = order->items[order->next].key;
	read_record(order, order->records.p + order->items[order->next++].start, head, texts);
	return true;
}

void
order_release(struct order *order)
{
	for (size_t i = 0; i < order->heap.count; i++)
		stream_close(((struct sorted_run *)order->heap.entries[i].item)->stream);
	spool_close(&order->spool);
	free(order->heap.entries);
	free(order->runs);
	free(order->items);
	buffer_release(&order->records);
}
