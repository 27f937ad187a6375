/*
 * Values hold blanks, and so do some keys; a value runs up to the next word that has a = in it.
 *
 *	work struct=00000000aabbccdd function=flush_cache_fn      vec=1 [action=TIMER]
 */
#include "args.h"

#include "numeral.h"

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

static bool
starts_with_key(struct span s)
{
	size_t n = 0;

	span_take(&s, SPAN("["));
	while (n < s.n && (is_word(s.p[n]) || s.p[n] == '-' || s.p[n] == '.'))
		n++;
	return span_starts(span_from(s, n), n ? SPAN("=") : SPAN("==> "));
}

static struct span
value_at(struct span s, bool bracketed)
{
	struct span value = s;

	for (size_t i = 0; i < s.n && value.n == s.n; i++)
		if ((s.p[i] == ' ' && starts_with_key(span_from(s, i + 1))) ||
		    (bracketed && s.p[i] == ']'))
			value.n = i;
	value = span_trim(value);
	span_take_end(&value, SPAN(","));
	return value;
}

struct cell
arg_cell(const struct event *e, struct span key)
{
	struct span rest = e->payload, skipped;
	struct numeral number;
	struct cell cell;

	if (decoded_arg(e, key, &cell))
		return cell;
	while (span_cut(&rest, '=', &skipped)) {
		struct span before = span_between(e->payload.p, rest.p - 1), value;

		if (!span_take_end(&before, key) ||
		    (before.n && !is_one_of(before.p[before.n - 1], " [")))
			continue;
		value = value_at(rest, span_ends(before, SPAN("[")));
		return numeral_parse(value, &number) ? cell_bare(value) : cell_text(value);
	}
	return EMPTY_CELL;
}
