/*
 * Values hold blanks, and so do some keys; a value runs up to the next word that has a = in it.
 *
 *	work struct=00000000aabbccdd function=flush_cache_fn      vec=1 [action=TIMER]
 */
#include "tables/keys.h"

#include "base/integer.h"
#include "model/args.h"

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

static bool
find_in_payload(struct span payload, struct span key, struct span *value)
{
	struct span rest = payload, skipped;

	while (span_cut(&rest, '=', &skipped)) {
		struct span before = span_between(payload.p, rest.p - 1);

		if (span_take_end(&before, key) &&
		    (before.n == 0 || is_one_of(before.p[before.n - 1], " [,"))) {
			*value = value_at(rest, span_ends(before, SPAN("[")));
			return true;
		}
	}
	return false;
}

bool
key_number(const struct event *e, struct span key, int64_t *value)
{
	struct span text;
	uint64_t number;

	if (!find_in_payload(e->payload, key, &text))
		return false;
	if (parse_signed(text, value))
		return true;
	if (!parse_unsigned(text, &number) || number > INT64_MAX)
		return false;
	*value = (int64_t)number;
	return true;
}

struct cell
keys_print(struct key_columns *columns, struct span args)
{
	columns->printed.n = 0;
	args_print(&columns->printed, args);
	return cell_text(buffer_span(&columns->printed));
}

static struct cell
key_cell(const struct event *e, struct span args, struct span key)
{
	struct span value;
	struct cell cell;

	if (e && decoded_arg(e, key, &cell))
		return cell;
	return args_find(args, key, &value) || (e && find_in_payload(e->payload, key, &value))
	           ? cell_value(value)
	           : EMPTY_CELL;
}

const struct cell *
keys_add_cells(struct key_columns *columns, const struct list *keys, const struct cell *row,
               size_t width, const struct event *e, struct span args)
{
	if (!columns->row) {
		columns->row = mem_zeroed(width + keys->count, sizeof(*columns->row));
		columns->found = mem_zeroed(keys->count, sizeof(*columns->found));
	}
	memcpy(columns->row, row, width * sizeof(*row));
	for (size_t i = 0; i < keys->count; i++) {
		columns->row[width + i] = key_cell(e, args, span_of(keys->items[i]));
		columns->found[i] |= columns->row[width + i].kind != CELL_EMPTY;
	}
	return columns->row;
}

void
keys_finish(struct key_columns *columns, const struct trace *trace, const char *row,
            const char *column)
{
	const struct list *keys = &trace->request->args;

	for (size_t i = 0; columns->found && i < keys->count; i++)
		if (!columns->found[i])
			diag_warn(IN_FILE(trace->name), "no %s has the key %s; see the column %s",
			          row, QUOTE(span_of(keys->items[i])), column);
	free(columns->row);
	free(columns->found);
	buffer_release(&columns->printed);
}
