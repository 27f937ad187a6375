/*
 * The reply to "status internal". T is a thread, and I a frame, 0 outermost; I may skip numbers.
 *
 *	instrumentation: on
 *	events: Ir Dr
 *	events-T: 131195 40
 *	function-T-I: main
 *	calls-T-I: 1
 *	events-T-I: 683
 */
#include "status.h"

#include "base/integer.h"
#include "input/stream.h"

enum {
	EVENT_LIMIT = 256
};

static const char *const figure_keys[FIGURE_COUNT] = {
	"distinct-functions", "executed-calls", "distinct-contexts",
	"distinct-bbs",       "executed-bbs",   "distinct-calls",
};

uint64_t
counter_at(struct counters counters, size_t index)
{
	struct span word = span_word(&counters.text);
	uint64_t value = 0;

	for (; index > 0 && word.n; index--)
		word = span_word(&counters.text);
	return parse_decimal(word, &value) ? value : 0;
}

static bool
set_counters(struct counters *counters, struct span value)
{
	uint64_t number;

	*counters = (struct counters) { true, value };
	for (struct span word; (word = span_word(&value)).n;)
		if (!parse_decimal(word, &number))
			return false;
	return true;
}

static struct thread *
thread_of(struct status *s, uint64_t id)
{
	size_t known = s->thread_ids.count, index = idmap_add(&s->thread_ids, id);

	GROW(s->threads, s->thread_capacity, index + 1);
	if (index == known)
		s->threads[index] = (struct thread) { .id = id, .innermost = NOT_FOUND };
	return &s->threads[index];
}

static bool
add_threads(struct status *s, struct span ids)
{
	uint64_t id;

	for (struct span word; (word = span_word(&ids)).n; thread_of(s, id))
		if (!parse_decimal(word, &id))
			return false;
	return true;
}

static bool
set_events(struct status *s, struct span names)
{
	size_t count = 0;

	s->events = names;
	while (span_word(&names).n)
		count++;
	return count <= EVENT_LIMIT;
}

static bool
take_frame_line(struct status *s, struct span kind, struct thread *thread, uint64_t number,
                struct span value)
{
	struct frame *frame;

	if (span_is(kind, "function")) {
		GROW(s->frames, s->frame_capacity, s->frame_count + 1);
		s->frames[s->frame_count] = (struct frame) { .number = number,
			                                     .function = value,
			                                     .caller = thread->innermost };
		thread->innermost = s->frame_count++;
		return true;
	}
	if (thread->innermost == NOT_FOUND)
		return false;
	frame = &s->frames[thread->innermost];
	return frame->number == number &&
	       set_counters(span_is(kind, "calls") ? &frame->calls : &frame->costs, value);
}

/* Takes KIND-T and KIND-T-I. Other keys may come with other versions, and are passed over. */
static bool
take_thread_line(struct status *s, struct span key, struct span value)
{
	struct span kind;
	uint64_t id, number;

	if (!span_cut(&key, '-', &kind) ||
	    !(span_is(kind, "events") || span_is(kind, "function") || span_is(kind, "calls")) ||
	    !take_decimal(&key, &id))
		return true;
	if (key.n == 0 && span_is(kind, "events"))
		return set_counters(&thread_of(s, id)->costs, value);
	return span_take(&key, SPAN("-")) && parse_decimal(key, &number) &&
	       take_frame_line(s, kind, thread_of(s, id), number, value);
}

static bool
take_line(struct status *s, struct span line, bool *has_state)
{
	struct span key;

	span_cut(&line, ':', &key);
	line = span_trim(line);
	if (span_is(key, "instrumentation")) {
		s->instrumented = span_is(line, "on");
		*has_state = true;
		return s->instrumented || span_is(line, "off");
	}
	if (span_is(key, "events"))
		return set_events(s, line);
	if (span_is(key, "threads"))
		return add_threads(s, line);
	for (size_t i = 0; i < FIGURE_COUNT; i++)
		if (span_is(key, figure_keys[i]))
			return set_counters(&s->figures[i], line);
	return take_thread_line(s, key, line);
}

bool
status_parse(struct status *status, struct span reply, struct place at)
{
	bool has_state = false;

	*status = (struct status) { 0 };
	for (struct span rest = reply, line; rest.n;) {
		span_cut(&rest, '\n', &line);
		if (!take_line(status, without_cr(line), &has_state)) {
			diag_error(at, "cannot read %s in its status; ask again", QUOTE(line));
			return false;
		}
	}
	if (has_state && (!status->instrumented || status->thread_ids.count))
		return true;
	diag_error(at, "its reply %s is not a whole status; ask again", QUOTE(reply));
	return false;
}

void
status_release(struct status *status)
{
	idmap_release(&status->thread_ids);
	free(status->threads);
	free(status->frames);
}
