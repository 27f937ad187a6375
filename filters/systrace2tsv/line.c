/*
 * Event lines. Each column but the task, the CPU and the time may be missing:
 *
 *	GLThread 35-1739  ( 1500) [001] ...1   277.001798: name: payload
 *	trace-cm-6244    5d..4. 162534.215742: name: payload
 *	    init-1         0d..2. 76851us!: name: payload
 */
#include "line.h"

#include "digits.h"
#include "hash.h"

#define NS_PER_S 1000000000

static inline bool
skip_spaces(struct span *s)
{
	size_t n = 0;

	while (n < s->n && s->p[n] == ' ')
		n++;
	*s = span_from(*s, n);
	return n > 0;
}

static inline bool
take_id(struct span *s, int64_t *id)
{
	uint64_t value;

	if (!take_decimal(s, &value) || value > INT32_MAX)
		return false;
	*id = (int64_t)value;
	return true;
}

/* "( 1500) ", or "(-----) " if the kernel did not know. */
static bool
take_tgid(struct span *s, int64_t *pid)
{
	skip_spaces(s);
	if (!take_id(s, pid))
		while (span_take(s, SPAN("-")))
			;
	if (!span_take(s, SPAN(")")))
		return false;
	skip_spaces(s);
	return true;
}

static inline void
take_flags(struct span *s, struct span *flags)
{
	size_t n = 0;

	if (s->n && !is_digit(s->p[0]))
		while (n < s->n && s->p[n] != ' ')
			n++;
	*flags = (struct span) { s->p, n };
	*s = span_from(*s, n);
	skip_spaces(s);
}

static inline bool
take_nanoseconds(struct span *s, uint64_t *ns)
{
	size_t digits = s->n;

	if (s->n > 6 && s->p[6] == ':' && digits_short(s->p, 6, ns)) {
		*ns *= 1000;
		*s = span_from(*s, 6);
		return true;
	}
	if (!take_decimal(s, ns) || (digits -= s->n) > 9)
		return false;
	while (digits++ < 9)
		*ns *= 10;
	return true;
}

/* Seconds with a fraction, microseconds with a delay mark, or the bare count of a counter clock. */
static inline bool
take_time(struct line_parser *parser, struct span *s, int64_t *ts)
{
	uint64_t whole, part = 0, unit = 1;

	if (!take_decimal(s, &whole))
		return false;
	if (span_take(s, SPAN("."))) {
		unit = NS_PER_S;
		if (!take_nanoseconds(s, &part))
			return false;
	} else if (span_take(s, SPAN("us"))) {
		unit = 1000;
		if (s->n && s->p[0] != ':')
			*s = span_from(*s, 1);
	}
	if (!span_take(s, SPAN(":")) || __builtin_mul_overflow(whole, unit, ts) ||
	    __builtin_add_overflow(*ts, part, ts))
		return false;
	if (unit == 1)
		parser->counter_clock = true;
	return true;
}

/* From the CPU on. */
static inline bool
parse_rest(struct line_parser *parser, struct span s, struct event *e)
{
	if (span_take(&s, SPAN("["))) {
		if (!take_id(&s, &e->cpu) || !span_take(&s, SPAN("]")))
			return false;
		skip_spaces(&s);
	} else if (!take_id(&s, &e->cpu) || s.n == 0 || s.p[0] == ' ') {
		return false;
	}
	take_flags(&s, &e->flags);
	if (!take_time(parser, &s, &e->ts_ns))
		return false;
	skip_spaces(&s);
	e->payload = s;
	return true;
}

/*
 * A task's name may hold anything, and a payload may quote a whole line, so take the leftmost
 * "-digits" after which the prefix parses. Returns where the CPU starts, or NULL.
 */
static const char *
parse_fully(struct line_parser *parser, struct span line, struct event *e)
{
	struct span rest, skipped;

	skip_spaces(&line);
	for (rest = line; span_cut(&rest, '-', &skipped);) {
		struct span s = rest;

		e->pid = NO_PID;
		if (!take_id(&s, &e->tid) || !skip_spaces(&s) ||
		    (span_take(&s, SPAN("(")) && !take_tgid(&s, &e->pid)) ||
		    !parse_rest(parser, s, e))
			continue;
		e->task = span_between(line.p, rest.p - 1);
		if (span_is(e->task, "<...>") || span_is(e->task, "<unknown>"))
			e->task.n = 0;
		return s.p;
	}
	return NULL;
}

static inline bool
same_words(const char *a, const char *b, size_t n)
{
	uint64_t difference = load_le64(a + n - 8) ^ load_le64(b + n - 8);

	for (size_t i = 0; i + 8 < n; i += 8)
		difference |= load_le64(a + i) ^ load_le64(b + i);
	return difference == 0;
}

/*
 * Names and ids vary in length, so parsing them is mostly mispredicted branches. But a trace has
 * few threads: what precedes the first bracket is remembered, and the rest has a fixed shape.
 */
bool
line_parse(struct line_parser *parser, struct span line, struct event *e)
{
	size_t length = span_index(span_head(line, PREFIX_MAX + 1), '[');
	struct prefix *known = NULL;
	const char *cpu;

	if (length != NOT_FOUND && length >= 8) {
		known = &parser->known[hash_span((struct span) { line.p, length }) % PREFIX_SLOTS];
		if (known->length == length && same_words(known->text, line.p, length) &&
		    parse_rest(parser, span_from(line, length), e)) {
			e->task = (struct span) { line.p + known->task_start, known->task_length };
			e->tid = known->tid;
			e->pid = known->pid;
			return true;
		}
	}
	cpu = parse_fully(parser, line, e);
	if (known && cpu == line.p + length) {
		*known = (struct prefix) { .tid = (uint32_t)e->tid,
			                   .pid = (int32_t)e->pid,
			                   .length = (uint8_t)length,
			                   .task_start = (uint8_t)(e->task.p - line.p),
			                   .task_length = (uint8_t)e->task.n };
		memcpy(known->text, line.p, length);
	}
	return cpu != NULL;
}
