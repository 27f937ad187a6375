/*
 * Events are sorted twice. The first sort pairs B with E on each thread, which makes complete
 * slices like those of X. The second uses their lengths: of two that start together, the longer is
 * the parent.
 */
#include "chrome/timeline.h"

#include <limits.h>

#include "model/args.h"

enum {
	MEMORY = 64 << 20 /* holds the slices of 100 MB of Chrome's JSON */
};

enum {
	NAME,
	CATEGORY,
	ARGS,
	ID, /* for B and E, what file_order_pair() returned */
	SCOPE,
	TEXTS
};

struct head {
	int64_t cpu_ns;  /* CPU time of a complete slice, CPU clock at a B or E, or NO_TIME */
	uint32_t thread; /* an index into threads.all */
	char phase;
	bool has_id : 1, id_is_local : 1;
	bool is_complete; /* a complete slice, whose length is in its key */
	bool is_total;
};

struct record {
	struct order_key key;
	struct head head;
	struct span texts[TEXTS];
};

void
timeline_init(struct timeline *t, struct trace *trace)
{
	const struct order empty = { .head_size = sizeof(struct head), .text_count = TEXTS };

	*t = (struct timeline) { trace, .first_ns = INT64_MAX, .unpaired = empty, .all = empty };
	t->all.memory = MEMORY;
	t->event = EVENT_AT(0);
	t->event.mark = EMPTY_MARK;
	t->event.mark.by_name = true;
}

/* The kind of event for each phase. A B is paired with its E before it is handed on. */
static const enum event_kind kinds[UCHAR_MAX + 1] = {
	['X'] = EVENT_COMPLETE, ['B'] = EVENT_COMPLETE, ['b'] = EVENT_BEGIN,
	['S'] = EVENT_BEGIN,    ['E'] = EVENT_END,      ['e'] = EVENT_END,
	['F'] = EVENT_END,      ['C'] = EVENT_COUNTER,  ['i'] = EVENT_INSTANT,
	['I'] = EVENT_INSTANT,  ['R'] = EVENT_INSTANT,  ['n'] = EVENT_INSTANT,
};

bool
timeline_needs_args(const struct timeline *t, char phase)
{
	if (phase == 'C')
		return needs(t->trace, NEED_COUNTERS | NEED_PAYLOAD);
	return needs(t->trace,
	             kinds[(unsigned char)phase] == EVENT_OTHER ? NEED_PAYLOAD : NEED_ARGS);
}

void
timeline_add(struct timeline *t, const struct chrome_event *e, const struct thread *thread)
{
	bool nests = needs(t->trace, NEED_SLICES),
	     pairs = nests && (e->phase == 'B' || e->phase == 'E');
	uint64_t begin_place;
	int64_t cpu_ns = e->phase == 'X' ? e->tdur_ns : e->tts_ns;
	struct record r = {
		{ e->ts_ns, 0, t->events++ },
		{ cpu_ns == BAD_TIME ? NO_TIME : cpu_ns, (uint32_t)thread->index, e->phase,
		  e->id_kind != ID_NONE, e->id_kind == ID_LOCAL, nests && e->phase == 'X',
		  chrome_is_total(e) },
		{ e->name, e->category,
		  e->args.n && timeline_needs_args(t, e->phase) ? e->args : SPAN(""), e->id,
		  e->scope },
	};

	GROW(t->orders, t->order_capacity, thread->index + 1);
	if (r.head.is_complete) {
		r.key.length_ns = e->dur_ns < 0 ? OPEN_LENGTH : e->dur_ns;
		file_order_complete(&t->orders[thread->index], e);
	} else if (pairs) {
		begin_place = file_order_pair(&t->orders[thread->index], e, r.key.place);
		r.texts[ID] = KEY_OF(begin_place);
	}
	if (e->ts_ns < t->first_ns)
		t->first_ns = e->ts_ns;
	order_add(pairs ? &t->unpaired : &t->all, r.key, &r.head, r.texts);
}

/* Each key of a counter's args is a series of its own. */
static void
give_series(struct timeline *t, const struct record *r, struct event *e)
{
	struct span rest = e->args;
	size_t key_start;

	buffer_set(&t->text, e->name);
	if (r->head.has_id) {
		buffer_add(&t->text, SPAN(" id: "));
		buffer_add(&t->text, r->texts[ID]);
	}
	buffer_add_char(&t->text, ' ');
	key_start = t->text.n;
	for (struct arg arg; args_next(&rest, &arg); e->role = ROLE_PART) {
		t->text.n = key_start + arg.shared;
		buffer_add(&t->text, arg.rest_of_key);
		e->mark.name = buffer_span(&t->text);
		e->mark.value = arg.value;
		trace_event(t->trace, e);
	}
	if (e->role != ROLE_PART) {
		e->kind = EVENT_OTHER;
		trace_event(t->trace, e);
	}
}

/* Slices of b and e nest under one id, but each name of S and F has a track of its own. */
static void
set_async_track(struct timeline *t, const struct record *r, struct mark *m)
{
	m->track_kind = r->head.phase == 'S' || r->head.phase == 'F' ? TRACK_BY_NAME : TRACK_NESTED;
	t->text.n = 0;
	args_add(&t->text, r->texts[CATEGORY], r->texts[SCOPE]);
	if (m->track_kind == TRACK_BY_NAME)
		buffer_add(&t->text, r->texts[NAME]);
	m->scope = buffer_span(&t->text);
	m->global = !r->head.id_is_local;
	m->track = r->texts[CATEGORY];
	m->cookie = r->texts[ID];
}

/* Reuses one event, since clearing a new one would take longer than filling it. */
static void
give(struct timeline *t, const struct record *r, enum event_kind kind)
{
	const struct thread *thread = t->trace->threads.all[r->head.thread];
	struct event *e = &t->event;

	e->ts_ns = r->key.ts_ns;
	e->role = ROLE_LISTED;
	e->tid = thread->tid;
	e->flags = (struct span) { &r->head.phase, 1 };
	e->name = r->texts[NAME];
	e->args = r->texts[ARGS];
	e->kind = kind;
	e->mark.dur_ns = e->mark.cpu_clock_ns = NO_TIME;
	e->mark.track_kind = TRACK_THREAD;
	e->mark.track = SPAN("");
	e->mark.cookie = SPAN("");
	e->mark.name = e->name;
	e->mark.category = r->texts[CATEGORY];
	e->mark.pid = thread->pid;
	e->mark.is_total = r->head.is_total;
	if (r->head.is_complete && r->key.length_ns != OPEN_LENGTH) {
		e->mark.dur_ns = r->key.length_ns;
		e->mark.cpu_clock_ns = r->head.cpu_ns;
	} else if (kind == EVENT_BEGIN || kind == EVENT_INSTANT ||
	           (kind == EVENT_END && r->head.phase != 'E')) {
		set_async_track(t, r, &e->mark);
		if (e->mark.track_kind == TRACK_NESTED && needs(t->trace, NEED_ASYNC))
			e->role = ROLE_UNLISTED; /* so that -e keeps an end with its begin */
	}
	if (kind == EVENT_COUNTER && needs(t->trace, NEED_COUNTERS))
		give_series(t, r, e);
	else
		trace_event(t->trace, e);
}

/* Appends a slice's record to a stack, as its texts and then the struct. */
static void
save(struct buffer *stack, const struct record *r)
{
	for (size_t i = 0; i < ID; i++)
		buffer_add(stack, r->texts[i]);
	buffer_add(stack, KEY_OF(*r));
}

/* Takes the last record from the bytes of a stack. */
static struct record
restore(struct span *stack)
{
	struct record r;

	stack->n -= sizeof(r);
	memcpy(&r, stack->p + stack->n, sizeof(r));
	r.texts[ID] = r.texts[SCOPE] = SPAN("");
	for (size_t i = ID; i--;) {
		stack->n -= r.texts[i].n;
		r.texts[i].p = stack->p + stack->n;
	}
	return r;
}

/* Makes a complete slice of a saved B. The slice is open if `end` is NULL. */
static void
end_slice(struct timeline *t, struct span saved, const struct record *end)
{
	struct record b = restore(&saved);

	b.head.is_complete = true;
	b.key.length_ns = end ? end->key.ts_ns - b.key.ts_ns : OPEN_LENGTH;
	b.head.cpu_ns = end && end->head.cpu_ns != NO_TIME && b.head.cpu_ns != NO_TIME
	                    ? end->head.cpu_ns - b.head.cpu_ns
	                    : NO_TIME;
	if (end && end->texts[ARGS].n) {
		t->text.n = 0;
		args_merge(&t->text, b.texts[ARGS], end->texts[ARGS]);
		b.texts[ARGS] = buffer_span(&t->text);
	}
	order_add(&t->all, b.key, &b.head, b.texts);
}

/*
 * An E finds its B by that B's place where the order of the file stands, and else by name. The E
 * goes to the model at once and out of order, since such a table only counts it.
 */
static void
pair(struct timeline *t)
{
	struct pending *begins = mem_zeroed(t->order_capacity, sizeof(*begins));

	for (struct record r; order_next(&t->unpaired, &r.key, &r.head, r.texts);) {
		struct pending *open = &begins[r.head.thread];
		struct span key = r.texts[t->orders[r.head.thread].pairs_fail ? NAME : ID];

		if (r.head.phase == 'B') {
			save(pending_add(open, key), &r);
		} else if (open->innermost) {
			end_slice(t, pending_take(open, pending_match(open, key)), &r);
			give(t, &r, EVENT_OTHER);
		} else {
			give(t, &r, EVENT_END);
		}
	}
	order_release(&t->unpaired);
	for (struct pending *open = begins; open < begins + t->order_capacity; open++) {
		while (open->innermost)
			end_slice(t, pending_take(open, open->innermost), NULL);
		pending_release(open);
	}
	free(begins);
}

static void
give_ties(struct timeline *t)
{
	for (struct span rest = buffer_span(&t->ties); rest.n && !t->trace->stopped;) {
		struct record r = restore(&rest);

		give(t, &r, EVENT_COMPLETE);
	}
	t->ties.n = 0;
}

/*
 * The sort puts slices of equal times in the order of the file, and the first becomes the parent.
 * So those of a thread that is written in order of ending are held, and given in reverse.
 */
static void
give_in_turn(struct timeline *t, const struct record *r)
{
	bool is_reversed = r->head.phase == 'X' && r->key.length_ns > 0 &&
	                   r->key.length_ns != OPEN_LENGTH &&
	                   file_order_is_by_end(&t->orders[r->head.thread]);

	if (t->ties.n) {
		struct record held = restore(&(struct span) { t->ties.p, t->ties.n });

		if (held.key.ts_ns != r->key.ts_ns || held.key.length_ns != r->key.length_ns ||
		    (held.head.thread == r->head.thread && !is_reversed))
			give_ties(t);
	}
	if (is_reversed)
		save(&t->ties, r);
	else
		give(t, r, kinds[(unsigned char)r->head.phase]);
}

static void
warn_of_order(const struct timeline *t)
{
	uint64_t threads = 0;

	for (size_t i = 0; i < t->order_capacity; i++)
		threads += t->orders[i].pairs_fail && t->orders[i].goes_back;
	WARN_OF_COUNT(t->trace, threads,
	              "on %" PRIu64 " thread%s, B and E events go back in time and do not pair in "
	              "the order of the file; they are paired in the order of time");
}

void
timeline_finish(struct timeline *t)
{
	struct trace *trace = t->trace;
	bool stopped = trace->stopped; /* the events before any damage are still valid */

	trace->stopped = false;
	if (t->events) {
		trace_note_time(trace, t->first_ns);
		pair(t);
		for (struct record r;
		     !trace->stopped && order_next(&t->all, &r.key, &r.head, r.texts);)
			give_in_turn(t, &r);
		give_ties(t);
		warn_of_order(t);
	}
	trace->stopped |= stopped;
	order_release(&t->all);
	for (size_t i = 0; i < t->order_capacity; i++)
		buffer_release(&t->orders[i].open);
	free(t->orders);
	buffer_release(&t->ties);
	buffer_release(&t->text);
}
