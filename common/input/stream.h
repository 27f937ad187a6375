/*
 * Buffered input from any source: a file, an archive member, or a decoder that reads another
 * stream. Text that a call returns is in the buffer, is valid until the next call, and is
 * followed by BUFFER_SLACK readable bytes.
 *
 * A source that meets damage records a fault and ends. The bytes before it are still read, but an
 * unfinished last line is not. stream_close() reports the fault.
 */
#ifndef STREAM_H
#define STREAM_H

#include "base/buffer.h"
#include "base/diag.h"
#include "base/scan.h"

enum {
	LINE_LIMIT = 64 << 20,
	NESTING_LIMIT = 8
};

enum fault {
	FAULT_NONE,
	FAULT_DAMAGE, /* which --lenient forgives */
	FAULT_ERROR
};

struct stream;

struct source {
	/* Stores 1 to n bytes and returns how many, or 0 at the end. n is at least 4096. */
	size_t (*pull)(struct stream *s, char *to, size_t n);
	void (*release)(struct stream *s); /* may be NULL */
	size_t state_size;
};

struct stream {
	const struct source *source;
	void *state;         /* the source's; zeroed at first */
	struct stream *from; /* what a decoder reads, else NULL */
	bool owns_from;      /* closes it too */
	bool never_waits;    /* a regular file is at the bottom */
	unsigned nesting;    /* the number of containers around these bytes */
	const char *name;    /* borrowed */

	struct buffer held;
	size_t at;         /* the first byte of held that is not yet consumed */
	size_t chunk;      /* how much to pull at a time */
	bool ended;        /* the source has no more */
	bool unterminated; /* the last line had no LF */
	uint64_t line;     /* lines consumed by stream_line() */

	uint32_t *breaks; /* the offsets of the next LFs in held */
	size_t next_break, break_count;

	enum fault fault;
	bool fault_told; /* reported, or passed on to the stream that reads this one */
	char fault_text[300];
};

struct stream *stream_new(const struct source *source, const char *name);
struct stream *stream_decoder(const struct source *source, struct stream *from);

/* A stream of the next `limit` bytes of s. Reading it consumes nothing of s. */
struct stream *stream_lookahead(struct stream *s, size_t limit);

/* Makes a decoder close what it reads, and returns it. */
struct stream *stream_owning(struct stream *decoder);

/* Counts one more container around s, and returns it. Past the limit, s gets a fault. */
struct stream *stream_nested(struct stream *s);

/* Reports the fault, if there is one that nobody was told of, and frees s, which may be NULL. */
void stream_close(struct stream *s);

/* For sources. Only the first fault is kept. Returns 0, which is what pull() returns then. */
size_t stream_fail(struct stream *s, enum fault fault, const char *format, ...) PRINTF_LIKE(3);

/* Hands the fault of one stream to another, which reports it in its place. */
void stream_pass_fault(struct stream *from, struct stream *to);

/* Returns all buffered bytes, after waiting for at least n bytes or the end. Consumes nothing. */
struct span stream_peek(struct stream *s, size_t n);

/* Consumes bytes that stream_peek() returned. */
void stream_skip(struct stream *s, size_t n);

/* Puts bytes back in front of those that are not yet consumed. */
void stream_unread(struct stream *s, struct span bytes);

/* Reads 1 to n bytes, or 0 at the end. */
size_t stream_read(struct stream *s, char *to, size_t n);

/* Consumes up to n bytes, and returns how many there were. */
uint64_t stream_discard(struct stream *s, uint64_t n);

/* Consumes zeros, with which tapes and disks pad a file. False if nothing follows them. */
bool stream_skip_zeros(struct stream *s);

/* Consumes the rest, so that a checksum at the end is checked. */
void stream_drain(struct stream *s);

/* Consumes one or more whole lines, each with its LF. Does not count them. False at the end. */
bool stream_block(struct stream *s, struct span *block);

/* Takes the memory that holds the last block, in exchange for *spare. */
void stream_trade_buffer(struct stream *s, struct buffer *spare);

/*
 * Looks at the line that starts *offset bytes ahead, and moves *offset past it. A line is cut off
 * where it reaches the limit. False at the end, and at the limit.
 */
bool stream_peek_line(struct stream *s, size_t *offset, size_t limit, struct span *line);

/* For stream_line(): waits for a line, and finds the LFs ahead. False at the end. */
bool stream_find_breaks(struct stream *s);

static inline struct span
without_cr(struct span line)
{
	while (line.n && line.p[line.n - 1] == '\r')
		line.n--;
	return line;
}

/* Consumes a line, and returns it without its LF and any CRs before that. False at the end. */
static inline bool
stream_line(struct stream *s, struct span *line)
{
	size_t end;

	if (s->next_break == s->break_count && !stream_find_breaks(s))
		return false;
	end = s->breaks[s->next_break++];
	*line = without_cr((struct span) { s->held.p + s->at, end - s->at });
	s->at = end + 1;
	s->line++;
	return true;
}

static inline struct place
stream_place(const struct stream *s)
{
	return (struct place) { s->name, s->line };
}

/* The line that a fault cut off, if lines are being counted. */
static inline struct place
stream_fault_place(const struct stream *s)
{
	return (struct place) { s->name, s->line ? s->line + 1 : 0 };
}

#endif
