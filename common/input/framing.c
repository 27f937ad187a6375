/*
 * Finds where xz and zstd data ends, by the sizes in its headers. libarchive does not tell: it
 * calls whatever follows damage, and drops the last of what it had unpacked.
 *
 *	zstd	frame header, (block header, block)..., checksum
 *	xz	stream header, (block header, LZMA2 chunk..., check)..., index, footer
 */
#include "input/decode.h"
#include "input/magic.h"

#define ALL_THE_REST UINT64_MAX /* of data that makes no sense, for the decoder to judge */

enum {
	LONGEST_HEADER = 18,
	WINDOW_LIMIT = 128 << 20, /* libzstd's, which libarchive cannot raise */
	XZ_HEADER = 12,
	XZ_FOOTER = 12,
	CRC32 = 4
};

struct framer {
	/* Looks at the start of a part, sets `next` to what follows it, and returns its size. */
	uint64_t (*next)(struct stream *s, const unsigned char *head);
	uint64_t rest;    /* of the part that is being passed on */
	uint64_t passed;  /* since the start of the frame */
	uint64_t numbers; /* that are still to come in an index */
	unsigned check_size;
	enum packing packing;
};

static uint64_t
little_endian(const unsigned char *bytes, unsigned n)
{
	uint64_t value = 0;

	while (n)
		value = value << 8 | bytes[--n];
	return value;
}

static uint64_t
zstd_block(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;
	bool last = head[0] & 1, one_byte_repeated = (head[0] >> 1 & 3) == 1;

	if (last)
		f->next = NULL;
	return 3 + (one_byte_repeated ? 1 : little_endian(head, 3) >> 3) +
	       (last ? f->check_size : 0);
}

static uint64_t
zstd_frame(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;
	unsigned flags = head[4];
	bool one_segment = flags & 0x20;
	unsigned id_at = one_segment ? 5 : 6, id_size = (1U << (flags & 3)) / 2;
	unsigned length_size = flags >> 6 ? 1U << (flags >> 6) : one_segment;
	uint64_t window = one_segment ? little_endian(head + id_at + id_size, length_size)
	                              : (UINT64_C(8) + (head[5] & 7)) << (7 + (head[5] >> 3));

	if (window > WINDOW_LIMIT)
		return stream_fail(s, FAULT_DAMAGE,
		                   "zstd data has a window over the limit of 128 MiB; "
		                   "unpack it with zstd -dc --long=31");
	if (little_endian(head + id_at, id_size))
		return stream_fail(s, FAULT_DAMAGE,
		                   "zstd data needs a dictionary; unpack it with zstd -dc -D FILE");
	f->check_size = flags & 4;
	f->next = zstd_block;
	return id_at + id_size + length_size;
}

static uint64_t xz_block(struct stream *s, const unsigned char *head);

/* What brings a part of this size to a multiple of four. */
static uint64_t
xz_padded(const struct framer *f, uint64_t size)
{
	return size + (0 - f->passed - size) % 4;
}

static uint64_t
xz_chunk(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;

	if (head[0] == 0) {
		f->next = xz_block;
		return xz_padded(f, 1) + f->check_size;
	}
	if (head[0] <= 2) /* stored */
		return 3 + (head[1] * 256U + head[2] + 1);
	if (head[0] < 0x80)
		return ALL_THE_REST;
	return (head[0] >= 0xc0 ? 6 : 5) + (head[3] * 256U + head[4] + 1);
}

/* A byte at a time: the last one of a number has no top bit. */
static uint64_t
xz_index(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;

	if (head[0] & 0x80 || --f->numbers)
		return 1;
	f->next = NULL;
	return xz_padded(f, 1) + CRC32 + XZ_FOOTER;
}

/* The index starts with a zero, and has a count and then two numbers for each block. */
static uint64_t
xz_block(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;

	f->next = head[0] ? xz_chunk : xz_index;
	f->numbers += head[0] ? 2 : 1;
	return head[0] ? (head[0] + 1U) * 4 : 1;
}

static uint64_t
xz_stream(struct stream *s, const unsigned char *head)
{
	struct framer *f = s->state;
	unsigned check = head[7] & 15;

	f->check_size = check ? 4U << (check - 1) / 3 : 0;
	f->next = xz_block;
	return XZ_HEADER;
}

/* Passes over padding and skippable frames, and sets `next` if a frame follows. */
static void
find_frame(struct stream *s)
{
	struct framer *f = s->state;
	bool zstd = f->packing == PACKING_ZSTD;

	f->passed = 0;
	while (!f->next && !s->fault && stream_skip_zeros(s->from)) {
		enum packing packing = magic_packing(s->from);
		struct span head = stream_peek(s->from, 8);

		if (packing != f->packing)
			stream_fail(s, FAULT_DAMAGE, BYTES_AFTER, zstd ? "zstd" : "xz");
		else if (!magic_is_skippable_frame(head))
			f->next = zstd ? zstd_frame : xz_stream;
		else if (head.n < 8 ||
		         !stream_discard(s->from, UINT64_C(8) + load_le32(head.p + 4)))
			stream_fail(s, FAULT_DAMAGE, "zstd data is cut short; copy the file again");
	}
}

static size_t
pull_frames(struct stream *s, char *to, size_t n)
{
	struct framer *f = s->state;

	if (f->rest == 0) {
		unsigned char head[LONGEST_HEADER] = { 0 };
		struct span held;

		if (!f->next)
			find_frame(s);
		if (!f->next)
			return 0;
		held = span_head(stream_peek(s->from, sizeof(head)), sizeof(head));
		if (held.n == 0)
			return 0;
		memcpy(head, held.p, held.n);
		f->rest = f->next(s, head);
		if (s->fault)
			return 0;
	}
	n = stream_read(s->from, to, f->rest < n ? (size_t)f->rest : n);
	f->rest -= n;
	f->passed += n;
	return n;
}

struct stream *
decode_frames(struct stream *from)
{
	static const struct source source = { pull_frames, NULL, sizeof(struct framer) };
	struct stream *s = stream_decoder(&source, from);

	((struct framer *)s->state)->packing = magic_packing(from);
	return s;
}
