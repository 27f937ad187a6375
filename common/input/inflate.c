/* gzip and zlib streams. */
#define ZLIB_CONST
#include <zlib.h>

#include "base/mem.h"
#include "input/decode.h"
#include "input/magic.h"

enum {
	EITHER_HEADER = MAX_WBITS + 32,
	TEXT_SNIFF = 32,
	STEP_MAX = 1 << 30 /* zlib counts in 32 bits */
};

struct inflater {
	z_stream z;
	bool gzip, between_members;
	bool to_the_end; /* of the input, and not just of the first member */
};

bool
at_gzip(struct stream *s)
{
	return span_starts(stream_peek(s, 1), SPAN("\x1f")) &&
	       span_starts(stream_peek(s, 2), SPAN("\x1f\x8b"));
}

bool
at_zlib(struct stream *s)
{
	struct span head = stream_peek(s, 2);

	if (span_starts(head, SPAN("x^"))) /* as text may start too */
		return !magic_is_ascii(span_head(stream_peek(s, TEXT_SNIFF), TEXT_SNIFF));
	return head.n >= 2 && head.p[0] == 0x78 && is_one_of(head.p[1], "\x01\x9c\xda");
}

static bool
start_next_member(struct stream *s, const char *kind)
{
	struct inflater *in = s->state;

	if (!in->to_the_end || !stream_skip_zeros(s->from))
		return false;
	if (!(in->gzip ? at_gzip : at_zlib)(s->from))
		return stream_fail(s, FAULT_DAMAGE, BYTES_AFTER, kind);
	return inflateReset(&in->z) == Z_OK;
}

static size_t
pull_inflated(struct stream *s, char *to, size_t n)
{
	struct inflater *in = s->state;
	z_stream *z = &in->z;
	const char *kind = in->gzip ? "gzip" : "zlib";

	z->next_out = (Bytef *)to;
	z->avail_out = (uInt)size_min(n, STEP_MAX);
	while (z->next_out == (Bytef *)to) {
		struct span packed;
		int status;

		if (in->between_members && !start_next_member(s, kind))
			return 0;
		/* zlib may still hold output, so wait for input only when it has asked for more. */
		packed = span_head(stream_peek(s->from, 0), STEP_MAX);
		z->next_in = (const Bytef *)packed.p;
		z->avail_in = (uInt)packed.n;
		status = inflate(z, Z_NO_FLUSH);
		stream_skip(s->from, packed.n - z->avail_in);
		in->between_members = status == Z_STREAM_END;
		if (status == Z_MEM_ERROR)
			mem_exhausted();
		if (status == Z_BUF_ERROR && stream_peek(s->from, 1).n == 0)
			return stream_fail(s, FAULT_DAMAGE,
			                   "%s data is cut short; copy or record the file again",
			                   kind);
		if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
			stream_fail(s, FAULT_DAMAGE, "%s data is damaged (%s); copy the file again",
			            kind, z->msg ? z->msg : "needs a dictionary");
			break;
		}
	}
	return (size_t)(z->next_out - (Bytef *)to);
}

static void
release_inflater(struct stream *s)
{
	inflateEnd(&((struct inflater *)s->state)->z);
}

struct stream *
decode_deflate(struct stream *from)
{
	static const struct source source = { pull_inflated, release_inflater,
		                              sizeof(struct inflater) };
	struct stream *s = stream_nested(stream_decoder(&source, from));
	struct inflater *in = s->state;

	in->to_the_end = in->gzip = at_gzip(from);
	if (inflateInit2(&in->z, EITHER_HEADER) != Z_OK)
		mem_exhausted();
	return s;
}

struct stream *
decode_all_deflated(struct stream *from)
{
	struct stream *s = decode_deflate(from);

	((struct inflater *)s->state)->to_the_end = true;
	return s;
}
