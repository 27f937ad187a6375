/* An object either names a thread or a process, or goes on the timeline, or is skipped. */
#include "chrome/read.h"

#include <stdio.h>

#define SAMPLES "stack samples"
#define SAMPLE_READER "stacks2tsv"
#define TIME_RULE "is no number of microseconds within 146 years of 0"

enum {
	NAMED_KINDS = 20 /* of unread data, in the warning */
};

void
chrome_init(struct chrome *c, struct trace *trace)
{
	*c = (struct chrome) { trace, .parser.with_args = needs(trace, NEED_ARGS | NEED_COUNTERS) };
	timeline_init(&c->timeline, trace);
}

/* Ids may be any text, and a tid may recur in other processes, so each gets a label. */
static struct span
label_key(struct chrome *c, struct span pid, const struct span *tid)
{
	const uint32_t head[] = { c->recording, tid ? (uint32_t)pid.n : UINT32_MAX };

	buffer_set(&c->key, KEY_OF(head));
	buffer_add(&c->key, pid);
	buffer_add(&c->key, tid ? *tid : SPAN(""));
	return buffer_span(&c->key);
}

static int64_t
find_label(struct chrome *c, struct span pid, const struct span *tid)
{
	return threads_label(&c->trace->threads, label_key(c, pid, tid), tid ? *tid : pid);
}

static struct thread *
find_thread(struct chrome *c, const struct chrome_event *e)
{
	struct threads *threads = &c->trace->threads;

	if (c->thread && is_same_name(c->thread->label, e->tid) &&
	    is_same_name(c->thread->process->main->label, e->pid))
		return c->thread;
	c->thread = threads_get(threads, find_label(c, e->pid, &e->tid));
	if (!c->thread->process)
		threads_learn_process(threads, c->thread, find_label(c, e->pid, NULL),
		                      FROM_WHOLE_TRACE);
	return c->thread;
}

/* No row is written before the input ends, so every row has the last name that was given. */
static void
learn_name(struct chrome *c, const struct chrome_event *e)
{
	struct threads *threads = &c->trace->threads;

	if (span_is(e->name, "thread_name"))
		threads_learn_name(threads, find_thread(c, e), e->args_name, FROM_WHOLE_TRACE);
	else if (span_is(e->name, "process_name"))
		threads_name_process(threads, find_thread(c, e)->pid, e->args_name);
}

/* Returns what is wrong with the values of the event, or NULL. */
static const char *
add_timed(struct chrome *c, const struct chrome_event *e)
{
	if (e->ts_ns == BAD_TIME)
		return "an event is left out, for its ts " TIME_RULE;
	if (e->phase == 'X' &&
	    (e->dur_ns == BAD_TIME || (e->dur_ns > 0 && e->ts_ns + e->dur_ns >= TIME_LIMIT)))
		return "an event is left out, for its dur, or its end, " TIME_RULE;
	timeline_add(&c->timeline, e, find_thread(c, e));
	if (e->args_are_cut && timeline_needs_args(&c->timeline, e->phase))
		return "an event's args are cut off at the limit of 64 MiB";
	return NULL;
}

/* An event of phase P is one sample, but for those that hold the parts of DevTools' profile. */
static inline bool
is_sample_event(const struct chrome_event *e)
{
	return e->phase == 'P' && !span_starts(e->name, SPAN("Profile"));
}

void
chrome_note_fault(struct chrome *c, struct place at, const char *text)
{
	if (c->faults++ > 0)
		return;
	c->first_fault = at;
	snprintf(c->first_fault_text.text, sizeof(c->first_fault_text.text), "%s", text);
}

void
chrome_take_event(struct chrome *c, const struct chrome_event *e, struct place at)
{
	const char *fault;

	c->has_phases |= e->phase != 0;
	if (!e->has_keys || e->phase == 'c')
		return;
	if (e->samples)
		trace_note_unread(c->trace, SAMPLES, e->samples, SAMPLE_READER);
	else if (is_sample_event(e))
		trace_note_unread(c->trace, "sample events", 1, NULL);
	if (e->phase == 'M')
		learn_name(c, e);
	else if (!e->phase || e->ts_ns == NO_TIME)
		chrome_skip_event(c, at.line);
	else if ((fault = add_timed(c, e)))
		chrome_note_fault(c, at, fault);
}

void
chrome_skip_event(struct chrome *c, uint64_t line)
{
	if (c->skipped++ == 0)
		c->first_skipped_line = line;
}

static bool
finds_events(struct json *j)
{
	struct span key;

	for (json_enter(j); json_member(j, &key);) {
		if (span_is(key, "traceEvents") && json_peek(j) == '[')
			return true;
		if (json_peek(j) != '{')
			json_skip(j);
		else if (finds_events(j))
			return true;
	}
	return false;
}

/* Returns what the value of such a key is called, if it is always recorded data. */
static const char *
unread_kind(struct span key)
{
	return span_is(key, "sf") || span_is(key, "stack") ? "stacks of events"
	       : span_is(key, "powerTraceAsString")        ? "power traces"
	                                                   : NULL;
}

bool
chrome_ignores_member(struct json *j, struct span key)
{
	return !unread_kind(key) && json_peek(j) != '[';
}

/* Other scalars and objects describe the recording. An array is data, but for PyTorch's devices. */
bool
chrome_skip_member(struct chrome *c, struct json *j, struct span key)
{
	const char *kind = unread_kind(key);
	uint64_t count;

	if (kind || span_ends(key, SPAN("Properties"))) {
		json_skip(j);
		trace_note_unread(c->trace, kind, kind != NULL, NULL);
		return false;
	}
	buffer_set(&c->key, key);
	if (json_peek(j) == '{' && !c->has_phases)
		return finds_events(j);
	if ((count = chrome_count_elements(j)) == 0)
		return false;
	if (span_is(buffer_span(&c->key), "samples")) {
		c->has_samples = true;
		trace_note_unread(c->trace, SAMPLES, count, SAMPLE_READER);
		return false;
	}
	if (c->trace->unread_kinds.count < NAMED_KINDS) {
		struct quoted name = diag_quote(buffer_span(&c->key));

		c->key.n = 0;
		buffer_printf(&c->key, "elements of %s", name.text);
		kind = buffer_string(&c->key);
	} else {
		kind = "elements of other arrays";
	}
	trace_note_unread(c->trace, kind, count, NULL);
	return false;
}

/* uftrace names a thread by an event that has no tid, and the thread's id as its pid. */
static void
borrow_names(struct chrome *c)
{
	struct threads *threads = &c->trace->threads;

	for (size_t i = c->first_thread; i < threads->count; i++) {
		struct thread *thread = threads->all[i], *named;

		if (thread->name.n || thread->label.n == 0 || !thread->process)
			continue;
		named = threads_find_label(threads, label_key(c, thread->label, &SPAN("")));
		if (named)
			threads_learn_name(threads, thread, named->name, FROM_WHOLE_TRACE);
	}
	c->first_thread = threads->count;
}

void
chrome_restart(struct chrome *c)
{
	borrow_names(c);
	c->recording++;
	c->thread = NULL;
}

void
chrome_finish(struct chrome *c)
{
	struct trace *trace = c->trace;

	if (trace->events && c->timeline.events)
		diag_warn(IN_FILE(trace->name),
		          "has both ftrace text and JSON events, whose clocks may differ; "
		          "each keeps its own times and threads");
	if (c->skipped && trace->found)
		diag_warn((struct place) { trace->name, c->first_skipped_line },
		          "skipped %" PRIu64 " JSON event%s with no ph or no ts, starting here",
		          c->skipped, plural(c->skipped));
	borrow_names(c);
	chrome_parser_release(&c->parser);
	buffer_release(&c->key);
	timeline_finish(&c->timeline);
}
