/*
 * The input is cut into pieces where the bytes look like those after the latest event:
 *
 *	...,"ts":7},\n{"args":...
 *	          ^^^^^^^^^^^
 *
 * Such a cut may be inside an event. The piece before it then fails to parse to its end, and all
 * that follows its last whole event goes back to the stream, as it does after bad syntax. On two
 * cores, this saves 30% of the time on the benchmark's trace.json.
 */
#include "chrome/bulk.h"

#include <stdatomic.h>

#include "os/workers.h"

enum {
	/* So many events repay the start of threads, and as many are first read alone. */
	WORTHWHILE = 4096,
	PIECE = 256 << 10,
	PIECE_EVENTS = 8192,
	SEPARATOR_MAX = 64,
	THREADS_MAX = 3
};

struct parsed {
	struct chrome_event event;
	uint64_t lines_before; /* in its piece */
};

struct piece {
	_Alignas(CACHE_LINE) struct buffer memory;
	struct span text;
	struct stream lines;
	struct json j;
	struct chrome_parser parser;
	struct arena arena;
	struct parsed *events;
	size_t count, capacity;
};

struct bulk {
	const struct bulk_plan *plan;
	struct chrome *chrome;
	struct json *j;
	struct buffer separator;
	uint64_t events;
	atomic_bool stopped;
	struct buffer unused; /* the bytes after the last event that was taken */
	struct piece pieces[THREADS_MAX];
};

/* Takes the closing brace, and what follows it up to the end of the next key. */
static bool
learn_separator(struct buffer *separator, struct span ahead)
{
	struct span rest = ahead = span_head(ahead, SEPARATOR_MAX), before, key;

	if (!span_cut(&rest, '"', &before) || !span_cut(&rest, '"', &key) ||
	    span_index(before, '{') == NOT_FOUND)
		return false;
	buffer_set(separator, SPAN("}"));
	buffer_add(separator, span_head(ahead, ahead.n - rest.n));
	return true;
}

static bool
take(void *context, size_t worker)
{
	struct bulk *bulk = context;
	struct piece *piece = &bulk->pieces[worker];
	struct stream *s = bulk->j->s;
	struct span ahead;
	size_t end;

	if (bulk->stopped)
		return false;
	ahead = span_head(stream_peek(s, PIECE / 2), PIECE);
	for (end = ahead.n; (end = span_last_index(span_head(ahead, end), '}')) != NOT_FOUND;)
		if (span_starts(span_from(ahead, end), buffer_span(&bulk->separator)))
			break;
	if (end == NOT_FOUND)
		return false;
	piece->text = span_head(ahead, end + 1);
	stream_skip(s, piece->text.n);
	stream_trade_buffer(s, &piece->memory);
	buffer_commit(&piece->memory, piece->text.p + piece->text.n);
	return true;
}

/* False unless a whole and plain event is next. */
static bool
parse_event(const struct bulk *bulk, struct piece *piece, struct parsed *to)
{
	struct json *j = &piece->j;

	while (json_take(j, ','))
		;
	if (json_peek(j) != '{')
		return false;
	to->lines_before = piece->lines.line;
	chrome_begin(&piece->parser, &to->event);
	json_enter(j);
	for (struct span key; chrome_parse(&piece->parser, j, &key); json_skip(j))
		if (bulk->plan->is_trace_key(key) || !chrome_ignores_member(j, key))
			return false;
	return !j->fault;
}

/* Parses as many events as the list holds, and notes where they end. False if there are no more. */
static bool
parse_events(const struct bulk *bulk, struct piece *piece, struct json_extent *used)
{
	for (piece->count = 0; piece->count < PIECE_EVENTS; piece->count++) {
		if (piece->count == piece->capacity)
			piece->events = mem_reserve(piece->events, &piece->capacity,
			                            piece->count + 1, sizeof(*piece->events));
		if (!parse_event(bulk, piece, &piece->events[piece->count]))
			return false;
		*used = json_extent_of(&piece->j);
	}
	return true;
}

static void
work(void *context, size_t worker)
{
	struct bulk *bulk = context;
	struct piece *piece = &bulk->pieces[worker];
	const struct stream *s = bulk->j->s;
	struct json_extent used = { 0 };

	json_open_piece(&piece->j, bulk->j, &piece->memory, piece->text);
	for (bool more = true; more; arena_release(&piece->arena)) {
		more = parse_events(bulk, piece, &used);
		workers_await_turn();
		if (bulk->stopped) {
			used = (struct json_extent) { 0 };
			piece->count = 0;
			more = false;
		}
		for (const struct parsed *p = piece->events; p < piece->events + piece->count; p++)
			chrome_take_event(
			    bulk->chrome, &p->event,
			    (struct place) { s->name, s->line + p->lines_before + 1 });
		bulk->events += piece->count;
	}
	json_add_extent(bulk->j, &used);
	buffer_add(&bulk->unused, span_from(piece->text, (size_t)used.bytes));
	bulk->stopped = bulk->unused.n > 0;
}

static void
read_pieces(struct bulk *bulk, size_t threads)
{
	for (struct piece *piece = bulk->pieces; piece < bulk->pieces + threads; piece++) {
		json_init(&piece->j, &piece->lines);
		piece->parser.with_args = bulk->chrome->parser.with_args;
		piece->parser.arena = &piece->arena;
	}
	workers_run(&(struct workers_job) { take, work, bulk }, threads);
	stream_unread(bulk->j->s, buffer_span(&bulk->unused));
	for (struct piece *piece = bulk->pieces; piece < bulk->pieces + threads; piece++) {
		json_release(&piece->j);
		chrome_parser_release(&piece->parser);
		buffer_release(&piece->memory);
		free(piece->events);
	}
	buffer_release(&bulk->unused);
}

static uint64_t
read_in_bulk(const struct bulk_plan *plan, struct chrome *c, struct json *j)
{
	struct bulk bulk = { plan, c, .j = j };

	if (learn_separator(&bulk.separator, stream_peek(json_detach(j), SEPARATOR_MAX)))
		read_pieces(&bulk, size_min(workers_count(), THREADS_MAX));
	buffer_release(&bulk.separator);
	return bulk.events;
}

/* The wait doubles after each try that fails, so that an unusual file loses little time. */
void
bulk_try(struct bulk_plan *plan, struct chrome *c, struct json *j)
{
	if (++plan->events_alone >> plan->failures < WORTHWHILE || workers_count() == 1)
		return;
	plan->failures = read_in_bulk(plan, c, j) < WORTHWHILE ? plan->failures + 1 : 0;
	plan->events_alone = 0;
}
