/*
 * JSON that holds a trace: events, bare or in an array, or an object with such an array, ftrace
 * text, or both. The text is one string of any size, so it is read as a stream of its own.
 *
 *	[{"ph": "X", ...}, {"ph": "X", ...},
 *	{"traceEvents": [...], "systemTraceEvents": "# tracer: nop\n", "androidProcessDump": "..."}
 *
 * Commas between events mean nothing. Every object is read as an event until a key shows that it is
 * a whole trace. After bad syntax, objects are tried in turn until one is either of these.
 */
#include "container/json.h"

#include "chrome/bulk.h"
#include "container/process_dump.h"
#include "format/json_members.h"

enum {
	STRANGERS_MAX = 16 /* objects with no array around them that may come before any event */
};

/* All the JSON of one input. */
struct json_source {
	struct chrome chrome;
	bool has_key[TRACE_KEYS];
	bool has_array; /* or an event, or a whole trace */
	uint64_t loose_values, first_loose_line;
	struct place second_trace;
};

/* The reading of one file, or of one block of a page. */
struct json_reader {
	struct source_context *source;
	struct json_source *js;
	struct json j;
	size_t arrays;        /* the arrays of events that are open */
	size_t outer_arrays;  /* those around the object of a whole trace */
	bool in_trace_events; /* the outermost of `arrays` is the value of traceEvents */
	bool has_begun;       /* an array, an event or a whole trace has been met */
	bool has_ended;       /* the last thing read was the end of an array or a whole trace */
	bool is_lost;         /* nothing has made sense since the last bad syntax */
	uint64_t strangers;   /* the objects that came before all that */
	struct bulk_plan bulk;
};

static struct place
place_of(const struct json *j)
{
	return (struct place) { j->s->name, j->s->line + 1 };
}

/* Notes the start of an array or of a whole trace. Any but the first is another recording. */
static void
begin_trace(struct json_reader *r)
{
	if (r->has_begun && !r->js->second_trace.name)
		r->js->second_trace = place_of(&r->j);
	if (r->has_begun)
		chrome_restart(&r->js->chrome);
	r->has_begun = true;
}

static void
read_dump(struct source_context *source, struct stream *string)
{
	struct process_dump dump = { 0 };
	struct span line;

	while (stream_line(string, &line))
		process_dump_line(&dump, source->trace, line);
	if (string->fault)
		source->trace->found = source->trace->stopped = true;
	stream_close(string);
}

/* Fuchsia puts its kernel's events in an object, which is not read. */
static void
skip_system_events(struct trace *trace, struct json *j)
{
	uint64_t count = 0;

	if (json_peek(j) != '{')
		count = chrome_count_elements(j);
	else
		for (json_enter(j); json_member(j, NULL);)
			count += chrome_count_elements(j);
	trace_note_unread(trace, "system events", count, NULL);
}

static void
read_string_member(struct source_context *source, struct json *j, enum trace_key key)
{
	struct trace *trace = source->trace;
	struct stream *string = json_begin_string(j);
	bool has_text = key == KEY_TEXT && stream_peek(string, 1).n;

	(key == KEY_TEXT ? source->read_nested : read_dump)(source, string);
	trace_note_unread(trace, "system traces of an unknown format", has_text && !trace->found,
	                  NULL);
	if (!trace->stopped)
		json_end_string(j);
}

static enum trace_key
find_key(struct span name)
{
	enum trace_key key = 0;

	while (key < TRACE_KEYS && !span_is(name, json_trace_keys[key]))
		key++;
	return key;
}

/* True for traceEvents with one wrong byte. A stray backslash spoils the next byte as well. */
static bool
is_damaged_key(struct span name)
{
	struct span key = span_of(json_trace_keys[KEY_EVENTS]);

	while (key.n && span_take(&name, span_head(key, 1)))
		key = span_from(key, 1);
	while (key.n && span_take_end(&name, span_from(key, key.n - 1)))
		key.n--;
	return name.n <= 1 && key.n <= 1 + name.n;
}

static bool
is_trace_key(struct span name)
{
	return find_key(name) != TRACE_KEYS || is_damaged_key(name);
}

/* Consumes the members of an event. True if it stops at the value of another key. */
static inline bool
next_unknown(struct json_reader *r, struct span *name)
{
	return chrome_parse(&r->js->chrome.parser, &r->j, name);
}

/* Reads a member that is not an event's. True if it is one of a whole trace. */
static bool
read_member(struct json_reader *r, struct span name, bool is_whole_trace)
{
	struct json *j = &r->j;
	enum trace_key key = find_key(name);

	if (key == TRACE_KEYS && is_damaged_key(name)) {
		chrome_note_fault(&r->js->chrome, place_of(j), "the key traceEvents is misspelt");
		key = KEY_EVENTS;
	} else if (key == TRACE_KEYS) {
		if (!chrome_skip_member(&r->js->chrome, j, name))
			return false;
		chrome_note_fault(&r->js->chrome, place_of(j),
		                  "traceEvents is inside another member, which may lack its }");
		j->depth = r->arrays + 1;
		key = KEY_EVENTS;
	}
	if (!is_whole_trace) {
		begin_trace(r);
		r->outer_arrays = r->in_trace_events ? 0 : r->arrays;
	}
	r->js->has_key[key] = r->has_begun = true;
	r->is_lost = false;
	r->in_trace_events = key == KEY_EVENTS && json_peek(j) == '[';
	r->arrays = r->in_trace_events;
	if (r->in_trace_events)
		json_enter(j);
	else if (key != KEY_EVENTS && json_peek(j) == '"')
		read_string_member(r->source, j, key);
	else if (key == KEY_TEXT)
		skip_system_events(r->source->trace, j);
	else
		json_skip(j);
	return true;
}

/* Reads the rest of the object of a whole trace, or up to the first of its traceEvents. */
static void
read_trace_members(struct json_reader *r)
{
	struct span name;

	while (!r->in_trace_events && !r->source->trace->stopped && next_unknown(r, &name))
		read_member(r, name, true);
	if (!r->in_trace_events && !r->j.fault) {
		r->arrays = r->outer_arrays;
		r->has_ended = true;
	}
}

static void
read_object(struct json_reader *r)
{
	struct chrome *chrome = &r->js->chrome;
	const struct chrome_event *e = &chrome->event;
	struct place at = place_of(&r->j);
	uint64_t loose_values = r->j.loose_values;

	r->has_ended = false;
	chrome_begin(&chrome->parser, &chrome->event);
	json_enter(&r->j);
	for (struct span name; next_unknown(r, &name);) {
		if (read_member(r, name, false)) {
			read_trace_members(r);
			return;
		}
	}
	if (r->j.fault || (r->is_lost && !(e->phase == 'M' || (e->phase && e->ts_ns != NO_TIME)))) {
		chrome->has_phases |= e->phase && !r->is_lost;
		r->j.loose_values = loose_values;
		return;
	}
	r->is_lost = false;
	if (!r->has_begun) {
		r->has_begun = e->phase != 0;
		r->strangers += !r->has_begun;
		if (!r->has_begun && r->source->in_page)
			return;
	}
	chrome_take_event(chrome, e, at);
	if (chrome->has_phases && r->has_begun)
		bulk_try(&r->bulk, chrome, &r->j);
}

/* A nested array comes from a second run that appended to a file which the first left open. */
static void
open_array(struct json_reader *r)
{
	r->has_ended = false;
	json_enter(&r->j);
	r->arrays++;
	if (!r->has_begun || is_one_of(json_peek(&r->j), "{,"))
		begin_trace(r);
}

static void
close_array(struct json_reader *r)
{
	if (--r->arrays > 0)
		return;
	if (r->in_trace_events) {
		r->in_trace_events = false;
		read_trace_members(r);
	} else {
		r->has_ended = true;
	}
}

/* A string or a number in an array is skipped, unless it is a piece of a damaged event. */
static void
skip_scalar(struct json_reader *r)
{
	struct json *j = &r->j;
	uint64_t line = place_of(j).line;

	json_skip(j);
	if (!json_at_end(j) && !is_one_of(json_peek(j), ",]"))
		json_expected(j, "an event");
	if (!j->fault)
		chrome_skip_event(&r->js->chrome, line);
}

/* False at the end of the input. */
static bool
read_item(struct json_reader *r)
{
	struct json *j = &r->j;
	char next;

	while (json_take(j, ','))
		;
	if ((next = json_peek(j)) == '{') {
		read_object(r);
	} else if (next == '[') {
		open_array(r);
	} else if (json_at_end(j)) {
		return false;
	} else if (r->arrays && json_leave(j, ']')) {
		close_array(r);
	} else if (r->arrays && next != '}') {
		skip_scalar(r);
	} else {
		json_expected(j, "an event");
	}
	return true;
}

/* Tries the next object, or goes on from the next key of a whole trace. False at the end. */
static bool
search(struct json_reader *r)
{
	struct json *j = &r->j;
	char found;

	if (j->fault && j->fault != JSON_BAD_SYNTAX)
		return false;
	if (!r->is_lost)
		chrome_note_fault(&r->js->chrome, j->fault_place,
		                  r->has_ended ? "other bytes come after the end of the JSON"
		                               : j->fault_text);
	r->is_lost = true;
	r->has_ended = false;
	r->outer_arrays = 0;
	r->arrays = size_min(r->arrays, 1);
	found = json_recover(j, json_trace_keys, r->js->chrome.timeline.events > 0);
	if (found == '"') {
		j->depth = 1;
		r->in_trace_events = false;
		read_trace_members(r);
	} else if (found) {
		j->depth = r->arrays + r->in_trace_events;
		read_object(r);
	}
	return found;
}

static bool
is_trace(const struct json_source *js)
{
	return js->chrome.has_phases || js->has_key[KEY_EVENTS] || js->has_key[KEY_TEXT];
}

static void
read_items(struct json_reader *r)
{
	struct json *j = &r->j;

	while (!r->source->trace->stopped && (r->strangers < STRANGERS_MAX || is_trace(r->js)) &&
	       (j->fault || r->is_lost ? search(r) : read_item(r)))
		;
	if (r->in_trace_events && !r->is_lost && !r->source->trace->stopped)
		json_expected(j, "]");
}

static void
report_end(struct source_context *source, const struct json *j, bool in_block)
{
	struct json_source *js = source->json;

	if (in_block || (j->fault == JSON_CUT_SHORT && !is_trace(js))) {
		if (!j->s->fault)
			chrome_note_fault(&js->chrome, j->fault_place, j->fault_text);
	} else if (j->fault == JSON_CUT_SHORT) {
		container_cut_short(source, j->s, "the JSON");
	} else {
		diag_error(j->fault_place, "%s", j->fault_text);
		source->trace->found = source->trace->stopped = true;
	}
}

static void
read_documents(struct source_context *source, struct stream *s, bool in_block)
{
	struct trace *trace = source->trace;
	struct json_source *js = source->json;
	struct json_reader r;

	if (!js) {
		js = source->json = mem_zeroed(1, sizeof(*js));
		chrome_init(&js->chrome, trace);
	}
	r = (struct json_reader) { source, .js = js, .bulk.is_trace_key = is_trace_key };
	chrome_begin(&js->chrome.parser, &js->chrome.event);
	json_init(&r.j, s);
	r.j.loose = true;
	read_items(&r);
	json_release(&r.j);
	if (js->loose_values == 0)
		js->first_loose_line = r.j.first_loose_line;
	js->loose_values += r.j.loose_values;
	js->has_array |= r.has_begun;

	/* Zeros may pad a whole trace, and what is tried after bad syntax may run to the end. */
	if (r.j.fault && !(r.j.fault == JSON_CUT_SHORT && (r.has_ended || r.is_lost)))
		report_end(source, &r.j, in_block);

	/* Most pages end with JSON that has no events, which does not make them traces. */
	trace->found |= source->in_page
	                    ? js->chrome.timeline.events > 0
	                    : js->chrome.has_phases || (is_trace(js) && js->chrome.has_samples);
}

void
json_read(struct source_context *source, struct stream *s)
{
	json_skip_preamble(s);
	read_documents(source, s, false);
}

void
json_read_block(struct source_context *source, struct stream *s)
{
	read_documents(source, s, true);
}

/* Says why JSON of no known format gave no events. */
static void
describe(const struct json_source *js, struct buffer *to)
{
	if (js->chrome.faults)
		buffer_printf(to, "not a trace; on line %" PRIu64 ", %s",
		              js->chrome.first_fault.line, js->chrome.first_fault_text.text);
	else if (js->chrome.skipped && js->has_array)
		buffer_printf(to, "a JSON array whose objects have no ph, so not a trace; "
		                  "beside tsc's types.json, the trace is trace.json");
	else
		buffer_printf(
		    to, "JSON with no events in traceEvents, and no trace text in a top-level "
		        "systemTraceEvents");
}

/* An error in the JSON around ftrace text does not affect the rows, so it is only a warning. */
static void
report_faults(const struct source_context *source)
{
	const struct json_source *js = source->json;
	bool only_json =
	    source->trace->events == 0 &&
	    (js->chrome.timeline.events || !(source->in_page || js->has_key[KEY_TEXT]));
	struct buffer more = { 0 };

	if (js->chrome.faults > 1)
		buffer_printf(&more, "; the JSON has %" PRIu64 " faults in all", js->chrome.faults);
	(only_json ? diag_damage : diag_warn)(
	    js->chrome.first_fault, "%s%s", js->chrome.first_fault_text.text, buffer_string(&more));
	buffer_release(&more);
}

void
json_finish(struct source_context *source)
{
	struct trace *trace = source->trace;
	struct json_source *js = source->json;

	if (!js)
		return;
	if (!trace->found && !source->in_page)
		describe(js, &trace->instead);
	if (trace->found && js->second_trace.name)
		diag_warn(
		    js->second_trace,
		    "another trace starts here, and is read on the same clock, with threads of its own");
	if (trace->found && js->chrome.faults)
		report_faults(source);
	if (trace->found && js->loose_values)
		diag_warn((struct place) { trace->name, js->first_loose_line },
		          "kept %" PRIu64
		          " value%s that JSON does not allow, starting here: nan, inf, "
		          "a missing value, or a bare backslash or control character in a string",
		          js->loose_values, plural(js->loose_values));
	chrome_finish(&js->chrome);
	free(js);
}
