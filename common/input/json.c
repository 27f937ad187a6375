/* The slow paths of the JSON tokenizer: tokens that cross the end of the buffer, escapes and
 * errors. */
#include "input/json.h"

#include <stdarg.h>
#include <stdio.h>

#include "input/json_string.h"

enum {
	SHOWN = 20,  /* bytes of the input in a message */
	BEHIND = 64, /* consumed bytes that stay in the buffer, for a look back after a fault */
	HOLE = 16    /* so many NULs in a string are lost data, and no text */
};

static const char nothing[BUFFER_SLACK];

static uint64_t
position(const struct json *j)
{
	return j->offset + (uint64_t)(j->p - j->start);
}

/* Returns the unconsumed bytes to the stream, so that the next call must fetch them again. */
static void
detach(struct json *j)
{
	stream_skip(j->s, (size_t)(j->p - j->start));
	j->offset = position(j);
	j->start = j->p = j->end = nothing;
}

/* Starts to read the text, which is the end of what the memory holds. */
static void
attach(struct json *j, struct buffer *memory, struct span text)
{
	char *stops = buffer_reserve(&j->stops, text.n / 8 + 1);

	memory->p[memory->n] = '\0';
	j->start = j->p = text.p;
	j->end = text.p + text.n;
	memset(stops + text.n / 8, 0, sizeof(uint64_t));
	scan.string_stops(text.p, text.n + 1, (unsigned char *)stops);
}

/* The next n bytes, or all that are left. */
static struct span
look(struct json *j, size_t n)
{
	struct span held = span_between(j->p, j->end);
	size_t behind = size_min((size_t)(j->p - j->start), BEHIND);

	if (held.n >= n || j->fault || j->is_piece)
		return span_head(held, n);
	j->p -= behind;
	detach(j);
	held = stream_peek(j->s, behind + n);
	if (held.n == 0)
		return held;
	attach(j, &j->s->held, held);
	j->p += behind;
	return span_head(span_from(held, behind), n);
}

/* The last bytes that were consumed: up to n, and up to BEHIND. */
static struct span
look_back(const struct json *j, uint64_t n)
{
	size_t held = size_min((size_t)(j->p - j->start), BEHIND);

	return span_between(j->p - (n < held ? n : held), j->p);
}

static void
return_to_fault(struct json *j)
{
	j->start = j->at_fault.start;
	j->p = j->at_fault.p;
	j->end = j->at_fault.end;
}

void
json_init(struct json *j, struct stream *s)
{
	*j = (struct json) { .s = s };
	j->start = j->p = j->end = "";
	detach(j);
	buffer_reserve(&j->text, 0);
}

void
json_release(struct json *j)
{
	if (j->fault)
		return_to_fault(j);
	detach(j);
	buffer_release(&j->stops);
	buffer_release(&j->text);
}

struct stream *
json_detach(struct json *j)
{
	detach(j);
	return j->s;
}

void
json_add_extent(struct json *j, const struct json_extent *used)
{
	if (used->loose_values && !j->loose_values)
		j->first_loose_line = j->s->line + used->first_loose_line;
	if (used->lines)
		j->line_offset = j->offset + used->line_offset;
	j->loose_values += used->loose_values;
	j->offset += used->bytes;
	j->s->line += used->lines;
}

void
json_open_piece(struct json *piece, const struct json *whole, struct buffer *memory,
                struct span text)
{
	*piece = (struct json) { piece->s,
		                 .stops = piece->stops,
		                 .depth = whole->depth,
		                 .free_depth = whole->free_depth,
		                 .loose = whole->loose,
		                 .is_piece = true,
		                 .text = piece->text };
	piece->s->line = 0;
	attach(piece, memory, text);
}

/* Only the first fault is recorded. */
PRINTF_LIKE(3)
static void
fail(struct json *j, enum json_fault fault, const char *format, ...)
{
	va_list args;

	if (j->fault)
		return;
	va_start(args, format);
	vsnprintf(j->fault_text, sizeof(j->fault_text), format, args);
	va_end(args);
	j->fault = fault;
	j->fault_place = (struct place) { j->s->name, j->s->line + 1 };
	j->at_fault = (struct json_window) { j->start, j->p, j->end };
	j->start = j->p = j->end = nothing;
}

static uint64_t
column(const struct json *j)
{
	return position(j) - j->line_offset + 1;
}

static void
cut_short(struct json *j, uint64_t at)
{
	fail(j, JSON_CUT_SHORT, "the JSON is cut short at byte %" PRIu64 " of the line", at);
}

static void
bad_token(struct json *j, uint64_t at, const char *expected, struct span found)
{
	fail(j, JSON_BAD_SYNTAX, "bad JSON at byte %" PRIu64 " of the line: expected %s, found %s",
	     at, expected, QUOTE(span_head(found, SHOWN)));
}

static bool
is_all_zeros(struct span s)
{
	while (span_take(&s, (struct span) { nothing, 1 }))
		;
	return s.n == 0;
}

/* A crash may leave NULs in place of the rest of a file. */
void
json_expected(struct json *j, const char *what)
{
	uint64_t at = column(j);
	struct span found = look(j, SHOWN);

	if (found.n && found.p[0] != '\0') {
		bad_token(j, at, what, span_head(found, size_max(span_index(found, '\n'), 1)));
		return;
	}
	while (look(j, 1).n && *j->p == '\0')
		j->p++;
	if (j->p == j->end)
		cut_short(j, at);
	else
		bad_token(j, at, what, (struct span) { nothing, 1 });
}

static void
note_loose(struct json *j)
{
	if (j->loose_values++ == 0)
		j->first_loose_line = j->s->line + 1;
}

static void
pass_line_end(struct json *j)
{
	j->p++;
	j->s->line++;
	j->line_offset = position(j);
}

char
json_pass_space(struct json *j)
{
	for (;;) {
		const char *p = j->p;

		while (*p == ' ' || *p == '\t' || *p == '\r')
			p++;
		j->p = p;
		if (*p == '\n')
			pass_line_end(j);
		else if (p < j->end || look(j, 1).n == 0)
			return *j->p;
	}
}

bool
json_at_end(struct json *j)
{
	return json_peek(j) == '\0' && j->p == j->end;
}

static void
check_size(struct json *j)
{
	if (j->text.n >= LINE_LIMIT)
		fail(j, JSON_TOO_LARGE, "a JSON value reaches the limit of 64 MiB");
}

/* Moves the bytes up to `end` to j->text. */
static void
gather(struct json *j, const char *end)
{
	buffer_add(&j->text, span_between(j->p, end));
	j->p = end;
	check_size(j);
}

/* True if the whole text is the start of an escape sequence. */
static bool
starts_escape(struct span s)
{
	for (size_t i = 1; i < s.n; i++)
		if (i == 1 ? s.p[i] != 'u' : hex_value(s.p[i]) >= 16)
			return false;
	return true;
}

/* False if the backslash starts no escape. */
static bool
read_escape(struct json *j)
{
	struct span escape = look(j, JSON_ESCAPE_MAX);
	char *end = json_unescape(buffer_reserve(&j->text, JSON_ESCAPE_MAX), &escape);

	if (end) {
		buffer_commit(&j->text, end);
		j->p = escape.p;
		check_size(j);
	} else if (starts_escape(escape)) {
		cut_short(j, column(j));
	}
	return end || j->fault;
}

/* The input ends in a string. If it ends as an array of objects does, only a quote is wrong. */
static void
end_in_string(struct json *j)
{
	struct span tail = span_trim_right(look_back(j, BEHIND));

	span_take_end(&tail, SPAN("}"));
	if (span_ends(tail, SPAN("}]")) || span_ends(tail, SPAN("\"]")))
		fail(j, JSON_BAD_SYNTAX, "bad JSON: the last string has no closing quote");
	else
		cut_short(j, column(j));
}

/* Consumes a string, and leaves its text in j->text if that is to be kept. */
static void
read_string(struct json *j, bool keep)
{
	bool is_loose = false;

	j->text.n = 0;
	for (j->p++; !j->fault;) {
		if (look(j, 1).n == 0) {
			end_in_string(j);
		} else if (*j->p == '"') {
			j->p++;
			if (is_loose)
				note_loose(j);
			return;
		} else if (*j->p != '\\' && (unsigned char)*j->p >= ' ') {
			if (keep)
				gather(j, json_next_stop(j, j->p));
			else
				j->p = json_next_stop(j, j->p);
		} else if (*j->p != '\\' || !read_escape(j)) {
			is_loose = j->loose && *j->p != '\n' && !is_all_zeros(look(j, HOLE));
			if (is_loose)
				gather(j, j->p + 1);
			else
				json_expected(j, *j->p == '\\' ? "an escape sequence"
				                               : "the rest of a string");
		}
		if (!keep)
			j->text.n = 0;
	}
}

static bool
is_bare(char c)
{
	return is_word(c) || c == '-' || c == '+' || c == '.';
}

static bool
is_loose_word(struct span word)
{
	if (word.n && is_one_of(word.p[0], "+-"))
		word = span_from(word, 1);
	return span_equal_fold(word, SPAN("inf")) || span_equal_fold(word, SPAN("infinity")) ||
	       span_equal_fold(word, SPAN("nan"));
}

/* Consumes a number or a word, and leaves it in j->text. */
static enum json_type
read_bare(struct json *j)
{
	uint64_t at = column(j);
	struct span text;

	j->text.n = 0;
	do {
		const char *end = j->p;

		while (is_bare(*end))
			end++;
		gather(j, end);
	} while (j->p == j->end && look(j, 1).n);
	memset(buffer_reserve(&j->text, 1), 0, sizeof(uint64_t));
	text = buffer_span(&j->text);
	if (json_number_end(text.p) == text.p + text.n)
		return JSON_NUMBER;
	if (span_is(text, "true") || span_is(text, "false") || span_is(text, "null"))
		return JSON_WORD;
	if (j->loose && (text.n ? is_loose_word(text) : is_one_of(*j->p, ",}]"))) {
		note_loose(j);
		return JSON_LOOSE;
	}
	if (text.n == 0 || *j->p == '\0')
		json_expected(j, "a value");
	else
		bad_token(j, at, "a value", text);
	return JSON_NONE;
}

void
json_enter(struct json *j)
{
	j->p++;
	j->first = true;
	if (++j->depth > j->free_depth + JSON_DEPTH_LIMIT)
		fail(j, JSON_TOO_LARGE, "JSON is nested deeper than the limit of %d",
		     JSON_DEPTH_LIMIT);
}

bool
json_leave(struct json *j, char closer)
{
	if (!json_take(j, closer))
		return false;
	j->depth--;
	j->first = false;
	return true;
}

static bool
next_item(struct json *j, char closer)
{
	if (json_leave(j, closer))
		return false;
	if (!j->first && !json_take(j, ','))
		json_expected(j, closer == ']' ? "a comma or ]" : "a comma or }");
	j->first = false;
	return !j->fault;
}

bool
json_element(struct json *j)
{
	return next_item(j, ']');
}

bool
json_any_member(struct json *j, struct span *key)
{
	const char *stop;

	if (!next_item(j, '}'))
		return false;
	if (json_peek(j) != '"') {
		json_expected(j, "a key in double quotes");
		return false;
	}
	stop = json_next_stop(j, j->p + 1);
	if (key && stop[0] == '"' && stop[1] == ':') {
		*key = span_between(j->p + 1, stop);
		j->p = stop + 2;
		return true;
	}
	read_string(j, key);
	if (key)
		*key = buffer_span(&j->text);
	if (!json_take(j, ':'))
		json_expected(j, "a colon");
	return !j->fault;
}

enum json_type
json_any_value(struct json *j, struct span *text)
{
	char first = json_peek(j);
	enum json_type type = JSON_STRING;

	if (first == '{' || first == '[') {
		json_skip(j);
		j->text.n = 0;
		type = first == '{' ? JSON_OBJECT : JSON_ARRAY;
	} else if (first == '"') {
		read_string(j, true);
	} else {
		type = read_bare(j);
	}
	if (j->fault)
		j->text.n = 0;
	*text = buffer_span(&j->text);
	return j->fault ? JSON_NONE : type;
}

static ALWAYS_INLINE void
skip_value(struct json *j)
{
	char first = json_peek(j);
	const char *stop;
	struct span text;

	if (first == '{' || first == '[')
		json_skip(j);
	else if (first != '"')
		json_value(j, &text);
	else if (*(stop = json_next_stop(j, j->p + 1)) == '"')
		j->p = stop + 1;
	else
		read_string(j, false);
}

void
json_skip(struct json *j)
{
	char first = json_peek(j);

	if (first == '{') {
		for (json_enter(j); json_member(j, NULL);)
			skip_value(j);
	} else if (first == '[') {
		for (json_enter(j); json_element(j);)
			skip_value(j);
	} else {
		skip_value(j);
	}
}

struct stream *
json_begin_string(struct json *j)
{
	j->p++;
	detach(j);
	return json_decode_string(j->s, &j->offset);
}

/* Consumes the rest of the string, whatever it holds. */
void
json_end_string(struct json *j)
{
	for (bool escaped = false; look(j, 1).n;) {
		char c = *j->p;

		if (c == '\n')
			pass_line_end(j);
		else
			j->p++;
		if (c == '"' && !escaped)
			return;
		escaped = c == '\\' && !escaped;
	}
	cut_short(j, column(j));
}

/* A string that lost a quote runs on to the next one, which may open the next object's first key.
 */
static void
clear_fault(struct json *j)
{
	struct span behind;

	j->fault = JSON_SOUND;
	return_to_fault(j);
	behind = look_back(j, position(j) - j->searched);
	j->p -= span_take_end(&behind, SPAN("\""));
	behind = span_trim_right(without_cr(behind));
	if (span_ends(behind, SPAN("{")))
		j->p = behind.p + behind.n - 1;
}

static bool
is_at_key(struct json *j, const char *const *keys)
{
	for (; *keys; keys++) {
		struct span ahead = span_from(look(j, strlen(*keys) + 2), 1);

		if (span_take(&ahead, span_of(*keys)) && span_is(ahead, "\""))
			return true;
	}
	return false;
}

char
json_recover(struct json *j, const char *const *keys, bool skip_arrays)
{
	bool in_value = j->depth > 0 || skip_arrays;

	for (bool after_colon = false;;) {
		char c;

		if (j->fault == JSON_BAD_SYNTAX)
			clear_fault(j);
		if (json_at_end(j))
			return '\0';
		c = *j->p;
		j->searched = position(j) + 1;
		j->depth = 0;
		j->first = true;
		if (after_colon && (c == '{' || (c == '[' && skip_arrays)))
			json_skip(j);
		else if (c == '{' || (c == '"' && is_at_key(j, keys)))
			return c;
		else
			j->p++;
		after_colon = c == ':' && in_value;
	}
}
