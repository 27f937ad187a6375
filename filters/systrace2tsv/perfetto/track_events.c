/* Reading TrackEvent, and the LegacyEvent in which it carries what Chrome's JSON had. */
#include "perfetto/track_events.h"

#include "base/integer.h"

enum event_key {
	TIME_STEP_US = VARINT(1),
	CPU_STEP_US = VARINT(2),
	CATEGORY_IID = VARINT(3),
	CATEGORY_IIDS = BYTES(3),
	ANNOTATION = BYTES(4),
	LEGACY = BYTES(6),
	TYPE = VARINT(9),
	NAME_IID = VARINT(10),
	TRACK = VARINT(11),
	EXTRA_VALUE = VARINT(12),
	EXTRA_VALUES = BYTES(12),
	TIME_US = VARINT(16),
	CPU_US = VARINT(17),
	CATEGORY = BYTES(22),
	NAME = BYTES(23),
	VALUE = VARINT(30),
	EXTRA_TRACK = VARINT(31),
	EXTRA_TRACKS = BYTES(31),
	REAL_VALUE = FIXED64(44)
};

enum legacy_key {
	LEGACY_NAME_IID = VARINT(1),
	PHASE = VARINT(2),
	DURATION_US = VARINT(3),
	CPU_DURATION_US = VARINT(4),
	UNSCOPED_ID = VARINT(6),
	ID_SCOPE = BYTES(7),
	LOCAL_ID = VARINT(10),
	GLOBAL_ID = VARINT(11),
	PID_OVERRIDE = VARINT(18),
	TID_OVERRIDE = VARINT(19)
};

/* The fields of an event that do not repeat. One that is absent has no key. */
struct fields {
	struct wire_field type, track, value, time_us, cpu_us;
	struct wire_field legacy, phase, duration_us, cpu_duration_us, id, pid, tid;
	struct span name, id_scope;
};

/* What waits in the order, with the texts below. */
struct record {
	uint64_t track; /* 0: the thread or process below, or the one global track */
	int64_t pid, tid;
	int64_t cpu_clock_ns;
	enum event_kind kind;
	bool has_id, id_is_local;
};

enum record_text {
	TEXT_NAME,
	TEXT_CATEGORY,
	TEXT_ARGS,
	TEXT_NUMBER, /* a counter's value, or a legacy id */
	TEXT_SCOPE,
	TEXTS
};

void
track_events_init(struct track_events *events, struct trace *trace, const struct clocks *clocks,
                  const struct descriptors *descriptors, struct names *names)
{
	*events = (struct track_events) { trace, clocks, descriptors, names,
		                          .order = { sizeof(struct record), .text_count = TEXTS } };
}

static void
add_category(struct track_events *events, struct span category)
{
	if (events->categories.n >= EVENT_TEXT_LIMIT) {
		events->annotations.beyond_limit = true;
		return;
	}
	if (events->categories.n)
		buffer_add_char(&events->categories, ',');
	buffer_add(&events->categories, category);
}

static void
read_legacy(struct fields *fields, struct wire legacy, const struct sequence *sequence)
{
	for (struct wire_field f; wire_next(&legacy, &f);) {
		if (f.key == LEGACY_NAME_IID && fields->name.n == 0)
			fields->name = sequence_text(sequence, INTERNED_NAME, f.value);
		else if (f.key == PHASE)
			fields->phase = f;
		else if (f.key == DURATION_US)
			fields->duration_us = f;
		else if (f.key == CPU_DURATION_US)
			fields->cpu_duration_us = f;
		else if (f.key == UNSCOPED_ID || f.key == LOCAL_ID || f.key == GLOBAL_ID)
			fields->id = f;
		else if (f.key == ID_SCOPE)
			fields->id_scope = f.bytes;
		else if (f.key == PID_OVERRIDE)
			fields->pid = f;
		else if (f.key == TID_OVERRIDE)
			fields->tid = f;
	}
}

static void
read_fields(struct track_events *events, struct wire event, const struct sequence *sequence,
            struct fields *fields)
{
	events->categories.n = events->counter_uuids.n = events->counter_values.n = 0;
	events->annotations.args.n = events->scope.n = events->number.n = 0;
	for (struct wire_field f; wire_next(&event, &f);) {
		struct wire inner = wire_inside(&event, &f);

		switch (f.key) {
		case TYPE:
			fields->type = f;
			break;
		case TRACK:
			fields->track = f;
			break;
		case NAME_IID:
			fields->name = sequence_text(sequence, INTERNED_NAME, f.value);
			break;
		case NAME:
			fields->name = f.bytes;
			break;
		case CATEGORY_IID:
		case CATEGORY_IIDS:
			for (uint64_t iid; wire_varint(&inner, &iid);)
				add_category(events,
				             sequence_text(sequence, INTERNED_CATEGORY, iid));
			break;
		case CATEGORY:
			add_category(events, f.bytes);
			break;
		case ANNOTATION:
			if (needs(events->trace, NEED_ARGS))
				annotations_add(&events->annotations, sequence, inner);
			break;
		case VALUE:
		case REAL_VALUE:
			fields->value = f;
			break;
		case EXTRA_VALUE:
		case EXTRA_VALUES:
			buffer_add(&events->counter_values, f.bytes);
			break;
		case EXTRA_TRACK:
		case EXTRA_TRACKS:
			buffer_add(&events->counter_uuids, f.bytes);
			break;
		case TIME_STEP_US:
		case TIME_US:
			fields->time_us = f;
			break;
		case CPU_STEP_US:
		case CPU_US:
			fields->cpu_us = f;
			break;
		case LEGACY:
			fields->legacy = f;
			break;
		default:
			break;
		}
	}
	read_legacy(fields, wire_inside(&event, &fields->legacy), sequence);
}

static int64_t
whole_value(const struct descriptor *counter, struct sequence *sequence, uint64_t uuid,
            uint64_t value)
{
	value *= counter->multiplier;
	return (int64_t)(counter->is_incremental ? sequence_total(sequence, uuid)->whole += value
	                                         : value);
}

/* False if the track is not known to be a counter. */
static bool
read_value(struct track_events *events, const struct wire_field *value, struct sequence *sequence,
           uint64_t uuid)
{
	const struct descriptor *counter = descriptors_find(events->descriptors, uuid);
	double real;

	if (!counter || !counter->is_counter)
		return false;
	if (value->key != REAL_VALUE) {
		buffer_add_signed(&events->number,
		                  whole_value(counter, sequence, uuid, value->value));
		return true;
	}
	real = wire_double(value) * (double)(int64_t)counter->multiplier;
	append_double(&events->number, counter->is_incremental
	                                   ? sequence_total(sequence, uuid)->real += real
	                                   : real);
	return true;
}

/* Every event moves the incremental ones among its extra counters, of which one is its CPU clock.
 */
static int64_t
read_cpu_clock(struct track_events *events, const struct fields *fields, struct sequence *sequence,
               bool *damaged)
{
	struct wire values = wire_open(buffer_span(&events->counter_values), damaged);
	struct wire uuids =
	    wire_open(buffer_span(events->counter_uuids.n ? &events->counter_uuids
	                                                  : &sequence->default_counters),
	              damaged);
	int64_t cpu_ns = NO_TIME;

	if (fields->cpu_us.key == CPU_STEP_US)
		cpu_ns = (int64_t)((sequence->last_cpu_us += fields->cpu_us.value) * 1000);
	else if (fields->cpu_us.key)
		cpu_ns = (int64_t)(fields->cpu_us.value * 1000);
	for (uint64_t value, uuid; wire_varint(&values, &value) && wire_varint(&uuids, &uuid);) {
		const struct descriptor *counter = descriptors_find(events->descriptors, uuid);
		int64_t total;

		if (!counter || !counter->is_counter)
			continue;
		total = whole_value(counter, sequence, uuid, value);
		cpu_ns = counter->is_cpu_time ? total : cpu_ns;
	}
	return cpu_ns;
}

/* Old writers put the time in the event. False if there is none to be had. */
static bool
read_time(struct track_events *events, const struct fields *fields, struct sequence *sequence,
          int64_t *ts_ns)
{
	uint64_t us = fields->time_us.value;

	if (!fields->time_us.key)
		return *ts_ns != NO_TIME;
	if (fields->time_us.key == TIME_STEP_US)
		us = sequence->last_us += us;
	return clocks_convert(events->clocks, CLOCK_ID_MONOTONIC, us * 1000, ts_ns);
}

/* EVENT_OTHER for flows, steps, objects, states and the like. */
static enum event_kind
kind_of(const struct fields *fields)
{
	static const enum event_kind types[] = { EVENT_OTHER, EVENT_BEGIN, EVENT_END, EVENT_INSTANT,
		                                 EVENT_COUNTER };
	char phase = (char)(fields->phase.value < 128 ? fields->phase.value : 0);

	if (!fields->phase.key)
		return types[fields->type.value < COUNT_OF(types) ? fields->type.value : 0];
	return is_one_of(phase, "BbS")    ? EVENT_BEGIN
	       : is_one_of(phase, "EeF")  ? EVENT_END
	       : is_one_of(phase, "iIRn") ? EVENT_INSTANT
	       : phase == 'X'             ? EVENT_COMPLETE
	                                  : EVENT_OTHER;
}

/* Track 0 is the sequence's thread, unless an event of the newer kind names it. */
static void
find_owner(struct track_events *events, const struct fields *fields,
           const struct sequence *sequence, struct record *r)
{
	r->track = fields->track.key ? fields->track.value : sequence->default_track;
	r->pid = r->tid = NO_PID;
	if (r->track)
		return;
	if (fields->pid.key || fields->tid.key) {
		r->pid = fields->pid.key ? pid_of(fields->pid.value) : sequence->pid;
		if (fields->tid.key)
			r->tid = names_thread(events->names, &events->trace->threads, r->pid,
			                      wire_int32(fields->tid.value));
	} else if (!fields->type.key || !fields->track.key) {
		r->pid = sequence->pid;
		r->tid = sequence->tid;
	}
}

/* A legacy async slice has a track for each id and scope, wherever it was written. */
static void
read_id(struct track_events *events, const struct fields *fields, struct record *r)
{
	uint64_t phase = fields->phase.value;

	r->has_id = phase < 128 && is_one_of((char)phase, "beSFn");
	r->id_is_local = fields->id.key == LOCAL_ID;
	if (!r->has_id)
		return;
	buffer_commit(&events->number,
	              put_hex(buffer_reserve(&events->number, DIGITS_MAX), fields->id.value));
	if ((phase == 'S' || phase == 'F') && fields->id_scope.n == 0) {
		buffer_add(&events->scope, fields->name);
		return;
	}
	buffer_add(&events->scope, buffer_span(&events->categories));
	buffer_add_char(&events->scope, '\0');
	buffer_add(&events->scope, fields->id_scope);
}

/* Open if it has none that makes sense. */
static int64_t
length_of(const struct fields *fields, int64_t ts_ns)
{
	return fields->duration_us.key &&
	               fields->duration_us.value < (uint64_t)(TIME_LIMIT - ts_ns) / 1000
	           ? (int64_t)fields->duration_us.value * 1000
	           : INT64_MAX;
}

void
track_events_add(struct track_events *events, struct wire event, struct sequence *sequence,
                 struct order_key key)
{
	struct fields fields = { 0 };
	struct record r;
	bool timed;

	memset(&r, 0, sizeof(r)); /* its padding too may go to a file */
	read_fields(events, event, sequence, &fields);
	r.cpu_clock_ns = read_cpu_clock(events, &fields, sequence, event.damaged);
	r.kind = kind_of(&fields);
	timed = read_time(events, &fields, sequence, &key.ts_ns);
	if (r.kind == EVENT_OTHER || *event.damaged)
		return;
	find_owner(events, &fields, sequence, &r);
	read_id(events, &fields, &r);
	if (r.kind == EVENT_COUNTER && !read_value(events, &fields.value, sequence, r.track)) {
		events->unknown_counters++;
		return;
	}
	if (!timed) {
		events->untimed++;
		return;
	}
	if (r.kind == EVENT_COMPLETE) {
		key.length_ns = length_of(&fields, key.ts_ns);
		r.cpu_clock_ns = fields.cpu_duration_us.key
		                     ? (int64_t)(fields.cpu_duration_us.value * 1000)
		                     : NO_TIME;
	}
	events->count++;
	order_add(&events->order, key, &r,
	          (const struct span[TEXTS]) { fields.name, buffer_span(&events->categories),
	                                       buffer_span(&events->annotations.args),
	                                       buffer_span(&events->number),
	                                       buffer_span(&events->scope) });
}

static struct span
uuid_text(struct track_events *events, uint64_t uuid)
{
	events->number.n = 0;
	buffer_add_unsigned(&events->number, uuid);
	return buffer_span(&events->number);
}

static void
put_on_track(struct track_events *events, const struct record *r, const struct span *texts,
             struct event *e)
{
	const struct descriptor *track =
	    r->track ? descriptors_find(events->descriptors, r->track) : NULL;
	const struct descriptor *owner = descriptors_owner(events->descriptors, track);
	struct mark *m = &e->mark;

	e->tid = owner ? owner->tid : r->tid;
	m->pid = owner ? owner->pid : r->pid;
	if (r->has_id) {
		m->track_kind = TRACK_NESTED;
		m->track = texts[TEXT_CATEGORY];
		m->cookie = texts[TEXT_NUMBER];
		m->scope = texts[TEXT_SCOPE];
		m->global = !r->id_is_local;
	} else if (e->tid == NO_PID || track != owner || r->kind == EVENT_COUNTER) {
		m->track_kind = TRACK_NESTED;
		m->track = track ? track->name : SPAN("");
		m->cookie = uuid_text(events, r->track);
	} else if (track && track->apart && r->kind != EVENT_INSTANT) {
		m->track_kind = TRACK_BESIDE;
		m->cookie = uuid_text(events, r->track);
	}
}

bool
track_events_next(struct track_events *events, struct order_key *key, struct event *e)
{
	struct span texts[TEXTS];
	struct mark *m = &e->mark;
	struct record r;

	if (!order_next(&events->order, key, &r, texts))
		return false;
	*e = EVENT_AT(key->ts_ns);
	*m = EMPTY_MARK;
	put_on_track(events, &r, texts, e);
	e->role = ROLE_UNLISTED;
	e->kind = r.kind;
	e->args = texts[TEXT_ARGS];
	e->name = m->name = r.kind == EVENT_COUNTER && m->track.n ? m->track : texts[TEXT_NAME];
	m->category = texts[TEXT_CATEGORY];
	m->cpu_clock_ns = r.cpu_clock_ns;
	if (r.kind == EVENT_COUNTER)
		m->value = texts[TEXT_NUMBER];
	if (r.kind == EVENT_COMPLETE && key->length_ns != INT64_MAX)
		m->dur_ns = key->length_ns;
	return true;
}

void
track_events_release(struct track_events *events)
{
	order_release(&events->order);
	annotations_release(&events->annotations);
	buffer_release(&events->categories);
	buffer_release(&events->counter_uuids);
	buffer_release(&events->counter_values);
	buffer_release(&events->scope);
	buffer_release(&events->number);
}
