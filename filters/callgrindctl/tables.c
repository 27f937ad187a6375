/* Rows of runs, of actions, and of status; the last joins the columns of -s, -b and -e. */
#include "tables.h"

#include "status.h"
#include "tsv/writer.h"

/* clang-format off */
#define PID_COLUMN { "pid", BY_DEFAULT, "process; empty if -w named the run" }
#define THREAD_COLUMN { "thread", BY_DEFAULT, "Valgrind's number of the thread" }
/* clang-format on */

static const struct column run_columns[] = { PID_COLUMN,
	                                     { "protocol", BY_DEFAULT, "vgdb or legacy" },
	                                     { "cmd", BY_DEFAULT, "the command that is profiled" },
	                                     { "cwd", ON_REQUEST, "its working directory (-l)" },
	                                     { 0 } };

static const struct column stat_columns[] = {
	PID_COLUMN,
	{ "instrumentation", BY_DEFAULT, "on or off" },
	{ "threads", BY_DEFAULT, "threads seen, ended ones too" },
	{ "events", BY_DEFAULT, "the events that are counted" },
	{ "functions", BY_DEFAULT, "distinct functions seen" },
	{ "executed_calls", BY_DEFAULT, "calls made since the start" },
	{ "contexts", BY_DEFAULT, "distinct contexts seen" },
	{ "blocks", BY_DEFAULT, "distinct basic blocks seen" },
	{ "executed_blocks", BY_DEFAULT, "basic blocks run since the start" },
	{ "call_sites", BY_DEFAULT, "distinct arcs of the call graph seen" },
	{ 0 }
};

static const struct column cost_columns[] = {
	PID_COLUMN,
	THREAD_COLUMN,
	{ "EV", BY_DEFAULT, "cost since the last dump or zero, for each event" },
	{ 0 }
};

static const struct column frame_columns[] = {
	PID_COLUMN,
	THREAD_COLUMN,
	{ "depth", BY_DEFAULT, "0 is innermost" },
	{ "function", BY_DEFAULT, "name of the function" },
	{ "calls", BY_DEFAULT, "calls of it by the next frame out; -e adds their cost" },
	{ 0 }
};

static const struct column action_columns[] = { PID_COLUMN,
	                                        { "action", BY_DEFAULT,
	                                          "dump, zero, instr or kill" },
	                                        { "result", BY_DEFAULT, "ok" },
	                                        { 0 } };

const struct table *const tables[] = {
	&(const struct table) { "runs", "a live run", run_columns },
	&(const struct table) { "stat", "a run (-s)", stat_columns },
	&(const struct table) { "events", "a thread (-e)", cost_columns },
	&(const struct table) { "back", "a frame of a thread's stack (-b)", frame_columns },
	&(const struct table) { "action", "a run that did as -d, -z, -i or -k asked",
	                        action_columns },
	NULL
};

/* Every row starts with the pid, and with -l it ends with the directory. */
struct report {
	const struct view *view;
	struct column *columns;
	size_t width, capacity;
	struct writer writer;
	struct cell *cells;
	size_t filled;
	struct dict events;
};

static void
add_column(struct report *r, const char *name)
{
	GROW(r->columns, r->capacity, r->width + 2); /* a zero entry stays at the end */
	r->columns[r->width++].name = name;
}

static void
add_columns(struct report *r, const struct column *columns)
{
	for (const struct column *c = columns; c->name && c->use == BY_DEFAULT; c++)
		add_column(r, c->name);
}

static void
open_report(struct report *r)
{
	if (r->view->cwd)
		add_column(r, "cwd");
	writer_init(&r->writer, r->columns, &(struct list) { 0 }, false);
	r->cells = mem_zeroed(r->width, sizeof(*r->cells));
}

static void
close_report(struct report *r)
{
	writer_finish(&r->writer);
	free(r->columns);
	free(r->cells);
	dict_release(&r->events);
}

static void
add(struct report *r, struct cell cell)
{
	r->cells[++r->filled] = cell;
}

/* Cells that were not added are empty. */
static void
write_row(struct report *r, const struct run *run)
{
	r->cells[0] = cell_if(run->pid, cell_signed(run->pid));
	if (r->view->cwd)
		r->cells[r->width - 1] = cell_text(buffer_span(&run->cwd));
	writer_row(&r->writer, r->cells);
	memset(r->cells, 0, r->width * sizeof(*r->cells));
	r->filled = 0;
}

void
report_runs(const struct runs *runs, const struct view *view)
{
	struct report r = { .view = view };

	add_columns(&r, run_columns);
	open_report(&r);
	for (size_t i = 0; i < runs->count; i++) {
		add(&r, cell_string(runs->all[i].protocol == VGDB ? "vgdb" : "legacy"));
		add(&r, cell_text(buffer_span(&runs->all[i].cmd)));
		write_row(&r, &runs->all[i]);
	}
	close_report(&r);
}

void
report_action(const struct runs *runs, const struct view *view, const char *action)
{
	struct report r = { .view = view };

	add_columns(&r, action_columns);
	open_report(&r);
	for (size_t i = 0; i < runs->count; i++) {
		if (!runs->all[i].answered)
			continue;
		add(&r, cell_string(action));
		add(&r, cell_string("ok"));
		write_row(&r, &runs->all[i]);
	}
	close_report(&r);
}

static struct cell
counter_cell(struct counters counters, size_t index)
{
	return cell_if(counters.given && index != NOT_FOUND,
	               cell_unsigned(counter_at(counters, index)));
}

static void
add_stat(struct report *r, const struct status *s)
{
	if (!r->view->stat)
		return;
	add(r, cell_string(s->instrumented ? "on" : "off"));
	add(r, cell_if(s->instrumented, cell_unsigned(s->thread_ids.count)));
	add(r, cell_text(s->events));
	for (size_t i = 0; i < FIGURE_COUNT; i++)
		add(r, counter_cell(s->figures[i], 0));
}

static size_t
event_index(const struct status *s, struct span name)
{
	struct span rest = s->events, word;

	for (size_t i = 0; (word = span_word(&rest)).n; i++)
		if (span_equal(word, name))
			return i;
	return NOT_FOUND;
}

static void
add_costs(struct report *r, const struct status *s, struct counters costs)
{
	for (size_t i = 0; i < r->events.count; i++)
		add(r, counter_cell(costs, event_index(s, r->events.keys[i])));
}

/* The reply puts the counters of a call on the caller; they belong on the callee's row. */
static void
write_frames(struct report *r, const struct run *run, const struct status *s,
             const struct thread *thread)
{
	static const struct frame no_caller;
	uint64_t depth = 0;

	for (size_t i = thread->innermost; i != NOT_FOUND; i = s->frames[i].caller) {
		const struct frame *frame = &s->frames[i];
		const struct frame *caller =
		    frame->caller == NOT_FOUND ? &no_caller : &s->frames[frame->caller];

		add_stat(r, s);
		add(r, cell_unsigned(thread->id));
		add(r, cell_unsigned(depth++));
		add(r, cell_text(frame->function));
		add(r, counter_cell(caller->calls, 0));
		add_costs(r, s, caller->costs);
		write_row(r, run);
	}
}

static void
write_status(struct report *r, const struct run *run, const struct status *s)
{
	if (!s->instrumented)
		diag_warn(run_place(run), "instrumentation is off, so there are no figures; "
		                          "turn it on with -i on");
	if (!s->instrumented || (!r->view->costs && !r->view->frames)) {
		add_stat(r, s);
		write_row(r, run);
		return;
	}
	for (size_t i = 0; i < s->thread_ids.count; i++) {
		if (r->view->frames) {
			write_frames(r, run, s, &s->threads[i]);
			continue;
		}
		add_stat(r, s);
		add(r, cell_unsigned(s->threads[i].id));
		add_costs(r, s, s->threads[i].costs);
		write_row(r, run);
	}
}

static void
gather_events(struct dict *events, const struct status *s)
{
	for (struct span rest = s->events, name; (name = span_word(&rest)).n;)
		dict_add(events, name);
}

static void
refuse_event(const struct dict *counted, struct span name)
{
	struct buffer known = { 0 };

	for (size_t i = 0; i < counted->count; i++)
		buffer_add_listed(&known, counted->keys[i]);
	diag_error(NOWHERE, "no event %s; choose from %s", QUOTE(name), buffer_string(&known));
	buffer_release(&known);
}

/* Narrows the events of the runs to those of -e. False after an error. */
static bool
choose_events(struct report *r)
{
	const struct list *names = &r->view->events;
	struct dict counted = r->events;
	bool found = true;

	if (names->count == 0)
		return true;
	r->events = (struct dict) { 0 };
	for (size_t i = 0; i < names->count && found; i++) {
		struct span name = span_of(names->items[i]);

		dict_add(&r->events, name);
		found = counted.count == 0 || dict_find(&counted, name) != NO_ID;
		if (!found)
			refuse_event(&counted, name);
	}
	dict_release(&counted);
	return found;
}

static void
open_status_report(struct report *r)
{
	add_column(r, "pid");
	if (r->view->stat)
		add_columns(r, stat_columns + 1);
	if (r->view->frames)
		add_columns(r, frame_columns + 1);
	else if (r->view->costs)
		add_column(r, "thread");
	for (size_t i = 0; i < r->events.count; i++)
		add_column(r, r->events.keys[i].p);
	open_report(r);
}

void
report_status(const struct runs *runs, const struct view *view)
{
	struct status *statuses = mem_zeroed(runs->count, sizeof(*statuses));
	bool *sound = mem_zeroed(runs->count, sizeof(*sound)), chosen;
	struct report r = { .view = view };

	for (size_t i = 0; i < runs->count; i++) {
		const struct run *run = &runs->all[i];

		sound[i] = run->answered &&
		           status_parse(&statuses[i], buffer_span(&run->reply), run_place(run));
		if (sound[i] && view->costs)
			gather_events(&r.events, &statuses[i]);
	}
	chosen = choose_events(&r);
	open_status_report(&r);
	for (size_t i = 0; i < runs->count; i++) {
		if (chosen && sound[i])
			write_status(&r, &runs->all[i], &statuses[i]);
		status_release(&statuses[i]);
	}
	close_report(&r);
	free(statuses);
	free(sound);
}
