/* Stepping through the events and the compact lists of a bundle. */
#include "perfetto/runs.h"

/* A list is nearly always one packed field, and is then read where it lies. */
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
			GROW(b->names, b->name_capacity, b->name_count + 1);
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
	b->entry = entry;
	b->skipped = b->last_skipped_ns = b->name_count = 0;
	b->damaged = !bundles_load(bundles, entry, &b->bytes);
	b->events = wire_open(buffer_span(&b->bytes), &b->damaged);
	for (size_t i = 0; i < COMPACT_LISTS; i++) {
		b->lists[i] = wire_open(SPAN(""), &b->damaged);
		b->pieces[i].n = 0;
	}
	for (enum run_kind kind = 0; kind < RUNS; kind++)
		b->runs[kind] = (struct run) { b, .kind = kind };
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

/* Takes one number from each of five lists, of which the first has the times and the last names. */
static ALWAYS_INLINE bool
advance_compact(struct run *run, enum compact_list times, enum compact_list tids,
                enum compact_list prios, enum compact_list others, enum compact_list names,
                uint64_t *other)
{
	struct bundle *b = run->bundle;
	uint64_t step = 0, tid = 0, prio = 0, name = 0;
	unsigned count = (unsigned)wire_varint(&b->lists[times], &step) +
	                 wire_varint(&b->lists[tids], &tid) + wire_varint(&b->lists[prios], &prio) +
	                 wire_varint(&b->lists[others], other) +
	                 wire_varint(&b->lists[names], &name);

	if (count < 5 || name >= b->name_count) {
		b->damaged |= count > 0;
		return false;
	}
	run->ns += step;
	run->task = (struct task) { (uint32_t)tid, wire_int32(prio), b->names[name] };
	return true;
}

static inline void
skip(struct run *run)
{
	struct bundle *b = run->bundle;

	b->skipped++;
	b->last_skipped_ns = run->ns > b->last_skipped_ns ? run->ns : b->last_skipped_ns;
}

/* An event is a time, a tid and one message, whose number is its kind. */
static bool
advance_event(struct run *run, const struct kind_set *wanted)
{
	struct wire events = run->bundle->events;
	struct wire_field outer, f;

	while (wire_next(&events, &outer)) {
		struct wire event = wire_inside(&events, &outer);
		uint64_t ns = 0, tid = 0, number = 0;
		struct span fields = SPAN("");
		bool damaged = false;

		if (outer.key != BUNDLE_EVENT)
			continue;
		event.damaged = &damaged;
		while (wire_next(&event, &f)) {
			if (f.key == EVENT_TIME) {
				ns = f.value;
			} else if (f.key == EVENT_TID) {
				tid = f.value;
			} else if ((f.key & 7) == WIRE_BYTES) {
				number = f.key >> 3;
				fields = f.bytes;
			}
		}
		run->ns = ns;
		if (damaged) {
			run->bundle->damaged = true;
		} else if (!kind_set_has(wanted, number)) {
			skip(run);
		} else {
			run->tid = (uint32_t)tid;
			run->number = number;
			run->fields = fields;
			run->bundle->events = events;
			return true;
		}
	}
	run->bundle->events = events;
	return false;
}

bool
run_advance(struct run *run, const struct kind_set *wanted)
{
	if (run->kind == RUN_OF_EVENTS)
		return advance_event(run, wanted);
	if (run->kind == RUN_OF_SWITCHES)
		return advance_compact(run, SWITCH_TIMES, SWITCH_TIDS, SWITCH_PRIOS, SWITCH_STATES,
		                       SWITCH_NAME_INDEXES, &run->state);
	while (advance_compact(run, WAKING_TIMES, WAKING_TIDS, WAKING_PRIOS, WAKING_CPUS,
	                       WAKING_NAME_INDEXES, &run->target_cpu)) {
		if (kind_set_has(wanted, KIND_SCHED_WAKING))
			return true;
		skip(run);
	}
	return false;
}
