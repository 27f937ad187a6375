/* Decodes scheduler events, markers and the fields that the table names. The rest is printed. */
#include "perfetto/ftrace/decoder.h"

#include "ftrace/marker.h"

enum switch_field {
	PREV_COMM = 1,
	PREV_TID,
	PREV_PRIO,
	PREV_STATE,
	NEXT_COMM,
	NEXT_TID,
	NEXT_PRIO
};

enum wakeup_field {
	WOKEN_COMM = 1,
	WOKEN_TID,
	WOKEN_PRIO,
	WOKEN_CPU = 5
};

enum call_field {
	ENTRY_DEPTH = 1,
	ENTRY_FUNCTION = 2,
	EXIT_CALL_TIME = 1,
	EXIT_DEPTH = 2,
	EXIT_FUNCTION = 3,
	EXIT_RETURN_TIME = 5
};

enum other_field {
	SUBJECT_TID = 1, /* in sched_blocked_reason, task_newtask and task_rename */
	REASON_CALLER = 2,
	REASON_IOWAIT = 3,
	NEWTASK_COMM = 2,
	RENAME_COMM = 3,
	GENERIC_NAME = 1
};

enum common_flag {
	IN_HARD_INTERRUPT = 0x08, /* set in an NMI too */
	IN_SOFT_INTERRUPT = 0x10
};

/* The fields of a kind that the table reads. One that the kind lacks is NULL. */
struct chosen_fields {
	const struct event_keys *keys;
	const struct kind_field *numbers[FIELDS_MAX], *text;
};

/* Returns the text or the number that has this key, or NULL. Both may have the empty key. */
static const struct kind_field *
find_field(const struct kind *kind, const char *key, bool is_text)
{
	for (size_t i = 0; key && i < kind->field_count; i++)
		if ((kind->fields[i].type == TYPE_STRING) == is_text &&
		    span_is(kind->fields[i].key, key))
			return &kind->fields[i];
	return NULL;
}

/* Returns NULL if the table does not read this kind. */
static struct chosen_fields *
choose_fields(const struct kind *kind, const struct event_keys *list)
{
	const struct event_keys *keys = find_event_keys(list, kind->name);
	struct chosen_fields *chosen;

	if (!keys)
		return NULL;
	chosen = mem_zeroed(1, sizeof(*chosen));
	chosen->keys = keys;
	chosen->text = find_field(kind, keys->text_key, true);
	for (size_t i = 0; i < FIELDS_MAX; i++)
		chosen->numbers[i] = find_field(kind, keys->fields[i].key, false);
	return chosen;
}

/*
 * Switches show which thread runs and when a thread dies. Only the tables of readings and log lines
 * can do without them.
 */
void
decoder_choose_kinds(struct decoder *decoder, const struct request *request)
{
	unsigned needs = request->needs | (request->events.count ? NEED_EVERY_EVENT : 0U);
	bool markers = needs & (NEED_SLICES | NEED_ASYNC | NEED_COUNTERS | NEED_MARKERS);
	bool *wanted = decoder->wanted.has;

	decoder->drivers = mem_zeroed(LISTED_KINDS, sizeof(*decoder->drivers));
	for (size_t number = 0; number <= LISTED_KINDS; number++) {
		const struct kind *kind = kinds_find(decoder->kinds, number);

		if (kind->is_driver_marker)
			decoder->drivers[number] = driver_find_keys(kind);
		decoder->chosen[number] = choose_fields(kind, request->ops->fields);
		wanted[number] = needs & (NEED_EVERY_EVENT | NEED_PAYLOAD) ||
		                 decoder->chosen[number] ||
		                 (markers && (number == KIND_PRINT || kind->is_driver_marker));
	}
	wanted[KIND_SCHED_SWITCH] |= needs != NEED_READINGS && needs != NEED_LOGS;
	wanted[KIND_TASK_NEWTASK] = true;
	if (needs & NEED_SCHEDULER)
		wanted[KIND_SCHED_WAKING] = wanted[KIND_SCHED_WAKEUP] =
		    wanted[KIND_SCHED_WAKEUP_NEW] = true;
	if (needs & NEED_SLICES)
		wanted[KIND_FUNCGRAPH_ENTRY] = wanted[KIND_FUNCGRAPH_EXIT] = true;
	wanted[KIND_SCHED_BLOCKED_REASON] |= (needs & NEED_REASONS) != 0;
	decoder->prints_payloads = needs & NEED_PAYLOAD;
}

static struct task
task_at(const struct event_fields *fields, uint32_t comm, uint32_t tid, uint32_t prio)
{
	return (struct task) { (uint32_t)field_number(fields, tid),
		               wire_int32(field_number(fields, prio)), field_text(fields, comm) };
}

bool
decode_tasks(const struct raw_event *raw, const struct event_fields *fields, struct event *e)
{
	uint32_t comm = raw->number == KIND_TASK_RENAME ? RENAME_COMM : NEWTASK_COMM;

	switch (raw->number) {
	case KIND_SCHED_SWITCH:
		e->sched.prev = task_at(fields, PREV_COMM, PREV_TID, PREV_PRIO);
		e->sched.next = task_at(fields, NEXT_COMM, NEXT_TID, NEXT_PRIO);
		return as_kind(e, EVENT_SWITCH,
		               fields_have_types(fields,
		                                 FIELD_BIT(PREV_TID) | FIELD_BIT(PREV_PRIO) |
		                                     FIELD_BIT(PREV_STATE) | FIELD_BIT(NEXT_TID) |
		                                     FIELD_BIT(NEXT_PRIO),
		                                 FIELD_BIT(PREV_COMM) | FIELD_BIT(NEXT_COMM)));
	case KIND_SCHED_WAKEUP:
	case KIND_SCHED_WAKING:
	case KIND_SCHED_WAKEUP_NEW:
		e->subject = task_at(fields, WOKEN_COMM, WOKEN_TID, WOKEN_PRIO);
		return as_kind(e, EVENT_WAKEUP,
		               fields_have_types(fields,
		                                 FIELD_BIT(WOKEN_TID) | FIELD_BIT(WOKEN_PRIO),
		                                 FIELD_BIT(WOKEN_COMM)));
	case KIND_TASK_NEWTASK:
	case KIND_TASK_RENAME:
		e->subject = task_at(fields, comm, SUBJECT_TID, 0);
		if (e->subject.tid == 0) /* newer kernels leave the pid out of task_rename */
			e->subject.tid = raw->tid;
		return as_kind(e, raw->number == KIND_TASK_RENAME ? EVENT_NAMING : EVENT_NEW_TASK,
		               fields_have_types(fields, FIELD_BIT(SUBJECT_TID), FIELD_BIT(comm)));
	default:
		e->kind = EVENT_OTHER;
		return true;
	}
}

/* Threads already have their final names, so an event's names are needed only to print it. */
static inline void
drop_comms(const struct decoder *decoder, struct event *e)
{
	if (decoder->prints_payloads)
		return;
	if (e->kind == EVENT_SWITCH)
		e->sched.prev.comm.n = e->sched.next.comm.n = 0;
	else
		e->subject.comm.n = 0;
}

static void
print_payload(struct decoder *decoder, const struct raw_event *raw, const struct kind *kind,
              const struct event_fields *fields, struct event *e, struct arena *arena)
{
	const struct payload_context context = { &decoder->states, decoder->sequences,
		                                 raw->bundle->entry->generation };
	bool damaged = false;

	decoder->text.n = 0;
	if (raw->number == KIND_GENERIC)
		payload_print_generic(&decoder->text, wire_open(raw->fields, &damaged));
	else
		payload_print(&decoder->text, &context, kind, fields,
		              raw->is_compact ? SPAN("") : raw->fields);
	if (damaged)
		raw->bundle->has_bad_event = true;
	e->payload = arena_copy(arena, buffer_span(&decoder->text));
}

static void
set_number(struct event_fields *fields, uint32_t number, uint64_t value)
{
	fields->numbers |= FIELD_BIT(number);
	fields->at[number].value = value;
}

static void
set_task(struct event_fields *fields, uint32_t comm, const struct task *task)
{
	fields->texts |= FIELD_BIT(comm);
	fields->at[comm] = (struct field_value) { task->comm.n, task->comm.p };
	set_number(fields, comm + 1, (uint64_t)task->tid);
	set_number(fields, comm + 2, (uint64_t)task->prio);
}

/* Prints a compact event as the full event would be printed. */
static void
print_compact(struct decoder *decoder, const struct raw_event *raw, const struct kind *kind,
              struct event *e, struct arena *arena)
{
	struct event_fields fields;

	fields.numbers = fields.texts = 0;
	fields.has_higher = false;
	if (e->kind == EVENT_SWITCH) {
		set_task(&fields, PREV_COMM, &e->sched.prev);
		set_number(&fields, PREV_STATE, raw->other);
		set_task(&fields, NEXT_COMM, &e->sched.next);
	} else {
		set_task(&fields, WOKEN_COMM, &e->subject);
		set_number(&fields, WOKEN_CPU, raw->other);
	}
	print_payload(decoder, raw, kind, &fields, e, arena);
}

static inline void
decode_compact(struct decoder *decoder, const struct raw_event *raw, struct event *e,
               struct arena *arena)
{
	const struct kind *kind = &decoder->kinds->listed[raw->number];

	e->name = kind->name;
	if (raw->number == KIND_SCHED_SWITCH) {
		e->kind = EVENT_SWITCH;
		e->sched.next = raw->task;
		e->sched.prev_state = states_letters(&decoder->states, raw->other);
	} else {
		e->kind = EVENT_WAKEUP;
		e->subject = raw->task;
	}
	drop_comms(decoder, e);
	if (decoder->prints_payloads)
		print_compact(decoder, raw, kind, e, arena);
}

/* A driver may put any number in the pid, so that does not name the thread's process. */
static void
decode_driver_marker(struct decoder *decoder, const struct raw_event *raw,
                     const struct event_fields *fields, struct event *e, struct arena *arena)
{
	decoder->text.n = 0;
	if (!driver_print_marker(&decoder->text, &decoder->drivers[raw->number], fields))
		return;
	marker_parse(arena_copy(arena, buffer_span(&decoder->text)), e);
	e->mark.names_process = false;
}

static void
decode_reason(const struct decoder *decoder, const struct raw_event *raw,
              const struct event_fields *fields, struct event *e)
{
	e->reason.tid = (uint32_t)field_number(fields, SUBJECT_TID);
	e->reason.iowait = (uint32_t)field_number(fields, REASON_IOWAIT);
	e->reason.caller = sequences_symbol(decoder->sequences, raw->bundle->entry->generation,
	                                    field_number(fields, REASON_CALLER));
	as_kind(e, EVENT_BLOCKED_REASON,
	        fields_have_types(fields,
	                          FIELD_BIT(SUBJECT_TID) | FIELD_BIT(REASON_CALLER) |
	                              FIELD_BIT(REASON_IOWAIT),
	                          0));
}

/* A function with no symbol is named by its number. */
static void
decode_call(const struct decoder *decoder, const struct raw_event *raw,
            const struct event_fields *fields, struct event *e, struct arena *arena)
{
	const uint64_t times = FIELD_BIT(EXIT_CALL_TIME) | FIELD_BIT(EXIT_RETURN_TIME);
	bool ends = raw->number == KIND_FUNCGRAPH_EXIT;
	uint64_t function = field_number(fields, ends ? EXIT_FUNCTION : ENTRY_FUNCTION);
	int32_t depth = wire_int32(field_number(fields, ends ? EXIT_DEPTH : ENTRY_DEPTH));
	uint64_t ns = field_number(fields, EXIT_RETURN_TIME) - field_number(fields, EXIT_CALL_TIME);
	struct span name =
	    sequences_symbol(decoder->sequences, raw->bundle->entry->generation, function);
	char digits[DIGITS_MAX];

	if (fields->texts)
		return;
	if (name.n == 0)
		name = arena_copy(arena, span_between(digits, put_hex(digits, function)));
	call_make(e, ends ? EVENT_END : EVENT_BEGIN, name, call_level(depth),
	          ends && (fields->numbers & times) == times && ns < TIME_LIMIT ? (int64_t)ns
	                                                                        : NO_TIME);
	e->mark.cookie = call_cookie(e->tid, &e->cpu);
}

static void
decode_scheduling(struct decoder *decoder, const struct raw_event *raw,
                  const struct event_fields *fields, struct event *e)
{
	decoder->mistyped += !decode_tasks(raw, fields, e);
	if (e->kind == EVENT_SWITCH)
		e->sched.prev_state =
		    states_letters(&decoder->states, field_number(fields, PREV_STATE));
	drop_comms(decoder, e);
}

/* Puts the fields that the table asks for in the event. */
static void
decode_fields(const struct chosen_fields *chosen, const struct event_fields *fields,
              struct event *e)
{
	e->kind = EVENT_FIELDS;
	e->fields = (struct field_values) { .keys = chosen->keys };
	if (chosen->text)
		e->fields.text = without_line_end(field_text(fields, chosen->text->number));
	for (size_t i = 0; i < FIELDS_MAX; i++) {
		const struct kind_field *field = chosen->numbers[i];
		uint64_t value;

		if (!field)
			continue;
		value = field_number(fields, field->number);
		e->fields.has[i] = fields->numbers & FIELD_BIT(field->number);
		e->fields.value[i] = field->type == TYPE_INT32    ? wire_int32(value)
		                     : field->type == TYPE_UINT32 ? (uint32_t)value
		                                                  : (int64_t)value;
	}
}

static struct span
name_of(struct decoder *decoder, const struct raw_event *raw, const struct event_fields *fields,
        struct arena *arena)
{
	if (raw->number == KIND_GENERIC && field_text(fields, GENERIC_NAME).n)
		return field_text(fields, GENERIC_NAME);
	buffer_set(&decoder->text, SPAN("event_"));
	buffer_add_unsigned(&decoder->text, raw->number);
	return arena_copy(arena, buffer_span(&decoder->text));
}

static inline void
decode_whole(struct decoder *decoder, const struct raw_event *raw, struct event *e,
             struct arena *arena)
{
	const struct kind *kind = kinds_find(decoder->kinds, raw->number);
	struct event_fields fields;

	e->kind = EVENT_OTHER;
	if (!fields_read(&fields, raw->fields))
		raw->bundle->has_bad_event = true;
	else if (raw->number == KIND_PRINT && fields_have_types(&fields, 0, FIELD_BIT(PRINT_TEXT)))
		marker_parse(without_line_end(field_text(&fields, PRINT_TEXT)), e);
	else if (kind->is_driver_marker)
		decode_driver_marker(decoder, raw, &fields, e, arena);
	else if (raw->number == KIND_SCHED_BLOCKED_REASON)
		decode_reason(decoder, raw, &fields, e);
	else if (raw->number == KIND_FUNCGRAPH_ENTRY || raw->number == KIND_FUNCGRAPH_EXIT)
		decode_call(decoder, raw, &fields, e, arena);
	else
		decode_scheduling(decoder, raw, &fields, e);
	if (e->kind == EVENT_OTHER && raw->number < LISTED_KINDS && decoder->chosen[raw->number])
		decode_fields(decoder->chosen[raw->number], &fields, e);
	e->name = kind->name.n && raw->number != KIND_GENERIC
	              ? kind->name
	              : name_of(decoder, raw, &fields, arena);
	if (decoder->prints_payloads)
		print_payload(decoder, raw, kind, &fields, e, arena);
}

void
decoder_event(struct decoder *decoder, const struct raw_event *raw, struct event *e,
              struct arena *arena)
{
	e->cpu = raw->bundle->entry->cpu;
	e->tid = raw->tid;
	e->pid = NO_PID;
	e->line = 0;
	e->task = SPAN("");
	e->flags = SPAN("");
	e->payload = SPAN("");
	e->args = SPAN("");
	e->is_dummy = false;
	e->in_interrupt = raw->flags & (IN_HARD_INTERRUPT | IN_SOFT_INTERRUPT);
	e->role = ROLE_LISTED;
	if (raw->is_compact)
		decode_compact(decoder, raw, e, arena);
	else
		decode_whole(decoder, raw, e, arena);
}

void
decoder_release(struct decoder *decoder)
{
	for (size_t number = 0; number <= LISTED_KINDS; number++)
		free(decoder->chosen[number]);
	free(decoder->drivers);
	buffer_release(&decoder->text);
}
