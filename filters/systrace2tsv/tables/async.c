/* The table `async`: slices that may end on another thread, and instants. */
#include "buffer.h"
#include "digits.h"
#include "ftrace/marker.h"
#include "tables/cells.h"

enum {
	SPARE_KEYS = 1024
};

static const struct column columns[] = {
	TS_COLUMN("it began"),
	{ "dur_ns", BY_DEFAULT, "time from begin to end; empty unless it is closed" },
	PID_COLUMN,
	PROCESS_COLUMN,
	{ "track", BY_DEFAULT, "name of its track, if it has one" },
	{ "cookie", BY_DEFAULT, "what tells it from others of that name" },
	{ "status", BY_DEFAULT, "closed, open or instant" },
	{ "name", BY_DEFAULT, "name as the program wrote it" },
	END_COLUMN,
	{ 0 }
};

struct begun {
	struct thread *writer; /* NULL once it has ended */
	int64_t ts_ns;
	char *text; /* of the marker, into which the spans point */
	struct marker marker;
};

struct async {
	struct dict keys; /* its ids index `begun` */
	struct begun *begun;
	size_t capacity, open;
	struct buffer key;
	uint64_t backward, unmatched, repeated;
};

static void
write_slice(struct trace *trace, const struct begun *b, const char *status, const int64_t *dur_ns)
{
	int64_t cookie;
	const struct cell row[] = {
		cell_time(trace, b->ts_ns),
		dur_ns ? cell_signed(*dur_ns) : EMPTY_CELL,
		cell_signed(b->marker.pid),
		cell_process(trace_thread(trace, b->marker.pid)),
		cell_text(b->marker.track),
		parse_signed(b->marker.value, &cookie) ? cell_signed(cookie)
		                                       : cell_text(b->marker.value),
		cell_string(status),
		cell_text(b->marker.name),
		dur_ns ? cell_time(trace, b->ts_ns + *dur_ns) : EMPTY_CELL,
	};

	write_row(trace, b->writer, row);
}

/* S and F go by name; on a track the name is no part of the key, since an end may leave it out. */
static struct span
key_of(struct async *a, const struct marker *m)
{
	bool by_name = m->kind == 'S' || m->kind == 'F';

	buffer_set(&a->key, KEY_OF(m->pid));
	buffer_add(&a->key, m->value);
	buffer_add(&a->key, by_name ? SPAN("\nname ") : SPAN("\ntrack "));
	buffer_add(&a->key, by_name ? m->name : m->track);
	return buffer_span(&a->key);
}

/* Cookies seldom repeat, so the keys of ended slices must go if memory is not to grow. */
static void
forget_ended(struct async *a)
{
	struct dict kept = { 0 };

	for (uint32_t id = 0; id < a->keys.count; id++) {
		struct begun b = a->begun[id];

		a->begun[id].writer = NULL;
		if (b.writer)
			a->begun[dict_add(&kept, a->keys.keys[id])] = b;
	}
	dict_release(&a->keys);
	a->keys = kept;
}

static void
begin(struct async *a, struct thread *thread, const struct event *e)
{
	uint32_t id;
	struct begun *b;

	if (a->keys.count > 2 * a->open + SPARE_KEYS)
		forget_ended(a);
	id = dict_add(&a->keys, key_of(a, &e->marker));
	GROW(a->begun, a->capacity, a->keys.count);
	b = &a->begun[id];
	if (b->writer) {
		a->repeated++;
		return;
	}
	*b = (struct begun) { thread, e->ts_ns, .text = mem_string(e->marker.text) };
	marker_parse((struct span) { b->text, e->marker.text.n }, &b->marker);
	a->open++;
}

static void
end(struct trace *trace, struct async *a, const struct event *e)
{
	uint32_t id = dict_find(&a->keys, key_of(a, &e->marker));
	struct begun *b = id == NO_ID ? NULL : &a->begun[id];
	int64_t dur_ns;

	if (!b || !b->writer) {
		a->unmatched++;
		return;
	}
	dur_ns = checked_duration(trace, b->ts_ns, e, &a->backward);
	write_slice(trace, b, "closed", &dur_ns);
	free(b->text);
	b->writer = NULL;
	a->open--;
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->kind != EVENT_MARKER)
		return;
	if (is_one_of(e->marker.kind, "SGT"))
		begin(trace->state, thread, e);
	else if (is_one_of(e->marker.kind, "FHU"))
		end(trace, trace->state, e);
	else if (is_one_of(e->marker.kind, "IN"))
		write_slice(trace, &(struct begun) { thread, e->ts_ns, NULL, e->marker }, "instant",
		            NULL);
}

static void
finish(struct trace *trace)
{
	struct async *a = trace->state;

	for (uint32_t id = 0; id < a->keys.count; id++) {
		if (a->begun[id].writer) {
			write_slice(trace, &a->begun[id], "open", NULL);
			free(a->begun[id].text);
		}
	}
	diag_count_rest(IN_FILE(trace->name), a->backward, BACKWARD_ENDS);
	if (a->unmatched || a->repeated)
		diag_warn(IN_FILE(trace->name),
		          "left out %" PRIu64 " async end%s with no begin and %" PRIu64
		          " repeated begin%s",
		          a->unmatched, plural(a->unmatched), a->repeated, plural(a->repeated));
	dict_release(&a->keys);
	free(a->begun);
	buffer_release(&a->key);
}

const struct maker async_maker = {
	.table = { "async", "an S/F or G/H pair, or an I or N instant", columns },
	.state_size = sizeof(struct async),
	.event = on_event,
	.finish = finish,
	.needs = "S, G, I or N markers",
};
