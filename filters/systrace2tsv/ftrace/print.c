/*
 * Markers that come with the name of their writer, or under another name:
 *
 *	print: tracing_mark_write: B|7|draw
 *	print: ip=tracing_mark_write buf=B|7|draw
 *	tracing_mark_write.llvm.81+0x5c/0x1a0: E|7
 *	bprint: mdss_flush: C|7|depth|2
 */
#include "ftrace/print.h"

#include "base/integer.h"
#include "ftrace/marker.h"

/*
 * Removes the kernel function that wrote a text, and the colon after it. A compiler and the option
 * sym-offset add to its name, sym-addr puts " <address>" after it, and a module " [name]".
 */
static bool
take_writer(struct span *s, struct span *writer)
{
	struct span rest = *s, word = *writer = span_word(&rest);

	while (!span_ends(word, SPAN(":"))) {
		word = span_word(&rest);
		if (word.n == 0 || !is_one_of(word.p[0], "<["))
			return false;
	}
	span_take_end(writer, SPAN(":"));
	*s = span_trim_left(rest);
	return true;
}

static bool
is_marker_function(struct span writer)
{
	return span_take(&writer, SPAN("tracing_mark_write")) &&
	       (writer.n == 0 || is_one_of(writer.p[0], ".$+"));
}

/* What a driver writes through a tracepoint of its own, or with trace_printk. */
static inline bool
is_driver_marker(struct span s)
{
	struct span rest;
	uint64_t pid;

	if (s.n < 3 || s.p[1] != '|' || !is_one_of(s.p[0], "BEC"))
		return false;
	rest = span_from(s, 2);
	return take_decimal(&rest, &pid) &&
	       (span_starts(rest, SPAN("|")) || (s.p[0] == 'E' && span_trim(rest).n == 0));
}

static bool
as_driver_marker(struct event *e, struct span text)
{
	if (!is_driver_marker(text))
		return false;
	as_marker(e, text);
	e->mark.names_process = false; /* a driver puts any number there */
	return true;
}

/* trace-cmd puts the writing function, or its address, before a marker; -R has keys for both. */
bool
print_decode(struct event *e, struct span s)
{
	struct span text = s, writer;
	size_t buf = span_find(s, SPAN(" buf="));

	if (span_starts(s, SPAN("ip=")) && buf != NOT_FOUND)
		return as_marker(e, span_from(s, buf + strlen(" buf=")));
	if (!take_writer(&text, &writer))
		return as_marker(e, s);
	if (is_marker_function(writer) || span_starts(writer, SPAN("0x")))
		return as_marker(e, text);
	return as_driver_marker(e, text) || as_marker(e, s);
}

/* A marker that is named for the function that wrote it, by the kernel or after bprint. */
static bool
decode_written_marker(struct event *e, struct span s)
{
	struct span writer;

	if (!take_writer(&s, &writer) ||
	    !(is_marker_function(writer) ? as_marker(e, s) : as_driver_marker(e, s)))
		return false;
	if (e->name.n == 0) {
		e->name = writer;
		e->payload = s;
	}
	return true;
}

bool
print_decode_other(struct event *e, struct span whole)
{
	if (e->name.n == 0 || is_marker_function(e->name))
		return decode_written_marker(e, whole);
	if (span_is(e->name, "bprint") || span_is(e->name, "bputs"))
		return decode_written_marker(e, e->payload);
	return as_driver_marker(e, e->payload);
}
