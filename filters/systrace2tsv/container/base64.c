/* Decoding base64. */
#include "container/base64.h"

struct base64 {
	uint32_t bits;
	unsigned bit_count;
};

/* 64 or more if c is no digit. */
static unsigned
digit_value(char c)
{
	if (is_letter(c))
		return (unsigned)(c >= 'a' ? c - 'a' + 26 : c - 'A');
	return is_digit(c) ? (unsigned)(c - '0' + 52) : c == '+' ? 62 : c == '/' ? 63 : 64;
}

static size_t
pull_decoded(struct stream *s, char *to, size_t n)
{
	struct base64 *b = s->state;
	size_t made = 0;

	while (made == 0) {
		struct span text = span_head(stream_peek(s->from, 1), n);
		size_t used = 0;

		if (text.n == 0)
			return stream_fail(
			    s, FAULT_DAMAGE,
			    "the page is cut short; copy or record it again for the rest");
		for (; used < text.n; used++) {
			unsigned value = digit_value(text.p[used]);

			if (value < 64) {
				b->bits = b->bits << 6 | value;
				b->bit_count += 6;
			} else if (text.p[used] == '\n') {
				s->from->line++;
			} else if (!is_one_of(text.p[used], "= \t\r")) {
				break;
			}
			if (b->bit_count >= 8)
				to[made++] = (char)(b->bits >> (b->bit_count -= 8));
		}
		if (used == 0 && text.p[0] != '<')
			return stream_fail(s, FAULT_DAMAGE,
			                   "base64 data is damaged at %s; copy the file again",
			                   QUOTE(span_head(text, 1)));
		if (used == 0)
			return 0;
		stream_skip(s->from, used);
	}
	return made;
}

struct stream *
decode_base64(struct stream *from)
{
	static const struct source source = { pull_decoded, NULL, sizeof(struct base64) };

	return stream_decoder(&source, from);
}
