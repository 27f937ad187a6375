/*
 * Tells the containers apart, and reads the output of atrace:
 *
 *	capturing trace... done
 *	TRACE:
 *	(text, or one zlib stream)
 */
#include "container/formats.h"

#include "decode.h"
#include "inputs.h"

enum {
	SNIFF_LIMIT = 64 << 10
};

void
container_name(struct text *text, const char *name)
{
	if (!text->trace->container)
		text->trace->container = name;
}

void
container_cut_short(struct text *text, const struct stream *s, const char *what)
{
	text->found = true;
	if (!s->fault && !text->trace->stopped)
		diag_damage(stream_place(s),
		            "%s is cut short; copy or record it again for the rest", what);
}

static bool
opens_atrace(struct span line)
{
	return span_is(line, "TRACE:") ||
	       (span_starts(line, SPAN("capturing trace")) && span_ends(line, SPAN("TRACE:")));
}

static bool
opens_html(struct span line)
{
	static const char *const tags[] = { "<!", "<html", "<head", "<body", "<script", "<meta" };

	for (size_t i = 0; i < COUNT_OF(tags); i++)
		if (span_equal_fold(span_head(line, strlen(tags[i])), span_of(tags[i])))
			return true;
	return span_is(line, LEGACY_OPENER);
}

static bool
opens_json(struct span line)
{
	if (span_take(&line, SPAN("[")))
		line = span_trim_left(line);
	return span_take(&line, SPAN("{")) &&
	       (line.n == 0 || span_starts(span_trim_left(line), SPAN("\"")));
}

/* The first line that tells decides, so a live stream is not kept waiting for more. */
enum container
container_sniff(struct text *text, struct stream *s)
{
	struct span line;
	size_t offset = 0;

	while (stream_peek_line(s, &offset, SNIFF_LIMIT, &line) &&
	       span_index(line, '\0') == NOT_FOUND) {
		struct span trimmed = span_trim(line);

		if (opens_json(trimmed))
			return CONTAINER_JSON;
		if (opens_atrace(line))
			return CONTAINER_ATRACE;
		if (opens_html(trimmed))
			return CONTAINER_HTML;
		if (text_recognises(text, line))
			return span_ends(line, SPAN("\\n\\")) ? CONTAINER_ESCAPED : CONTAINER_TEXT;
	}
	return CONTAINER_NONE;
}

/* The x that starts a zlib stream, and then a byte that has become a character. */
static bool
is_recoded_zlib(struct stream *s)
{
	struct span head = stream_peek(s, 2);

	return !at_zlib(s) && head.n >= 2 && head.p[0] == 'x' && (unsigned char)head.p[1] >= 0xc2;
}

/*
 * An adb terminal turns every LF into CR LF, or CR CR LF, in the zlib data too. The end of the
 * TRACE: line shows which; a clean stream has CRs of its own, so no other may be touched.
 */
static void
atrace_read(struct text *text, struct stream *s)
{
	struct span line = SPAN(""), ending = SPAN("\r\r\n");
	struct stream *inflated;

	while (stream_line(s, &line) && !opens_atrace(line))
		;
	ending = span_from(ending, line.p[line.n] != '\r' ? 2 : line.p[line.n + 1] != '\r' ? 1 : 0);
	text->found = true;
	container_name(text, at_zlib(s) ? "atrace-z" : "atrace");
	if (is_recoded_zlib(s)) {
		diag_error(
		    stream_place(s),
		    "the compressed data was saved as text, as by PowerShell's >, and is lost; "
		    "record without -z, or fetch the file with adb pull");
		text->trace->stopped = true;
		return;
	}
	if (!at_zlib(s)) {
		text_read(text, s);
		return;
	}
	inflated = ending.n == 1 ? decode_deflate(s)
	                         : stream_owning(decode_deflate(decode_line_ends(s, ending)));
	inflated->line = s->line;
	inflated = decode_ahead(inflated);
	text_read(text, inflated);
	stream_close(inflated);
	if (!text->trace->stopped &&
	    span_contains(span_head(stream_peek(s, 64), 64), SPAN("TRACE:")))
		diag_warn(IN_FILE(s->name), "another trace follows the first, and is left out");
}

void
container_read(struct text *text, struct stream *s, enum container container)
{
	switch (container) {
	case CONTAINER_NONE:
		break;
	case CONTAINER_TEXT:
		container_name(text, "text");
		text_read(text, s);
		break;
	case CONTAINER_ESCAPED:
		container_name(text, "legacy-text");
		legacy_read(text, s);
		break;
	case CONTAINER_ATRACE:
		atrace_read(text, s);
		break;
	case CONTAINER_HTML:
		html_read(text, s);
		break;
	case CONTAINER_JSON:
		json_read(text, s);
		break;
	}
	if (text->found && !text->trace->stopped)
		stream_drain(s);
}

void
container_read_nested(struct text *text, struct stream *decoder)
{
	struct stream *s = inputs_unwrap(stream_nested(decoder));

	container_read(text, s, container_sniff(text, s));
	if (!text->trace->stopped)
		stream_drain(s);
	if (s->fault)
		text->found = text->trace->stopped = true; /* what follows it cannot be trusted */
	stream_close(s);
}
