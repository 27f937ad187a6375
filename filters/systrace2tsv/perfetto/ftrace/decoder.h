/* Converts an ftrace event to an event of the model. Each thread needs a decoder of its own. */
#ifndef DECODER_H
#define DECODER_H

#include "model/trace.h"
#include "perfetto/ftrace/cursor.h"
#include "perfetto/ftrace/driver.h"
#include "perfetto/ftrace/payload.h"

/* Set the first two and states.version, zero the rest, and call decoder_choose_kinds(). */
struct decoder {
	const struct kinds *kinds;
	const struct sequences *sequences;
	struct states states;

	struct kind_set wanted;                         /* the kinds that the table needs */
	struct chosen_fields *chosen[LISTED_KINDS + 1]; /* by kind: the fields that it reads */
	struct driver_keys *drivers;                    /* by kind, for those with markers */
	bool prints_payloads;
	struct buffer text;
	uint64_t mistyped; /* scheduler events whose fields have unexpected types */
};

void decoder_choose_kinds(struct decoder *decoder, const struct request *request);

/*
 * The caller has set the time, and for a compact switch sched.prev. This fills in the rest. The
 * event's text is in the bundle or in the arena.
 */
void decoder_event(struct decoder *decoder, const struct raw_event *raw, struct event *e,
                   struct arena *arena);

void decoder_release(struct decoder *decoder);

/*
 * Sets the kind of a non-compact event and the tasks that it names, but not prev_state. Names are
 * borrowed. False if the fields have unexpected types; the kind is then EVENT_OTHER.
 */
bool decode_tasks(const struct raw_event *raw, const struct event_fields *fields, struct event *e);

enum {
	PRINT_TEXT = 2,   /* a field of KIND_PRINT */
	NEWTASK_FLAGS = 3 /* a field of KIND_TASK_NEWTASK */
};

#endif
