/*
 *	B|pid|name              E[|pid[|name]]            C|pid|name|value[|category]
 *	S|pid|name|cookie       F|pid|name|cookie         I|pid|name      N|pid|track|name
 *	G|pid|track|name|cookie H|pid|track|[name|]cookie (once spelt T and U)
 *	X|pid|name|args|category|microseconds
 */
#include "ftrace/marker.h"

#include "digits.h"
#include "numeral.h"

static bool
is_number(struct span text)
{
	struct numeral n;

	return span_all_digits(text) || numeral_parse(text, &n);
}

/* Cuts at the last separator, if a number follows that. */
static bool
split_last(struct span s, char separator, struct marker *m)
{
	size_t at = span_last_index(s, separator);

	if (at == NOT_FOUND || !is_number(span_from(s, at + 1)))
		return false;
	m->name = span_head(s, at);
	m->value = span_trim(span_from(s, at + 1));
	return true;
}

/* Nothing is escaped, so a name may hold bars. Older OpenHarmony puts a blank before the value. */
static void
split_name_and_value(struct span s, struct marker *m)
{
	struct span rest = s;

	span_cut(&rest, '|', &m->name);
	span_cut(&rest, '|', &m->value);
	m->value = span_trim(m->value);
	if (!is_number(m->value) && !split_last(s, '|', m) && span_starts(s, SPAN("H:")))
		split_last(span_trim(s), ' ', m);
}

static void
split_track_marker(struct span s, struct marker *m)
{
	size_t bar;

	span_cut(&s, '|', &m->track);
	bar = span_last_index(s, '|');
	m->name = span_head(s, bar == NOT_FOUND ? 0 : bar);
	m->value = span_trim(span_from(s, bar == NOT_FOUND ? 0 : bar + 1));
}

/* OpenHarmony ends a name with a blank, or with a level and tags, and perhaps arguments: |I62|w=1
 */
static struct span
without_level(struct span name)
{
	struct span rest = name, field;

	while (span_cut(&rest, '|', &field)) {
		field = span_head(rest, span_index(rest, '|'));
		if (field.n > 1 && is_one_of(field.p[0], "DICM") &&
		    span_all_digits(span_trim(span_from(field, 1))))
			return span_trim(span_between(name.p, rest.p - 1));
	}
	return span_trim(name);
}

void
marker_parse(struct span text, struct marker *m)
{
	struct span s = text;
	uint64_t pid = 0;
	bool has_pid;

	*m = (struct marker) { .pid = NO_PID, .text = text };
	if (s.n < 2 || s.p[1] != '|') {
		m->kind = span_is(span_trim(s), "E") ? 'E' : 0;
		return;
	}
	s = span_from(s, 2);
	has_pid = take_decimal(&s, &pid) && pid <= INT64_MAX && span_take(&s, SPAN("|"));
	if (!has_pid && text.p[0] != 'E')
		return;
	switch (text.p[0]) {
	case 'B':
	case 'E':
	case 'I':
		m->name = span_head(s, has_pid ? s.n : 0);
		break;
	case 'C':
	case 'S':
	case 'F':
		split_name_and_value(s, m);
		break;
	case 'N':
		span_cut(&s, '|', &m->track);
		m->name = s;
		break;
	case 'G':
	case 'H':
	case 'T':
	case 'U':
		split_track_marker(s, m);
		break;
	case 'X':
		span_cut(&s, '|', &m->name);
		break;
	default:
		return;
	}
	if (span_starts(m->name, SPAN("H:")))
		m->name = without_level(m->name);
	m->kind = text.p[0];
	m->pid = has_pid ? (int64_t)pid : NO_PID;
}
