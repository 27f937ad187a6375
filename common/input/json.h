/*
 * JSON, read from a stream a token at a time, in memory that does not grow with the input.
 * The caller walks the values that it wants, and skips the others:
 *
 *	json_enter(j);
 *	while (json_member(j, &key))
 *		if (span_is(key, "ts"))
 *			type = json_value(j, &text);
 *		else
 *			json_skip(j);
 *
 * The syntax is that of RFC 8259. Bytes that are not UTF-8 pass unchanged, and half a surrogate
 * pair becomes U+FFFD. Text that a call returns is valid until the next call, and is followed by
 * BUFFER_SLACK readable bytes. After a fault every call finds nothing, so loops end by themselves.
 *
 * A caller that sets `loose` also gets the values that careless programs write: a bare inf,
 * infinity or nan, a missing value, and in a string a backslash that starts no escape or a control
 * character other than LF, which stand for themselves.
 */
#ifndef JSON_H
#define JSON_H

#include "base/integer.h"
#include "input/stream.h"

enum {
	JSON_DEPTH_LIMIT = 256
};

enum json_type {
	JSON_NONE, /* a fault */
	JSON_STRING,
	JSON_NUMBER, /* its text is as it was written */
	JSON_WORD,   /* true, false or null */
	JSON_LOOSE,  /* inf, infinity or nan as it was written, or a missing value with no text */
	JSON_ARRAY,
	JSON_OBJECT
};

enum json_fault {
	JSON_SOUND,
	JSON_BAD_SYNTAX,
	JSON_CUT_SHORT,
	JSON_TOO_LARGE /* too deep, or a value that is not skipped reaches LINE_LIMIT */
};

struct json {
	struct stream *s;            /* the tokenizer counts its lines */
	const char *start, *p, *end; /* the stream's buffer and the next byte; *end is NUL */
	struct buffer stops;         /* from scan.string_stops(), for start to end */
	uint64_t offset;             /* of start */
	uint64_t line_offset;
	size_t depth;      /* the arrays and objects that are open */
	size_t free_depth; /* of those, how many do not count toward the limit */
	bool first;        /* the innermost has had no element yet */
	bool loose;
	bool is_piece;      /* see json_open_piece() */
	struct buffer text; /* a token that had to be copied out of the buffer */

	uint64_t loose_values, first_loose_line;

	enum json_fault fault;
	struct json_window {
		const char *start, *p, *end;
	} at_fault;
	uint64_t searched; /* the offset up to which json_recover() has searched */
	struct place fault_place;
	char fault_text[300]; /* with the byte's place in its line */
};

void json_init(struct json *j, struct stream *s);

/* Leaves the stream after the last token, or at the fault. */
void json_release(struct json *j);

/* True if nothing but white space is left, or after a fault. */
bool json_at_end(struct json *j);

/* Consumes the bracket or brace that json_peek() has shown. */
void json_enter(struct json *j);

/* True if the array has another element. Otherwise it consumes the closing bracket. */
bool json_element(struct json *j);

/* For a caller with a syntax of its own. The first is false if the closer is not next. */
bool json_leave(struct json *j, char closer);
void json_expected(struct json *j, const char *what);

void json_skip(struct json *j);

/*
 * Gives the string that json_peek() has shown as a stream, which may be of any length, may hold
 * control characters, and has its own faults. Close that, and then call json_end_string().
 */
struct stream *json_begin_string(struct json *j);
void json_end_string(struct json *j);

/*
 * Clears a fault of syntax, and searches for an opening brace, or for one of the keys, whose list
 * ends with NULL. Returns the brace or the key's quote without consuming it, or NUL at the end.
 * Quotes and nesting are not trusted, so the caller sets `depth`, and may call this again if what
 * was found is of no use. Inside a value, an object after a colon is skipped, and with
 * `skip_arrays` so is an array.
 */
char json_recover(struct json *j, const char *const *keys, bool skip_arrays);

/*
 * These let threads read the next part of the input in pieces. json_detach() returns the stream,
 * just after the last token. Each piece that is taken from it is read by a tokenizer of its own,
 * and then added to the first tokenizer, in order, as far as it was used.
 */
struct json_extent {
	uint64_t bytes, lines, line_offset, loose_values, first_loose_line;
};

struct stream *json_detach(struct json *j);
void json_add_extent(struct json *j, const struct json_extent *used);

/*
 * Makes `piece` read the text, which is the end of what `memory` holds, at the depth of `whole`.
 * Its own stream only counts lines. Text that it returns, unless in piece->text, stays valid.
 */
void json_open_piece(struct json *piece, const struct json *whole, struct buffer *memory,
                     struct span text);

/* Returns what a piece has consumed. */
static inline struct json_extent
json_extent_of(const struct json *piece)
{
	return (struct json_extent) { (uint64_t)(piece->p - piece->start), piece->s->line,
		                      piece->line_offset, piece->loose_values,
		                      piece->first_loose_line };
}

/* The slow paths of the inline functions below, which handle only the common case. */
char json_pass_space(struct json *j);
bool json_any_member(struct json *j, struct span *key);
enum json_type json_any_value(struct json *j, struct span *text);

/* The first byte of the next token, or NUL at the end. */
static ALWAYS_INLINE char
json_peek(struct json *j)
{
	if ((unsigned char)*j->p > ' ')
		return *j->p;
	return json_pass_space(j);
}

/* Consumes a byte of punctuation. False if it is not next. */
static inline bool
json_take(struct json *j, char c)
{
	if (json_peek(j) != c)
		return false;
	j->p++;
	return true;
}

/* The first quote, backslash or control character from p on. */
static ALWAYS_INLINE const char *
json_next_stop(const struct json *j, const char *p)
{
	for (;; p += 56) {
		size_t at = (size_t)(p - j->start);
		uint64_t stops = load_le64(j->stops.p + at / 8) >> at % 8;

		if (stops)
			return p + __builtin_ctzll(stops);
	}
}

/* Where the number at p ends, or NULL if there is none. */
static ALWAYS_INLINE const char *
json_number_end(const char *p)
{
	p += *p == '-';
	if (!is_digit(*p))
		return NULL;
	p = *p == '0' ? p + 1 : digits_end(p);
	if (*p == '.') {
		if (!is_digit(p[1]))
			return NULL;
		p = digits_end(p + 1);
	}
	if (*p != 'e' && *p != 'E')
		return p;
	p += 1 + (p[1] == '+' || p[1] == '-');
	return is_digit(*p) ? digits_end(p) : NULL;
}

/* Consumes the next key and its colon; key may be NULL. If there is none, leaves the object. */
static ALWAYS_INLINE bool
json_member(struct json *j, struct span *key)
{
	const char *p = j->p, *stop;

	if (j->first || *p++ == ',') {
		if (*p == '"' && memcmp(stop = json_next_stop(j, p + 1), "\":", 2) == 0) {
			if (key)
				*key = span_between(p + 1, stop);
			j->p = stop + 2;
			j->first = false;
			return true;
		}
	} else if (*j->p == '}') {
		j->p++;
		j->depth--;
		return false;
	}
	return json_any_member(j, key);
}

/* Consumes a value. An array or an object is skipped, and has no text. */
static ALWAYS_INLINE enum json_type
json_value(struct json *j, struct span *text)
{
	char first = json_peek(j);
	const char *p = j->p, *end;

	if (first == '"') {
		if (*(end = json_next_stop(j, p + 1)) == '"') {
			*text = span_between(p + 1, end);
			j->p = end + 1;
			return JSON_STRING;
		}
	} else if ((end = json_number_end(p)) && (*end == ',' || *end == '}' || *end == '\n')) {
		*text = span_between(p, end);
		j->p = end;
		return JSON_NUMBER;
	}
	return json_any_value(j, text);
}

#endif
