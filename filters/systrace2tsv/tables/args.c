/*
 * Values hold blanks, and so do some keys; a value runs up to the next word that has a = in it.
 *
 *	work struct=00000000aabbccdd function=flush_cache_fn      vec=1 [action=TIMER]
 */
#include "tables/args.h"

static bool
task_arg(const struct task *task, struct span key, struct cell *cell)
{
	if (span_is(key, "comm"))
		*cell = cell_text(task->comm);
	else if (span_is(key, "pid"))
		*cell = cell_signed(task->tid);
	else if (span_is(key, "prio"))
		*cell = cell_signed(task->prio);
	else
		return false;
	return true;
}

/* What is decoded already is safe from names that hold keys, and serves trace-cmd's forms too. */
static bool
decoded_arg(const struct event *e, struct span key, struct cell *cell)
{
	if (e->kind == EVENT_WAKEUP)
		return task_arg(&e->subject, key, cell);
	if (e->kind != EVENT_SWITCH)
		return false;
	if (span_is(key, "prev_state")) {
		*cell = cell_text(e->sched.prev_state);
		return true;
	}
	if (span_take(&key, SPAN("prev_")))
		return task_arg(&e->sched.prev, key, cell);
	return span_take(&key, SPAN("next_")) && task_arg(&e->sched.next, key, cell);
}

/* After a blank or a comma: another key, an arrow, or a unit such as [ns]. */
static bool
ends_value(struct span s)
{
	size_t n = 0;

	if (span_starts(s, SPAN("==> ")) || span_starts(s, SPAN("=> ")) ||
	    span_starts(s, SPAN("[ns]")))
		return true;
	span_take(&s, SPAN("["));
	while (n < s.n && (is_word(s.p[n]) || s.p[n] == '-' || s.p[n] == '.'))
		n++;
	return n > 0 && span_starts(span_from(s, n), SPAN("="));
}

static struct span
value_at(struct span s, bool bracketed)
{
	size_t n = 0;

	while (n < s.n && !(is_one_of(s.p[n], " ,") && ends_value(span_from(s, n + 1))) &&
	       !(bracketed && s.p[n] == ']'))
		n++;
	s = span_trim(span_head(s, n));
	span_take_end(&s, SPAN(","));
	return s;
}

/* The stream's own form. Other numbers need no escape, unless they start with a sign. */
static bool
is_plain_decimal(struct span s)
{
	struct span whole;

	span_take(&s, SPAN("-"));
	return span_cut(&s, '.', &whole) ? span_all_digits(whole) && span_all_digits(s)
	                                 : span_all_digits(whole);
}

struct cell
arg_cell(const struct event *e, struct span key)
{
	struct span rest = e->payload, skipped;
	struct cell cell;

	if (decoded_arg(e, key, &cell))
		return cell;
	while (span_cut(&rest, '=', &skipped)) {
		struct span before = span_between(e->payload.p, rest.p - 1), value;

		if (!span_take_end(&before, key) ||
		    (before.n && !is_one_of(before.p[before.n - 1], " [,")))
			continue;
		value = value_at(rest, span_ends(before, SPAN("[")));
		return is_plain_decimal(value) ? cell_bare(value) : cell_text(value);
	}
	return EMPTY_CELL;
}
