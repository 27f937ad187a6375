/* The buffer of a stream, and cutting it into lines. */
#include "input/stream.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/mem.h"

enum {
	/*
	 * A chunk stays in the second-level cache from the read to the parse. It is no multiple of
	 * a page, since AMD's Zen 3 copies four times more slowly to an address that is 1 to 31
	 * bytes further into its page than the source, as malloc's large blocks are. Avoiding that
	 * saves 38% of the time of profile2tsv.
	 */
	CHUNK = (256 << 10) - 64,
	PULL_LEAST = 4096
};

struct stream *
stream_new(const struct source *source, const char *name)
{
	struct stream *s = mem_zeroed(1, sizeof(*s));

	s->source = source;
	s->state = mem_zeroed(1, source->state_size);
	s->name = name;
	s->chunk = CHUNK;
	return s;
}

struct stream *
stream_decoder(const struct source *source, struct stream *from)
{
	struct stream *s = stream_new(source, from->name);

	s->from = from;
	s->never_waits = from->never_waits;
	s->nesting = from->nesting;
	return s;
}

struct lookahead {
	struct stream *s;
	size_t offset, limit;
};

static size_t
pull_lookahead(struct stream *s, char *to, size_t n)
{
	struct lookahead *l = s->state;
	struct span ahead =
	    span_head(stream_peek(l->s, size_min(l->offset + 1, l->limit)), l->limit);

	ahead = span_head(span_from(ahead, l->offset), n);
	if (ahead.n)
		memcpy(to, ahead.p, ahead.n);
	l->offset += ahead.n;
	return ahead.n;
}

struct stream *
stream_lookahead(struct stream *s, size_t limit)
{
	static const struct source source = { pull_lookahead, NULL, sizeof(struct lookahead) };
	struct stream *ahead = stream_new(&source, s->name);

	*(struct lookahead *)ahead->state = (struct lookahead) { s, 0, limit };
	ahead->chunk = PULL_LEAST;
	ahead->fault_told = true; /* the reader of s reports any fault */
	return ahead;
}

struct stream *
stream_owning(struct stream *decoder)
{
	decoder->owns_from = true;
	return decoder;
}

struct stream *
stream_nested(struct stream *s)
{
	if (++s->nesting > NESTING_LIMIT)
		stream_fail(s, FAULT_ERROR, "more than the limit of %d nested containers",
		            NESTING_LIMIT);
	return s;
}

void
stream_close(struct stream *s)
{
	while (s) {
		struct stream *next = s->owns_from ? s->from : NULL;
		struct place at = stream_fault_place(s);

		if (s->source->release)
			s->source->release(s);
		if (s->fault && !s->fault_told)
			(s->fault == FAULT_ERROR ? diag_error : diag_damage)(at, "%s",
			                                                     s->fault_text);
		buffer_release(&s->held);
		free(s->breaks);
		free(s->state);
		free(s);
		s = next;
	}
}

size_t
stream_fail(struct stream *s, enum fault fault, const char *format, ...)
{
	va_list args;

	s->ended = true;
	if (s->fault)
		return 0;
	s->fault = fault;
	va_start(args, format);
	vsnprintf(s->fault_text, sizeof(s->fault_text), format, args);
	va_end(args);
	return 0;
}

void
stream_pass_fault(struct stream *from, struct stream *to)
{
	if (!from->fault)
		return;
	to->fault = from->fault;
	memcpy(to->fault_text, from->fault_text, sizeof(to->fault_text));
	from->fault_told = true;
}

static struct span
unread(const struct stream *s)
{
	return span_from(buffer_span(&s->held), s->at);
}

static size_t
pull(struct stream *s, char *to, size_t n)
{
	size_t got = s->ended ? 0 : s->source->pull(s, to, n);

	if (got == 0) {
		s->ended = true;
		/* If a decoder ran into the fault of its input, that is the cause to report. */
		if (s->from && s->from->fault && (s->fault || unread(s->from).n == 0))
			stream_pass_fault(s->from, s);
	}
	return got;
}

static bool
fill(struct stream *s)
{
	size_t kept = unread(s).n, got;
	size_t want = size_max(s->chunk - size_min(kept, s->chunk), s->chunk / 2);

	if (s->at)
		memmove(s->held.p, s->held.p + s->at, kept);
	s->held.n = kept;
	s->at = s->next_break = s->break_count = 0;
	want = size_max(want, PULL_LEAST);
	got = pull(s, buffer_reserve(&s->held, want), want);
	s->held.n += got;
	memset(s->held.p + s->held.n, 0, BUFFER_SLACK);
	return got > 0;
}

struct span
stream_peek(struct stream *s, size_t n)
{
	while (unread(s).n < n && fill(s))
		;
	return unread(s);
}

void
stream_skip(struct stream *s, size_t n)
{
	s->at += n;
	s->next_break = s->break_count = 0;
}

void
stream_unread(struct stream *s, struct span bytes)
{
	struct buffer all = { 0 };

	buffer_add(&all, bytes);
	buffer_add(&all, unread(s));
	memset(buffer_reserve(&all, 0), 0, BUFFER_SLACK);
	buffer_release(&s->held);
	s->held = all;
	s->at = s->next_break = s->break_count = 0;
}

size_t
stream_read(struct stream *s, char *to, size_t n)
{
	struct span bytes;

	if (unread(s).n == 0 && n >= PULL_LEAST)
		return pull(s, to, n);
	bytes = span_head(stream_peek(s, 1), n);
	if (bytes.n)
		memcpy(to, bytes.p, bytes.n);
	stream_skip(s, bytes.n);
	return bytes.n;
}

uint64_t
stream_discard(struct stream *s, uint64_t n)
{
	uint64_t left = n;

	for (size_t held; left && (held = stream_peek(s, 1).n); left -= held) {
		held = left < held ? (size_t)left : held;
		stream_skip(s, held);
	}
	return n - left;
}

bool
stream_skip_zeros(struct stream *s)
{
	for (struct span held; (held = stream_peek(s, 1)).n;) {
		size_t zeros = 0;

		while (zeros < held.n && held.p[zeros] == '\0')
			zeros++;
		stream_skip(s, zeros);
		if (zeros < held.n)
			return true;
	}
	return false;
}

void
stream_drain(struct stream *s)
{
	stream_discard(s, UINT64_MAX);
}

/* Waits for a whole line, and returns the offset of its LF among the unread bytes. */
static size_t
await_line(struct stream *s)
{
	size_t searched = 0;

	do {
		size_t at = span_index(span_from(unread(s), searched), '\n');

		searched = at == NOT_FOUND ? unread(s).n : searched + at;
		if (searched >= LINE_LIMIT) {
			stream_fail(s, FAULT_ERROR, "line reaches the limit of 64 MiB");
			s->held.n = s->at;
			return NOT_FOUND;
		}
		if (at != NOT_FOUND)
			return searched;
	} while (fill(s));
	if (searched == 0 || s->fault)
		return NOT_FOUND;
	s->unterminated = true;
	buffer_add_char(&s->held, '\n');
	return searched;
}

bool
stream_find_breaks(struct stream *s)
{
	size_t first = await_line(s);
	struct span window;

	if (first == NOT_FOUND)
		return false;
	if (!s->breaks)
		s->breaks = mem_resize(NULL, SCAN_WINDOW + SCAN_SPARE, sizeof(*s->breaks));
	window = span_head(span_from(unread(s), first), SCAN_WINDOW);
	s->next_break = 0;
	s->break_count =
	    scan.positions(window.p, window.n, '\n', '\n', (uint32_t)(s->at + first), s->breaks);
	return true;
}

bool
stream_block(struct stream *s, struct span *block)
{
	if (await_line(s) == NOT_FOUND)
		return false;
	*block = span_head(unread(s), span_last_index(unread(s), '\n') + 1);
	stream_skip(s, block->n);
	return true;
}

void
stream_trade_buffer(struct stream *s, struct buffer *spare)
{
	struct buffer taken = s->held;

	buffer_set(spare, unread(s));
	s->held = *spare;
	s->at = 0;
	*spare = taken;
}

bool
stream_peek_line(struct stream *s, size_t *offset, size_t limit, struct span *line)
{
	for (size_t searched = *offset; searched < limit;) {
		struct span ahead = span_head(stream_peek(s, searched + 1), limit);
		size_t at;

		if (ahead.n <= searched) {
			limit = ahead.n;
			break;
		}
		at = span_index(span_from(ahead, searched), '\n');
		if (at != NOT_FOUND) {
			*line = without_cr(span_from(span_head(ahead, searched + at), *offset));
			*offset = searched + at + 1;
			return true;
		}
		searched = ahead.n;
	}
	if (*offset >= limit)
		return false;
	*line = without_cr(span_from(span_head(unread(s), limit), *offset));
	*offset = limit;
	return true;
}
