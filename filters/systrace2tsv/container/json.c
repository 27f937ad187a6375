/*
 * A JSON trace. The text is one string of any size, so it is read as a stream of its own; of the
 * rest, only strings and nesting are followed.
 *
 *	{"traceEvents": [...], "systemTraceEvents": "# tracer: nop\n...", "androidProcessDump":
 *"..."}
 */
#include "container/json.h"

#include "container/process_dump.h"
#include "digits.h"
#include "utf8.h"

enum {
	DEPTH_LIMIT = 256,
	KEY_MAX = 32,
	ESCAPE_MAX = 12, /* \ud83d\ude00 */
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

/* Moves one escape sequence. NULL if it is none. */
static char *
put_escape(char *to, struct span *s)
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
	struct span all = span_head(stream_peek(s->from, ESCAPE_MAX), n);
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
		next = plain.n >= ESCAPE_MAX || end == to ? put_escape(end, &plain) : NULL;
		/* An escaped quote was not the end after all. */
		rest = !next                        ? span_head(plain, 0)
		       : plain.p <= rest.p + rest.n ? span_between(plain.p, rest.p + rest.n)
		                                    : span_head(plain, span_index(plain, '"'));
		end = next ? next : end;
	}
	if (end == to && !span_starts(all, SPAN("\"")))
		return all.n < ESCAPE_MAX
		           ? stream_fail(
		                 s, FAULT_DAMAGE,
		                 "the JSON is cut short; copy or record it again for the rest")
		           : stream_fail(s, FAULT_DAMAGE, "bad escape in a JSON string: %s",
		                         QUOTE(span_head(all, 6)));
	stream_skip(s->from, (size_t)(rest.p - all.p));
	return (size_t)(end - to);
}

struct json {
	struct source_context *source;
	struct stream *s;
	size_t depth;
	char key[KEY_MAX]; /* the start of the last string at depth 1 */
	size_t key_length;
	bool after_colon, is_trace;
};

static bool
key_is(const struct json *j, const char *name)
{
	return j->depth == 1 && span_is((struct span) { j->key, j->key_length }, name);
}

/* Consumes the rest of a string and its closing quote, or all there is. */
static void
pass_string(struct json *j)
{
	bool escaped = false;

	j->key_length = 0;
	for (struct span ahead; (ahead = stream_peek(j->s, 1)).n; stream_skip(j->s, ahead.n)) {
		for (size_t i = 0; i < ahead.n; i++) {
			if (ahead.p[i] == '"' && !escaped) {
				stream_skip(j->s, i + 1);
				return;
			}
			escaped = ahead.p[i] == '\\' && !escaped;
			if (j->key_length < KEY_MAX)
				j->key[j->key_length++] = ahead.p[i];
		}
	}
}

static void
read_dump(struct source_context *source, struct stream *string)
{
	struct process_dump dump = { 0 };
	struct span line;

	while (stream_line(string, &line))
		process_dump_line(&dump, source->trace, line);
	if (string->fault)
		source->trace->found = source->trace->stopped = true;
	stream_close(string);
}

static void
read_string(struct json *j)
{
	static const struct source string = { pull_string, NULL, 0 };

	if (j->after_colon && key_is(j, "systemTraceEvents")) {
		container_name(j->source, "json");
		j->source->read_nested(j->source, stream_decoder(&string, j->s));
	} else if (j->after_colon && key_is(j, "androidProcessDump")) {
		read_dump(j->source, stream_decoder(&string, j->s));
	}
	if (!j->source->trace->stopped)
		pass_string(j);
	j->is_trace |= key_is(j, "traceEvents") || key_is(j, "systemTraceEvents");
	j->after_colon = false;
}

/* False once the outermost value has ended. */
static bool
read_token(struct json *j, char c)
{
	if (c == '"') {
		read_string(j);
	} else if (c == ':' || c == ',') {
		j->after_colon = c == ':';
	} else if (c == '\n') {
		j->s->line++;
	} else if (c == '}' || c == ']') {
		return j->depth && --j->depth;
	} else if ((c == '{' || c == '[') && ++j->depth > DEPTH_LIMIT) {
		diag_error(IN_FILE(j->s->name), "JSON is nested deeper than the limit of %d",
		           DEPTH_LIMIT);
		j->source->trace->found = j->source->trace->stopped = true;
	}
	return true;
}

bool
json_opens(struct span line)
{
	line = span_trim(line);
	if (span_take(&line, SPAN("[")))
		line = span_trim_left(line);
	return span_take(&line, SPAN("{")) &&
	       (line.n == 0 || span_starts(span_trim_left(line), SPAN("\"")));
}

void
json_read(struct source_context *source, struct stream *s)
{
	struct json j = { .source = source, .s = s };
	struct span ahead;

	while (!source->trace->stopped && (ahead = stream_peek(s, 1)).n) {
		stream_skip(s, 1);
		if (!read_token(&j, ahead.p[0]))
			return;
	}
	if (j.is_trace)
		container_cut_short(source, s, "the JSON");
}
