/*
 * Event lines. Each column but the task, the CPU and the time may be missing:
 *
 *	GLThread 35-1739  ( 1500) [001] ...1   277.001798: name: payload
 *	trace-cm-6244    5d..4. 162534.215742: name: payload
 *	    init-1         0d..2. 76851us!: name: payload
 *	probe:           worker-41 [000] 7.000600: name: payload
 */
#include "ftrace/prefix.h"

#include "base/hash.h"
#include "base/integer.h"

enum {
	CPU_LENGTH = sizeof("[001] ") - 1,
	LATENCY_COMM_MAX = 8,
	LATENCY_FLAGS = 5
};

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
	/* A counter of twelve digits fills its column in trace-cmd's latency layout. */
	if (n > LATENCY_FLAGS && s->p[n - 1] == ':')
		n = LATENCY_FLAGS;
	*flags = (struct span) { s->p, n };
	*s = span_from(*s, n);
	skip_spaces(s);
}

static inline bool
take_nanoseconds(struct span *s, uint64_t *ns)
{
	size_t digits = s->n;

	if (s->n > 6 && s->p[6] == ':' && digits_short(s->p, 6, ns)) {
		*ns *= NS_PER_US;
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
take_time(bool *counter_clock, struct span *s, int64_t *ts)
{
	uint64_t whole, part = 0, unit = 1;

	if (!take_decimal(s, &whole))
		return false;
	if (span_take(s, SPAN("."))) {
		unit = NS_PER_S;
		if (!take_nanoseconds(s, &part))
			return false;
	} else if (span_take(s, SPAN("us"))) {
		unit = NS_PER_US;
		if (s->n && s->p[0] != ':')
			*s = span_from(*s, 1);
	}
	if (!span_take(s, SPAN(":")) || __builtin_mul_overflow(whole, unit, ts) ||
	    __builtin_add_overflow(*ts, part, ts))
		return false;
	if (unit == 1)
		*counter_clock = true;
	return true;
}

/* From the CPU on. */
static bool
parse_rest(bool *counter_clock, struct span s, struct event *e)
{
	if (span_take(&s, SPAN("["))) {
		if (!take_id(&s, &e->cpu) || !span_take(&s, SPAN("]")))
			return false;
		skip_spaces(&s);
	} else if (!take_id(&s, &e->cpu) || s.n == 0 || s.p[0] == ' ') {
		return false;
	}
	take_flags(&s, &e->flags);
	if (!take_time(counter_clock, &s, &e->ts_ns))
		return false;
	skip_spaces(&s);
	e->payload = s;
	return true;
}

/*
 * trace-cmd puts the file or the instance, and ": ", before the name, which then seems too long.
 * Only in the latency layout can a name fill its column.
 */
static struct span
without_instance(struct span task, bool latency)
{
	size_t comm_max = latency ? LATENCY_COMM_MAX : COMM_MAX;
	struct span rest = task, skipped;

	while (task.n > comm_max && span_cut(&rest, ':', &skipped))
		if (span_starts(rest, latency ? SPAN(" ") : SPAN("  ")) &&
		    span_trim_left(rest).n <= comm_max)
			return span_trim_left(rest);
	return task;
}

/*
 * A task's name may hold anything, and a payload may quote a whole line, so take the leftmost
 * "-digits" after which the prefix parses. Returns where the CPU starts, or NULL.
 */
static const char *
parse_fully(bool *counter_clock, struct span line, struct event *e)
{
	struct span rest, skipped;

	skip_spaces(&line);
	for (rest = line; span_cut(&rest, '-', &skipped);) {
		struct span s = rest;

		e->pid = NO_PID;
		if (!take_id(&s, &e->tid) || !skip_spaces(&s) ||
		    (span_take(&s, SPAN("(")) && !take_tgid(&s, &e->pid)) ||
		    !parse_rest(counter_clock, s, e))
			continue;
		e->task = without_instance(span_between(line.p, rest.p - 1), s.p[0] != '[');
		if (e->task.n > COMM_MAX && span_contains(e->task, SPAN(" /* ")))
			return NULL; /* function_graph's comment quotes a line */
		if (span_is(e->task, "<...>") || span_is(e->task, "<unknown>"))
			e->task.n = 0;
		return s.p;
	}
	return NULL;
}

static uint64_t
low_bytes(size_t count)
{
	return count >= 8 ? UINT64_MAX : (UINT64_C(1) << 8 * count) - 1;
}

/* After parse_rest() has read s. */
static void
remember_shape(struct shape *shape, struct span s, const struct event *e)
{
	struct span seconds;
	size_t dot;

	if (span_index(s, ']') != CPU_LENGTH - 2 || s.p[CPU_LENGTH - 1] != ' ' || e->flags.n > 8 ||
	    (e->flags.n && e->flags.p != s.p + CPU_LENGTH) || e->ts_ns > INT64_MAX - NS_PER_S)
		return;
	seconds = span_between(s.p + CPU_LENGTH + e->flags.n, e->payload.p);
	dot = span_index(seconds, '.');
	if (dot >= 16 || (e->flags.n && seconds.p[0] != ' ') || !is_digit(seconds.p[dot + 1]))
		return;
	*shape = (struct shape) { e->flags.n,
		                  dot + 1,
		                  low_bytes(e->flags.n),
		                  { load_le64(seconds.p), load_le64(seconds.p + 8) },
		                  { low_bytes(dot + 1), low_bytes(dot < 8 ? 0 : dot - 7) },
		                  e->ts_ns - e->ts_ns % NS_PER_S };
}

/* What parse_rest() does, with no loop, for a line that has the shape of the last. */
static ALWAYS_INLINE bool
parse_same_shape(const struct shape *shape, struct span s, struct event *e)
{
	size_t length =
	    CPU_LENGTH + shape->flags_length + shape->seconds_length + strlen("001798: ");
	const char *flags, *seconds, *fraction;
	uint64_t blanks, cpu, us;

	if (s.n <= length || shape->seconds_length == 0)
		return false;
	flags = s.p + CPU_LENGTH;
	seconds = flags + shape->flags_length;
	fraction = seconds + shape->seconds_length;
	blanks = load_le64(flags) ^ EVERY_BYTE(' ');
	blanks = (blanks - EVERY_BYTE(1)) & ~blanks & EVERY_BYTE(0x80);
	if ((blanks & shape->flags_mask) |
	    ((load_le64(seconds) ^ shape->seconds[0]) & shape->seconds_mask[0]) |
	    ((load_le64(seconds + 8) ^ shape->seconds[1]) & shape->seconds_mask[1]))
		return false;
	if (memcmp(flags - 2, "] ", 2) != 0 || memcmp(fraction + 6, ": ", 2) != 0 ||
	    s.p[length] == ' ' || (shape->flags_length && is_digit(flags[0])) ||
	    !digits_short(s.p + 1, 3, &cpu) || !digits_short(fraction, 6, &us))
		return false;
	e->cpu = (int64_t)cpu;
	e->flags = (struct span) { flags, shape->flags_length };
	e->ts_ns = shape->seconds_ns + (int64_t)us * NS_PER_US;
	e->payload = span_from(s, length);
	return true;
}

static bool
parse_new_shape(struct prefix_parser *parser, struct span s, struct event *e)
{
	if (!parse_rest(&parser->counter_clock, s, e))
		return false;
	remember_shape(&parser->last, s, e);
	return true;
}

/* Three pieces of sixteen bytes, which overlap, cover a prefix of any length from 16 to 48. */
static ALWAYS_INLINE struct prefix *
slot_for(struct prefix_parser *parser, const char *p, size_t length)
{
	const char *middle = p + length / 2 - 8, *last = p + length - 16;

	return &parser->known[hash_finish(hash_fold(load_le64(middle) + load_le64(last + 8),
	                                            load_le64(middle + 8) + 3 * load_le64(last))) %
	                      PREFIX_SLOTS];
}

static ALWAYS_INLINE bool
recall(struct prefix_parser *parser, struct span line, size_t length, struct event *e)
{
	const struct prefix *known = slot_for(parser, line.p, length);

	if (known->length != length || memcmp(known->text, line.p, 16) != 0 ||
	    memcmp(known->text + length / 2 - 8, line.p + length / 2 - 8, 16) != 0 ||
	    memcmp(known->text + length - 16, line.p + length - 16, 16) != 0)
		return false;
	e->task = (struct span) { line.p + known->task_start, known->task_length };
	e->tid = known->tid;
	e->pid = known->pid;
	return true;
}

/* Kept apart, so that the usual line saves no registers. */
__attribute__((noinline)) static bool
parse_and_remember(struct prefix_parser *parser, struct span line, struct event *e)
{
	size_t length = span_index(span_head(line, PREFIX_MAX + 1), '[');
	bool fits = length != NOT_FOUND && length >= PREFIX_LEAST;
	struct prefix *known;
	const char *cpu;

	if (fits && recall(parser, line, length, e) &&
	    (parse_same_shape(&parser->last, span_from(line, length), e) ||
	     parse_new_shape(parser, span_from(line, length), e))) {
		parser->last_length = length;
		return true;
	}
	cpu = parse_fully(&parser->counter_clock, line, e);
	if (!fits || cpu != line.p + length)
		return cpu != NULL;
	known = slot_for(parser, line.p, length);
	*known = (struct prefix) { .tid = (uint32_t)e->tid,
		                   .pid = (int32_t)e->pid,
		                   .length = (uint8_t)length,
		                   .task_start = (uint8_t)(e->task.p - line.p),
		                   .task_length = (uint8_t)e->task.n };
	memcpy(known->text, line.p, length);
	return true;
}

/*
 * Names and ids vary in length, so parsing them is mostly mispredicted branches. But a trace has
 * few threads: what precedes the first bracket is remembered, and the rest has a fixed shape.
 */
bool
prefix_parse(struct prefix_parser *parser, struct span line, struct event *e)
{
	size_t length = parser->last_length;

	return (length && length < line.n && line.p[length] == '[' &&
	        recall(parser, line, length, e) &&
	        parse_same_shape(&parser->last, span_from(line, length), e)) ||
	       parse_and_remember(parser, line, e);
}

bool
prefix_parse_once(struct span line, struct event *e)
{
	bool counter_clock;

	return parse_fully(&counter_clock, line, e) != NULL;
}
