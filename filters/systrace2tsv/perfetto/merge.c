/* Events with equal times keep the order of the file, or a begin and its end might swap. */
#include "perfetto/merge.h"

/* A compact event has no tid, so use the thread that the last sched_switch put on that CPU. */
struct merged_cpu {
	bool has_started, knows_task;
	struct task task;
	struct buffer comm;
};

/* Breaks ties between bundles, whose entries are in the order of the file. */
static bool
is_earlier_entry(const void *a, const void *b)
{
	return a < b;
}

/* Returns the list that has this key, or NULL if the key is a cursor's. */
static inline struct sorted_events *
sorted_of(struct order_key *key)
{
	if (key->place % PLACES_PER_PACKET)
		return NULL;
	return (void *)((char *)key - offsetof(struct sorted_events, key));
}

static bool
advance_sorted(struct sorted_events *sorted)
{
	if (!sorted->next(sorted->state, &sorted->key, &sorted->event))
		return false;
	sorted->key.place *= PLACES_PER_PACKET;
	return true;
}

void
merge_start(struct merge *merge)
{
	memset(merge->wanted.has, true, sizeof(merge->wanted.has));
	merge->cpus = mem_zeroed(merge->bundles->cpu_ids.count, sizeof(*merge->cpus));
	merge->last_skipped_ns = merge->last_start_ns = NO_TIME;
	for (size_t i = 0; i < merge->bundles->count; i++) {
		struct bundle_entry *entry = &merge->bundles->entries[i];
		int64_t ns;

		if (clocks_convert(merge->clocks, entry->clock, entry->first_ns, &ns))
			heap_add(&merge->waiting,
			         (struct heap_entry) { heap_signed_key(ns), entry },
			         is_earlier_entry);
		else
			merge->untimed++;
	}
	for (struct sorted_events *sorted = merge->sorted; sorted->next; sorted++)
		if (advance_sorted(sorted))
			heap_add(&merge->cursors, order_entry(&sorted->key), comes_before);
}

static void
close_cursor(struct merge *merge, struct bundle *b, struct batch *batch)
{
	int64_t last_ns;

	if (--b->cursors_left)
		return;
	merge->skipped += b->skipped;
	if (b->skipped &&
	    clocks_convert(merge->clocks, b->entry->clock, bundle_last_skipped_ns(b), &last_ns))
		merge->last_skipped_ns = later(merge->last_skipped_ns, last_ns);
	GROW(batch->ended, batch->ended_capacity, batch->ended_count + 1);
	batch->ended[batch->ended_count++] = b;
	batch->ended_bytes += sizeof(*b) + b->entry->size;
}

/* Moves the cursor to its next event, and sets the time in its key. False if it has ended. */
static inline bool
advance(struct merge *merge, struct cursor *cursor, struct batch *batch)
{
	struct bundle *b = cursor->event.bundle;

	while (cursor_advance(cursor, &merge->wanted)) {
		cursor->key.ts_ns = (int64_t)cursor->ns;
		if ((!b->converts && cursor->ns < TIME_LIMIT) ||
		    clocks_convert(merge->clocks, b->entry->clock, cursor->ns, &cursor->key.ts_ns))
			return true;
		merge->untimed++;
	}
	close_cursor(merge, b, batch);
	return false;
}

static void
open_next_bundle(struct merge *merge, struct batch *batch)
{
	const struct bundle_entry *entry = merge->waiting.entries[0].item;
	struct bundle *b = mem_resize(NULL, 1, sizeof(*b));
	struct merged_cpu *cpu = &merge->cpus[entry->cpu_id];

	heap_remove_first(&merge->waiting, is_earlier_entry);
	bundle_open(b, merge->bundles, entry);
	b->cursors_left = CURSORS;
	b->converts = entry->clock != clocks_primary(merge->clocks);
	if (!cpu->has_started)
		clocks_convert(merge->clocks, entry->clock, entry->first_ns, &merge->last_start_ns);
	cpu->has_started = true;
	if (entry->follows_loss) {
		cpu->knows_task = false;
		batch->gap_cpu = entry->cpu;
	}
	for (enum cursor_kind kind = 0; kind < CURSORS; kind++)
		if (advance(merge, &b->cursors[kind], batch))
			heap_add(&merge->cursors, order_entry(&b->cursors[kind].key), comes_before);
}

/* True if the next waiting bundle starts before the next event of those that are loaded. */
static inline bool
is_bundle_due(const struct merge *merge)
{
	const struct heap_entry *next = merge->waiting.entries, *first = merge->cursors.entries;
	const struct bundle_entry *entry;
	const struct order_key *key;

	if (merge->waiting.count == 0 || merge->cursors.count == 0)
		return merge->waiting.count > 0;
	if (next->key != first->key)
		return next->key < first->key;
	entry = next->item;
	key = first->item;
	return key->length_ns == 0 && entry->place * PLACES_PER_PACKET <= key->place;
}

static void
take_sorted(const struct sorted_events *sorted, struct event *e, struct arena *arena)
{
	struct span *texts[] = { &e->mark.name,   &e->mark.category, &e->mark.value, &e->mark.track,
		                 &e->mark.cookie, &e->mark.scope,    &e->args };

	*e = sorted->event;
	if (!has_mark(e))
		return;
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		if (texts[i]->n)
			*texts[i] = arena_copy(arena, *texts[i]);
	e->name = e->mark.name;
}

/* Stops decoding a kind that the table does not need, once its first few have been taken. */
static inline void
limit_unneeded(struct merge *merge, uint64_t number)
{
	size_t kind = number < LISTED_KINDS ? (size_t)number : LISTED_KINDS;

	if (!merge->decoder->wanted.has[kind] && ++merge->taken[kind] == UINT8_MAX)
		merge->wanted.has[kind] = false;
}

static inline void
switch_to(const struct merge *merge, struct merged_cpu *cpu, const struct task *task)
{
	cpu->knows_task = true;
	cpu->task = *task;
	if (merge->decoder->prints_payloads)
		buffer_set(&cpu->comm, task->comm);
}

static void
follow_whole_switch(const struct merge *merge, const struct raw_event *raw)
{
	struct event_fields fields;
	struct event e;

	if (fields_read(&fields, raw->fields) && decode_tasks(raw, &fields, &e))
		switch_to(merge, &merge->cpus[raw->bundle->entry->cpu_id], &e.sched.next);
}

/* False until a switch has shown which thread runs on the CPU, and for that first switch. */
static inline bool
follow_compact(const struct merge *merge, struct raw_event *raw, struct event *e,
               struct arena *arena)
{
	struct merged_cpu *cpu = &merge->cpus[raw->bundle->entry->cpu_id];
	bool is_known = cpu->knows_task;

	raw->tid = (uint32_t)cpu->task.tid;
	if (raw->number == KIND_SCHED_SWITCH) {
		e->sched.prev = cpu->task;
		if (merge->decoder->prints_payloads)
			e->sched.prev.comm = arena_copy(arena, buffer_span(&cpu->comm));
		switch_to(merge, cpu, &raw->task);
	}
	return is_known;
}

/* False if the cursor's event proves to be none. */
static inline bool
take_raw(struct merge *merge, const struct cursor *cursor, struct batch *batch)
{
	struct raw_event *raw = &batch->raws[batch->count];

	*raw = cursor->event;
	if (!raw->is_compact) {
		if (raw->number == KIND_SCHED_SWITCH && merge->bundles->has_compact)
			follow_whole_switch(merge, raw);
	} else if (!follow_compact(merge, raw, &batch->events[batch->count], &batch->text)) {
		return false;
	}
	if (cursor->kind != CURSOR_WAKINGS)
		limit_unneeded(merge, raw->number);
	return true;
}

/* Takes the earliest event, and advances its source. */
static inline void
take_first(struct merge *merge, struct batch *batch)
{
	struct order_key *key = merge->cursors.entries[0].item;
	struct sorted_events *sorted = sorted_of(key);
	struct cursor *cursor = (struct cursor *)key;

	batch->events[batch->count].ts_ns = key->ts_ns;
	if (sorted) {
		take_sorted(sorted, &batch->events[batch->count], &batch->text);
		batch->raws[batch->count++].bundle = NULL;
	} else if (take_raw(merge, cursor, batch)) {
		batch->count++;
	}
	if (!merge->has_begun && batch->count) {
		merge->has_begun = true;
		merge->wanted.has[KIND_SCHED_WAKING] =
		    merge->decoder->wanted.has[KIND_SCHED_WAKING];
	}
	if (sorted ? advance_sorted(sorted) : advance(merge, cursor, batch))
		heap_replace_first(&merge->cursors, order_entry(key), comes_before);
	else
		heap_remove_first(&merge->cursors, comes_before);
}

bool
merge_fill(struct merge *merge, struct batch *batch, size_t most)
{
	bool has_more = merge->waiting.count || merge->cursors.count;

	batch->gap_cpu = NO_CPU;
	while (batch->count < most && batch->text.total + batch->ended_bytes < BATCH_BYTES) {
		if (is_bundle_due(merge)) {
			open_next_bundle(merge, batch);
			if (batch->gap_cpu != NO_CPU)
				break;
		} else if (merge->cursors.count) {
			take_first(merge, batch);
		} else {
			break;
		}
	}
	return has_more;
}

void
merge_empty(struct merge *merge, struct batch *batch)
{
	for (size_t i = 0; i < batch->ended_count; i++) {
		struct bundle *b = batch->ended[i];

		if ((b->damaged || b->has_bad_event) && merge->damaged++ == 0)
			merge->first_damaged = b->entry->packet_offset;
		bundle_release(b);
		free(b);
	}
	free(batch->ended);
	arena_release(&batch->text);
	batch->ended = NULL;
	batch->count = batch->ended_count = batch->ended_capacity = batch->ended_bytes = 0;
}

void
merge_release(struct merge *merge, struct batch *empty)
{
	for (size_t i = 0; i < merge->cursors.count; i++) {
		struct order_key *key = merge->cursors.entries[i].item;

		if (!sorted_of(key))
			close_cursor(merge, ((struct cursor *)key)->event.bundle, empty);
	}
	merge_empty(merge, empty);
	for (size_t id = 0; id < merge->bundles->cpu_ids.count; id++)
		buffer_release(&merge->cpus[id].comm);
	free(merge->cpus);
	free(merge->cursors.entries);
	free(merge->waiting.entries);
}
