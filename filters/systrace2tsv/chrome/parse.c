/*
 * The keys of an event come in any order. Times are microseconds, as numbers or strings.
 *
 *	{"args":{"detail":"a.h"},"cat":"x","dur":1.5,"name":"Source","ph":"X","pid":1,"tid":2,"ts":7}
 */
#include "chrome/parse.h"

#include "model/args.h"
#include "number/literal.h"

enum {
	SHORT_TEXT = 32
};

/* Parses up to 16 digits. Eight bytes after them must be readable. */
static ALWAYS_INLINE bool
whole_number(struct span digits, uint64_t *value)
{
	uint64_t high;

	if (digits.n <= 8)
		return digits.n && digits_short(digits.p, digits.n, value);
	if (digits.n > 16 || !digits_short(digits.p, digits.n - 8, &high) ||
	    !digits_short(digits.p + digits.n - 8, 8, value))
		return false;
	*value += high * 100000000;
	return true;
}

/* Parses any number exactly, which a double could not. Halves are rounded away from 0. */
static int64_t
any_time(struct span text)
{
	int64_t ns;

	return literal_scaled(text, US_ZEROS, &ns) ? ns : BAD_TIME;
}

static ALWAYS_INLINE int64_t
read_time(struct json *j)
{
	struct span text;
	enum json_type type = json_value(j, &text);
	uint64_t us, ns = 0;

	if (whole_number(text, &us) ||
	    (text.n > 4 && text.p[text.n - 4] == '.' && digits_short(text.p + text.n - 3, 3, &ns) &&
	     whole_number(span_head(text, text.n - 4), &us)))
		return us * NS_PER_US + ns < TIME_LIMIT ? (int64_t)(us * NS_PER_US + ns) : BAD_TIME;
	return type == JSON_LOOSE || (type == JSON_WORD && span_is(text, "null")) ? NO_TIME
	                                                                          : any_time(text);
}

/* Returns the text in a lasting place. Both have slack, so a short one is copied as a fixed length.
 */
static ALWAYS_INLINE struct span
keep(const struct chrome_parser *p, const struct json *j, struct span text, struct buffer *room)
{
	if (p->arena)
		return text.p == j->text.p ? arena_copy(p->arena, text) : text;
	if (text.n <= SHORT_TEXT)
		return (struct span) { memcpy(buffer_reserve(room, text.n), text.p, SHORT_TEXT),
			               text.n };
	return (struct span) { memcpy(buffer_reserve(room, text.n), text.p, text.n), text.n };
}

/* Null is no text. */
static ALWAYS_INLINE struct span
read_text(const struct chrome_parser *p, struct json *j, struct buffer *room)
{
	struct span text;

	if (json_value(j, &text) == JSON_WORD && span_is(text, "null"))
		return SPAN("");
	return keep(p, j, text, room);
}

static void
read_id(struct chrome_parser *p, struct json *j, enum id_kind kind)
{
	struct span text;

	if (kind < p->event->id_kind) {
		json_skip(j);
	} else if (json_value(j, &text) != JSON_WORD || !span_is(text, "null")) {
		p->event->id = keep(p, j, text, &p->id);
		p->event->id_kind = kind;
	}
}

static void
read_id2(struct chrome_parser *p, struct json *j)
{
	struct span key;

	if (json_peek(j) != '{') {
		json_skip(j);
		return;
	}
	for (json_enter(j); json_member(j, &key);) {
		if (span_is(key, "global") || span_is(key, "local"))
			read_id(p, j, key.p[0] == 'g' ? ID_GLOBAL : ID_LOCAL);
		else
			json_skip(j);
	}
}

static inline void
note_key(struct chrome_event *e, struct span key)
{
	if (span_is(key, "count"))
		e->total_keys |= KEY_COUNT;
	else if (span_is(key, "avg ms"))
		e->total_keys |= KEY_AVERAGE;
}

static void
shorten_path(struct chrome_parser *p, size_t length)
{
	p->path.n = length;
	p->shared = size_min(p->shared, length);
}

/* Adds each scalar in the value, whose key is p->path. */
static void
flatten(struct chrome_parser *p, struct json *j)
{
	struct chrome_event *e = p->event;
	size_t length = p->path.n;
	char first = json_peek(j);
	struct span text;

	if (p->args_size >= LINE_LIMIT) {
		json_skip(j);
	} else if (first == '{') {
		for (json_enter(j); json_member(j, &text); shorten_path(p, length)) {
			args_enter_member(&p->path, text);
			flatten(p, j);
		}
	} else if (first == '[') {
		uint64_t i = 0;

		for (json_enter(j); json_element(j); i++, shorten_path(p, length)) {
			args_enter_element(&p->path, i);
			flatten(p, j);
		}
		if (span_is(buffer_span(&p->path), "data.cpuProfile.samples"))
			e->samples = i;
	} else {
		bool is_null = json_value(j, &text) == JSON_WORD && first == 'n';

		args_add_sharing(&p->args, buffer_span(&p->path), p->shared, text);
		p->shared = length;
		p->args_size += length + text.n + strlen("= ");
		note_key(e, buffer_span(&p->path));
		if (!is_null && span_is(buffer_span(&p->path), "name"))
			e->args_name = keep(p, j, text, &p->args_name);
	}
}

uint64_t
chrome_count_elements(struct json *j)
{
	uint64_t count = 0;

	if (json_peek(j) != '[')
		json_skip(j);
	else
		for (json_enter(j); json_element(j); count++)
			json_skip(j);
	return count;
}

/* Consumes the value of args.data, where DevTools puts the samples of its CPU profile. */
static void
count_samples(struct chrome_event *e, struct json *j, bool in_profile)
{
	struct span key;

	if (json_peek(j) != '{') {
		json_skip(j);
		return;
	}
	for (json_enter(j); json_member(j, &key);) {
		if (in_profile && span_is(key, "samples"))
			e->samples = chrome_count_elements(j);
		else if (span_is(key, "cpuProfile"))
			count_samples(e, j, true);
		else
			json_skip(j);
	}
}

/* The key "ph" may come later, so args.name is always kept in case this is an M event. */
static void
read_args(struct chrome_parser *p, struct json *j)
{
	struct chrome_event *e = p->event;
	char first = json_peek(j);
	struct span key;

	if (p->with_args && !is_one_of(first, "n,}")) {
		p->shared = 0;
		buffer_set(&p->path, first == '{' ? SPAN("") : SPAN("args"));
		flatten(p, j);
		e->args = buffer_span(&p->args);
		e->args_are_cut = p->args_size >= LINE_LIMIT;
	} else if (first == '{') {
		for (json_enter(j); json_member(j, &key);) {
			note_key(e, key);
			if (span_is(key, "name"))
				e->args_name = read_text(p, j, &p->args_name);
			else if (span_is(key, "data"))
				count_samples(e, j, false);
			else
				json_skip(j);
		}
	} else {
		json_skip(j);
	}
}

static ALWAYS_INLINE char
read_phase(struct json *j)
{
	struct span text;

	if (json_value(j, &text) != JSON_STRING || text.n != 1)
		return 0;
	return text.p[0];
}

/* False if the key is not known. */
static ALWAYS_INLINE bool
read_member(struct chrome_parser *p, struct json *j, struct span key)
{
	struct chrome_event *e = p->event;

	if (span_is(key, "ts"))
		e->ts_ns = read_time(j);
	else if (span_is(key, "ph"))
		e->phase = read_phase(j);
	else if (span_is(key, "pid"))
		e->pid = read_text(p, j, &p->pid);
	else if (span_is(key, "tid"))
		e->tid = read_text(p, j, &p->tid);
	else if (span_is(key, "cat"))
		e->category = read_text(p, j, &p->category);
	else if (span_is(key, "dur"))
		e->dur_ns = read_time(j);
	else if (span_is(key, "tts"))
		e->tts_ns = read_time(j);
	else if (span_is(key, "name"))
		e->name = read_text(p, j, &p->name);
	else if (span_is(key, "args"))
		read_args(p, j);
	else if (span_is(key, "tdur"))
		e->tdur_ns = read_time(j);
	else if (span_is(key, "id"))
		read_id(p, j, ID_PLAIN);
	else if (span_is(key, "id2"))
		read_id2(p, j);
	else if (span_is(key, "scope"))
		e->scope = read_text(p, j, &p->scope);
	else
		return false;
	return true;
}

bool
chrome_parse(struct chrome_parser *p, struct json *j, struct span *unknown)
{
	struct chrome_event *e = p->event;

	for (struct span key; json_member(j, &key);) {
		e->has_keys = true;
		if (!read_member(p, j, key)) {
			*unknown = key;
			return true;
		}
	}
	if (p->arena && e->args.n)
		e->args = arena_copy(p->arena, e->args);
	return false;
}

void
chrome_begin(struct chrome_parser *p, struct chrome_event *e)
{
	static const struct chrome_event empty = {
		.ts_ns = NO_TIME, .dur_ns = NO_TIME, .tts_ns = NO_TIME, .tdur_ns = NO_TIME
	};

	p->event = memcpy(e, &empty, sizeof(empty));
	p->args.n = p->args_size = 0;
}

void
chrome_parser_release(struct chrome_parser *p)
{
	struct buffer *all[] = { &p->name,  &p->category, &p->pid,       &p->tid, &p->id,
		                 &p->scope, &p->args,     &p->args_name, &p->path };

	for (size_t i = 0; i < COUNT_OF(all); i++)
		buffer_release(all[i]);
}
