/* Steps through the events and the compact lists of a bundle. */
#include "perfetto/ftrace/cursor.h"

enum {
	USUAL_NAMES = 64 /* in the table of one bundle */
};

/* A list is nearly always one packed field, and is then read in place. */
static void
add_to_list(struct bundle *b, size_t list, struct span piece)
{
	struct wire *known = &b->lists[list];
	struct buffer *joined = &b->pieces[list];

	if (known->p == known->end) {
		*known = wire_open(piece, &b->damaged);
		return;
	}
	if (joined->n == 0)
		buffer_add(joined, span_between(known->p, known->end));
	buffer_add(joined, piece);
	*known = wire_open(buffer_span(joined), &b->damaged);
}

static void
open_lists(struct bundle *b, struct wire compact)
{
	for (struct wire_field f; wire_next(&compact, &f);) {
		uint64_t list = f.key >> 3;

		if (f.key == BYTES(COMPACT_NAMES)) {
			if (b->name_count == b->name_capacity)
				b->names =
				    mem_reserve(b->names, &b->name_capacity,
				                b->name_count + USUAL_NAMES, sizeof(*b->names));
			b->names[b->name_count++] = f.bytes;
		} else if (list < COMPACT_LISTS &&
		           (f.key == BYTES(list) || f.key == VARINT(list))) {
			add_to_list(b, (size_t)list, f.bytes);
		}
	}
}

void
bundle_open(struct bundle *b, const struct bundles *bundles, const struct bundle_entry *entry)
{
	*b = (struct bundle) { .entry = entry };
	b->damaged = !bundles_load(bundles, entry, &b->bytes);
	b->events = wire_open(buffer_span(&b->bytes), &b->damaged);
	for (enum cursor_kind kind = 0; kind < CURSORS; kind++)
		b->cursors[kind] = (struct cursor) {
			.key.place = entry->place * PLACES_PER_PACKET + 1 + kind,
			.kind = kind,
			.event = { b,
			           kind == CURSOR_SWITCHES ? KIND_SCHED_SWITCH : KIND_SCHED_WAKING,
			           .is_compact = kind != CURSOR_EVENTS },
		};
	if (!b->damaged)
		open_lists(b, wire_open((struct span) { b->bytes.p + entry->compact_start,
		                                        entry->compact_size },
		                        &b->damaged));
}

void
bundle_release(struct bundle *b)
{
	buffer_release(&b->bytes);
	for (size_t i = 0; i < COMPACT_LISTS; i++)
		buffer_release(&b->pieces[i]);
	free(b->names);
}

static bool
has_more(const struct bundle *b, enum compact_list list)
{
	return b->lists[list].p != b->lists[list].end;
}

/* Reads one compact event, which has one number in each of five lists. */
static ALWAYS_INLINE bool
advance_compact(struct cursor *cursor, enum compact_list times, enum compact_list tids,
                enum compact_list prios, enum compact_list others, enum compact_list names)
{
	struct bundle *b = cursor->event.bundle;
	uint64_t step, tid, prio, name;

	if (!wire_varint(&b->lists[times], &step)) {
		b->damaged |= has_more(b, tids) || has_more(b, prios) || has_more(b, others) ||
		              has_more(b, names);
		return false;
	}
	if (!wire_varint(&b->lists[tids], &tid) || !wire_varint(&b->lists[prios], &prio) ||
	    !wire_varint(&b->lists[others], &cursor->event.other) ||
	    !wire_varint(&b->lists[names], &name) || name >= b->name_count) {
		b->damaged = true;
		return false;
	}
	cursor->ns += step;
	cursor->event.task = (struct task) { (uint32_t)tid, wire_int32(prio), b->names[name] };
	return true;
}

static inline void
skip(struct cursor *cursor)
{
	struct bundle *b = cursor->event.bundle;

	b->skipped++;
	b->last_skipped_ns = cursor->ns > b->last_skipped_ns ? cursor->ns : b->last_skipped_ns;
}

/* An event has a time, a tid and one inner message, whose field number is the event's kind. */
__attribute__((noinline)) static bool
read_event(struct span bytes, struct cursor *cursor)
{
	bool damaged = false;
	struct wire event = wire_open(bytes, &damaged);

	cursor->ns = cursor->event.number = cursor->event.tid = cursor->event.flags = 0;
	cursor->event.fields = SPAN("");
	for (struct wire_field f; wire_next(&event, &f);) {
		if (f.key == EVENT_TIME) {
			cursor->ns = f.value;
		} else if (f.key == EVENT_TID) {
			cursor->event.tid = (uint32_t)f.value;
		} else if (f.key == EVENT_FLAGS) {
			cursor->event.flags = (uint8_t)f.value;
		} else if ((f.key & 7) == WIRE_BYTES) {
			cursor->event.number = f.key >> 3;
			cursor->event.fields = f.bytes;
		}
	}
	return !damaged;
}

/*
 * Returns the kind of an event whose fields are in the recorder's usual order, or else 0. Most
 * events are skipped after this test alone. It reads up to 17 bytes ahead.
 */
static ALWAYS_INLINE uint32_t
find_usual_kind(struct span event, const char **tid, const char **size)
{
	uint64_t time_ends = ~load_le64(event.p + 1) & EVERY_BYTE(0x80), after;
	uint32_t tid_ends, key;
	unsigned tid_bits;

	if (event.p[0] != EVENT_TIME || time_ends == 0)
		return 0;
	*tid = event.p + 3 + (unsigned)__builtin_ctzll(time_ends) / 8;
	after = load_le64(*tid);
	tid_ends = ~(uint32_t)after & 0x80808080;
	if ((*tid)[-1] != EVENT_TID || tid_ends == 0)
		return 0;
	tid_bits = (unsigned)__builtin_ctz(tid_ends) + 1;
	key = (uint16_t)(after >> tid_bits);
	*size = *tid + tid_bits / 8 + 1 + (key >> 7 & 1);
	key = key & 0x80 ? (key & 0x7f) | key >> 8 << 7 : key & 0x7f;
	return (key & 0x4007) != WIRE_BYTES || *size >= event.p + event.n ? 0 : key >> 3;
}

/* Decodes such an event. False if it is long, or its size is wrong, or other fields follow. */
static ALWAYS_INLINE bool
read_usual_event(struct span event, const char *tid, const char *size, struct cursor *cursor)
{
	const char *time = event.p + 1;
	uint64_t value;
	size_t length;

	if (!wire_short_size(&size, &length) || size + length != event.p + event.n)
		return false;
	wire_short_varint(&time, &cursor->ns);
	wire_short_varint(&tid, &value);
	cursor->event.tid = (uint32_t)value;
	cursor->event.flags = 0;
	cursor->event.fields = (struct span) { size, length };
	return true;
}

/* Takes the next event from the bundle's fields. Its address is NULL after the last. */
__attribute__((noinline)) static struct span
take_any_event(struct bundle *b)
{
	for (struct wire_field f; wire_next(&b->events, &f);)
		if (f.key == BUNDLE_EVENT)
			return f.bytes;
	return (struct span) { 0 };
}

bool
cursor_next_event(struct cursor *cursor, const struct kind_set *wanted)
{
	struct bundle *b = cursor->event.bundle;

	for (;;) {
		const char *tid = NULL, *size = NULL;
		struct span event;
		uint32_t kind;

		if (!wire_take_short(&b->events, BUNDLE_EVENT, &event))
			event = take_any_event(b);
		if (!event.p)
			return false;
		cursor->event.number = kind = find_usual_kind(event, &tid, &size);
		if (kind && !kind_set_has(wanted, kind)) {
			b->skipped++;
			b->last_skipped = event;
		} else if (!(kind && read_usual_event(event, tid, size, cursor)) &&
		           !read_event(event, cursor)) {
			b->damaged = true;
		} else if (kind_set_has(wanted, cursor->event.number)) {
			return true;
		} else {
			skip(cursor);
		}
	}
}

uint64_t
bundle_last_skipped_ns(const struct bundle *b)
{
	bool damaged = false;
	uint64_t ns = wire_find(wire_open(b->last_skipped, &damaged), EVENT_TIME).value;

	return ns > b->last_skipped_ns ? ns : b->last_skipped_ns;
}

bool
cursor_next_switch(struct cursor *cursor, const struct kind_set *wanted)
{
	while (advance_compact(cursor, SWITCH_TIMES, SWITCH_TIDS, SWITCH_PRIOS, SWITCH_STATES,
	                       SWITCH_NAME_INDEXES)) {
		if (wanted->has[KIND_SCHED_SWITCH])
			return true;
		skip(cursor);
	}
	return false;
}

bool
cursor_next_waking(struct cursor *cursor, const struct kind_set *wanted)
{
	while (advance_compact(cursor, WAKING_TIMES, WAKING_TIDS, WAKING_PRIOS, WAKING_CPUS,
	                       WAKING_NAME_INDEXES)) {
		uint64_t flags = 0;

		wire_varint(&cursor->event.bundle->lists[WAKING_FLAGS], &flags);
		cursor->event.flags = (uint8_t)flags;
		if (wanted->has[KIND_SCHED_WAKING])
			return true;
		skip(cursor);
	}
	return false;
}
