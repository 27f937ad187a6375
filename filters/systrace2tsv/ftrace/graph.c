/*
 * Each column may be missing: the time, the time since the trace began, the CPU, the task, the
 * flags and the duration. After them stands a call, or any other event as a C comment.
 *
 *	87.368976 |  412 us |   0)   init-1   |  d..1. | + 52.759 us   |    }
 *	 0)   ==========> |
 *	 ------------------------------------------
 *	 1)    <idle>-0    =>   marks-343
 */
#include "ftrace/graph.h"

#include "base/integer.h"
#include "ftrace/call.h"
#include "ftrace/marker.h"
#include "ftrace/payload.h"

#define RULE "------------------------------------------"

enum {
	FLAGS_LEAST = 4,
	WHOLE_DURATION_DIGITS = 7 /* a shorter duration has a fraction */
};

/* "87.368976 |", and then "412 us |", which must not be taken for a duration. */
static inline void
take_times(struct span *s, int64_t *ts_ns)
{
	struct span rest = after_spaces(*s);
	size_t digits = 0;
	int64_t ns;

	while (digits < rest.n && is_digit(rest.p[digits]))
		digits++;
	if (digits == 0 || digits == rest.n || rest.p[digits] == ')')
		return;
	if (rest.p[digits] == '.') {
		if (*ts_ns != NO_TIME || !call_take_time(&rest, NS_PER_S, &ns) ||
		    !span_take(&rest, SPAN(" |")))
			return;
	} else if (!call_take_time(&rest, NS_PER_US, &ns) || !span_take(&rest, SPAN(" us |")) ||
	           (digits >= WHOLE_DURATION_DIGITS && span_index(rest, '|') == NOT_FOUND)) {
		return;
	}
	*s = rest;
	if (*ts_ns == NO_TIME)
		*ts_ns = ns;
}

static inline bool
take_cpu(struct span *s, int64_t *cpu)
{
	struct span rest = after_spaces(*s);
	uint64_t number;

	if (!take_decimal(&rest, &number) || number > INT32_MAX || !span_take(&rest, SPAN(")")))
		return false;
	*s = rest;
	*cpu = (int64_t)number;
	return true;
}

/* A name may hold anything, so take the leftmost "-digits" that `after` follows. */
static ALWAYS_INLINE bool
take_task(struct span *s, struct span after, struct task *task)
{
	struct span text = after_spaces(*s);

	for (size_t n = 0; n < text.n && n <= COMM_MAX; n++) {
		struct span rest = span_from(text, n);
		uint64_t tid;

		if (!span_take(&rest, SPAN("-")) || !take_decimal(&rest, &tid) || tid > INT32_MAX ||
		    !take_padded(&rest, after) || (after.n == 0 && rest.n))
			continue;
		*task = (struct task) { (int64_t)tid, .comm = span_head(text, n) };
		if (span_is(task->comm, "<...>"))
			task->comm.n = 0;
		*s = rest;
		return true;
	}
	return false;
}

/* In older kernels no bar follows them, and a delay mark may touch them. */
static bool
take_flags(struct span *s, struct span *flags)
{
	struct span text = after_spaces(*s), rest, next;
	size_t n = 0;
	int64_t dur_ns;

	while (n < text.n && (is_word(text.p[n]) || text.p[n] == '.'))
		n++;
	next = rest = span_from(text, n);
	if (n < FLAGS_LEAST || !is_one_of(text.p[0], "dDbX.") ||
	    !(take_padded(&rest, SPAN("|")) || call_take_duration(&next, &dur_ns)))
		return false;
	*flags = span_head(text, n);
	*s = rest;
	return true;
}

static inline bool
opens_comment(struct span s)
{
	return take_padded(&s, SPAN("/* "));
}

static ALWAYS_INLINE enum graph_columns
take_columns(struct span *s, struct event *e, int64_t *dur_ns)
{
	struct task task;
	bool barred;

	e->ts_ns = *dur_ns = NO_TIME;
	e->cpu = NO_CPU;
	e->tid = e->pid = NO_PID;
	e->task = e->flags = SPAN("");
	for (int times = 0; !take_cpu(s, &e->cpu) && times < 2; times++)
		take_times(s, &e->ts_ns);
	if (call_take_duration(s, dur_ns))
		return COLUMNS_BARRED;
	if (!opens_comment(*s) && take_task(s, SPAN("|"), &task)) {
		e->tid = task.tid;
		e->task = task.comm;
	}
	barred = call_take_duration(s, dur_ns);
	if (!barred && take_flags(s, &e->flags)) {
		call_take_duration(s, dur_ns);
		barred = true;
	}
	if (barred || e->tid != NO_PID || e->ts_ns != NO_TIME)
		return COLUMNS_BARRED;
	return e->cpu != NO_CPU ? COLUMNS_CPU : COLUMNS_NONE;
}

/* sys_read(fd: 3, ...) and sys_read -> 0x0 */
static bool
is_system_call(struct span text)
{
	struct span word = span_word(&text);

	return span_starts(word, SPAN("sys_")) &&
	       (span_index(word, '(') != NOT_FOUND || span_starts(text, SPAN(" -> ")));
}

/* A marker is only its text here, so what is no other event is a marker. */
static bool
decode_comment(struct span text, struct event *e)
{
	e->payload = text;
	if (!payload_decode(e))
		return false;
	if (span_is(e->name, "trace_event_clock_sync") ||
	    (e->name.n == 0 && !is_system_call(text))) {
		e->name = SPAN("tracing_mark_write");
		e->payload = text;
		marker_parse(text, e);
	}
	return true;
}

static bool
is_filler(struct span s)
{
	s = span_trim(s);
	if (span_is(s, RULE) || span_starts(s, SPAN("(Overruns: ")))
		return true;
	span_take_end(&s, SPAN(" |"));
	return span_ends(s, SPAN("==========>")) || span_ends(s, SPAN("<=========="));
}

static bool
parse_banner(struct span s, struct event *e)
{
	s = span_trim(s);
	return take_cpu(&s, &e->cpu) && take_task(&s, SPAN("=>"), &e->sched.prev) &&
	       take_task(&s, SPAN(""), &e->sched.next);
}

struct graph_line
graph_parse(struct span line, struct event *e)
{
	struct span s = line;
	int64_t dur_ns;
	struct graph_line found = { .columns = take_columns(&s, e, &dur_ns) };

	if (take_padded(&s, SPAN("/* "))) {
		struct span trimmed = span_trim_right(s);

		found.unclosed = !span_take_end(&trimmed, SPAN(" */"));
		found.kind = decode_comment(trimmed, e) ? GRAPH_COMMENT : GRAPH_UNDECODED;
	} else if (call_parse(s, dur_ns, e)) {
		e->name = e->args = SPAN("");
		e->payload = after_spaces(s);
		e->is_dummy = false;
		e->role = ROLE_LISTED;
		found.kind = GRAPH_CALL;
	} else if (parse_banner(line, e)) {
		found = (struct graph_line) { GRAPH_BANNER, COLUMNS_BARRED, false };
	} else if (is_filler(s)) {
		found.kind = GRAPH_FILLER;
	}
	return found;
}

bool
graph_recognises(struct span line)
{
	struct event e;
	int64_t dur_ns;

	/* A bar alone is in many a drawing. */
	return take_columns(&line, &e, &dur_ns) == COLUMNS_BARRED &&
	       (e.cpu != NO_CPU || e.ts_ns != NO_TIME || dur_ns != NO_TIME) &&
	       (opens_comment(line) || call_parse(line, dur_ns, &e));
}
