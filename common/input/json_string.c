/* The escapes of JSON strings, and a string as a stream. */
#include "input/json_string.h"

#include "base/integer.h"
#include "base/utf8.h"

enum {
	REPLACEMENT = 0xfffd
};

static bool
take_unit(struct span *s, uint32_t *unit)
{
	struct span digits = span_head(span_from(*s, size_min(s->n, 2)), 4);
	uint64_t value;

	if (!span_starts(*s, SPAN("\\u")) || digits.n < 4 || !take_hex(&digits, &value) || digits.n)
		return false;
	*unit = (uint32_t)value;
	*s = span_from(*s, 6);
	return true;
}

char *
json_unescape(char *to, struct span *s)
{
	size_t simple = s->n < 2 ? NOT_FOUND : span_index(SPAN("\"\\/bfnrt"), s->p[1]);
	struct span rest;
	uint32_t code, low;

	if (simple != NOT_FOUND) {
		*to = "\"\\/\b\f\n\r\t"[simple];
		*s = span_from(*s, 2);
		return to + 1;
	}
	if (!take_unit(s, &code))
		return NULL;
	rest = *s;
	if (code >> 10 == 0x36 && take_unit(&rest, &low) && low >> 10 == 0x37) {
		code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
		*s = rest;
	}
	return utf8_encode(to, code >> 11 == 0x1b ? REPLACEMENT : code);
}

/* Reads up to the closing quote, and leaves that. No text is longer than its escape. */
static size_t
pull_string(struct stream *s, char *to, size_t n)
{
	struct span all = span_head(stream_peek(s->from, JSON_ESCAPE_MAX), n);
	struct span rest = span_head(all, span_index(all, '"')), plain;
	char *end = to, *next;

	while (rest.n) {
		plain = span_head(rest, span_index(rest, '\\'));
		end = (char *)memcpy(end, plain.p, plain.n) + plain.n;
		if (plain.n == rest.n) {
			rest = span_from(rest, rest.n);
			break;
		}
		plain = span_between(rest.p + plain.n, all.p + all.n);
		next = plain.n >= JSON_ESCAPE_MAX || end == to ? json_unescape(end, &plain) : NULL;
		/* An escaped quote was not the end after all. */
		rest = !next                        ? span_head(plain, 0)
		       : plain.p <= rest.p + rest.n ? span_between(plain.p, rest.p + rest.n)
		                                    : span_head(plain, span_index(plain, '"'));
		end = next ? next : end;
	}
	if (end == to && !span_starts(all, SPAN("\"")))
		return all.n < JSON_ESCAPE_MAX
		           ? stream_fail(
		                 s, FAULT_DAMAGE,
		                 "the JSON is cut short; copy or record it again for the rest")
		           : stream_fail(s, FAULT_DAMAGE, "bad escape in a JSON string: %s",
		                         QUOTE(span_head(all, 6)));
	stream_skip(s->from, (size_t)(rest.p - all.p));
	**(uint64_t **)s->state += (uint64_t)(rest.p - all.p);
	return (size_t)(end - to);
}

struct stream *
json_decode_string(struct stream *from, uint64_t *consumed)
{
	static const struct source source = { pull_string, NULL, sizeof(consumed) };
	struct stream *s = stream_decoder(&source, from);

	*(uint64_t **)s->state = consumed;
	return s;
}
