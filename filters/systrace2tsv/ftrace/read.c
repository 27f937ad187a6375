/*
 * Reading, parsing and writing the table each take about a third of the time. So while one thread
 * reads and parses a block of lines, another feeds its parsed block to the model.
 */
#include "ftrace/read.h"

#include <stdatomic.h>

#include "os/workers.h"

enum {
	ALONE_FIRST = 1024, /* lines read before threads start; a short trace needs none */
	BLOCK_MIN = 128 << 10,
	LINES_MAX = 4096,
	THREADS_MAX = 3
};

struct block {
	struct buffer memory;
	uint64_t lines_before;
	size_t count;
	struct prefix_parser parser;
	struct parsed_line lines[LINES_MAX];
};

struct bulk {
	struct text *text;
	struct stream *s;
	atomic_bool stopped;
	struct block *blocks; /* one for each thread */
	uint32_t breaks[SCAN_WINDOW + SCAN_SPARE];
};

static inline bool
is_for_caller(struct span line)
{
	line = span_trim_right(line);
	return span_ends(line, SPAN(SCRIPT_END)) || span_ends(line, SPAN("TRACE:"));
}

/* Splits off the lines of one block, and returns how many bytes they cover. */
static size_t
split_lines(struct bulk *bulk, struct block *b, struct span held)
{
	struct parsed_line *next = b->lines;
	size_t start = 0;
	bool more = true;

	for (size_t at = 0; more && at < held.n; at += SCAN_WINDOW) {
		size_t found = scan.positions(held.p + at, size_min(held.n - at, SCAN_WINDOW), '\n',
		                              '\n', (uint32_t)at, bulk->breaks);

		for (size_t i = 0; i < found; i++) {
			struct span line =
			    without_cr((struct span) { held.p + start, bulk->breaks[i] - start });

			more = next < b->lines + LINES_MAX && !is_for_caller(line);
			if (!more)
				break;
			next++->text = line;
			start = bulk->breaks[i] + 1;
		}
	}
	b->count = (size_t)(next - b->lines);
	return start;
}

static bool
take(void *context, size_t worker)
{
	struct bulk *bulk = context;
	struct block *b = &bulk->blocks[worker];

	if (bulk->stopped)
		return false;
	stream_skip(bulk->s, split_lines(bulk, b, stream_peek(bulk->s, BLOCK_MIN)));
	if (b->count == 0)
		return false;
	stream_trade_buffer(bulk->s, &b->memory);
	b->lines_before = bulk->s->line;
	bulk->s->line += b->count;
	return true;
}

static void
work(void *context, size_t worker)
{
	struct bulk *bulk = context;
	struct block *b = &bulk->blocks[worker];
	struct text *text = bulk->text;

	text_parse(&b->parser, text->trace->request->ops->fields, b->lines, b->count);
	workers_await_turn();
	text_apply(text, b->lines, b->count, (struct place) { bulk->s->name, b->lines_before + 1 },
	           false);
	bulk->stopped = text->trace->stopped;
}

static void
read_in_bulk(struct text *text, struct stream *s)
{
	struct bulk bulk = { .text = text, .s = s };
	size_t threads = size_min(workers_count(), THREADS_MAX);

	bulk.blocks = mem_table(threads, sizeof(*bulk.blocks));
	workers_run(&(struct workers_job) { take, work, &bulk }, threads);
	for (size_t i = 0; i < threads; i++) {
		text->parser.counter_clock |= bulk.blocks[i].parser.counter_clock;
		buffer_release(&bulk.blocks[i].memory);
	}
	free(bulk.blocks);
}

bool
text_next_line(struct text *text, struct stream *s, struct span *line)
{
	/* A live input must not wait for a full block, and a decompressor cannot keep up. */
	if (++text->lines_alone == ALONE_FIRST && s->never_waits && !s->from &&
	    workers_count() > 1) {
		read_in_bulk(text, s);
		text->lines_alone = 0;
	}
	return !text->trace->stopped && stream_line(s, line);
}

void
text_line(struct text *text, const struct stream *s, struct span line)
{
	struct parsed_line parsed;

	parsed.text = line;
	text_parse(&text->parser, text->trace->request->ops->fields, &parsed, 1);
	text_apply(text, &parsed, 1, stream_place(s), s->unterminated);
}

bool
text_read(struct text *text, struct stream *s, struct span *opener)
{
	while (text_next_line(text, s, opener)) {
		if (text_opens_atrace(*opener))
			return true;
		text_line(text, s, *opener);
	}
	if (!s->fault && !text->trace->stopped && text->promised > text->trace->events)
		diag_warn(IN_FILE(s->name),
		          "the header counts %" PRIu64 " events, but there are %" PRIu64
		          "; the file was trimmed or cut short",
		          text->promised, text->trace->events);
	return false;
}
