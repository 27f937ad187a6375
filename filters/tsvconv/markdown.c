/* Writes a table of GitHub Flavored Markdown, in which text is only ever text. */
#include "export.h"
#include "output/output.h"
#include "tsv/escape.h"
#include "typed.h"

static bool
is_alphanumeric(char c)
{
	return is_letter(c) || is_digit(c);
}

/* Could this character be markup, or make a link of what stands round it? */
static bool
needs_backslash(struct span text, size_t at)
{
	switch (text.p[at]) {
	case '_':
		return at == 0 || at + 1 == text.n || !is_alphanumeric(text.p[at - 1]) ||
		       !is_alphanumeric(text.p[at + 1]);
	case ':':
		return span_starts(span_from(text, at), SPAN("://"));
	case '.':
		return span_ends(span_head(text, at), SPAN("www"));
	default:
		return is_one_of(text.p[at], "\\`*[]|~$@");
	}
}

static void
append_text(struct buffer *to, struct span text)
{
	for (size_t i = 0; i < text.n; i++) {
		char c = text.p[i];

		if (c == '<' || c == '>' || c == '&') {
			buffer_add(to, span_of(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;"));
		} else if (c == ' ' && (i == 0 || i + 1 == text.n)) {
			buffer_add(to, SPAN("&#32;"));
		} else {
			if (needs_backslash(text, i))
				buffer_add_char(to, '\\');
			buffer_add_char(to, c);
		}
	}
}

static void
write_row(struct input *in, const struct span *cells, struct buffer *shown)
{
	struct buffer *to = output_buffer();

	for (size_t i = 0; i < in->table.width; i++) {
		shown->n = 0;
		buffer_add_printable(shown, unescape(cells[i], &in->workers[0].scratch));
		buffer_add(to, i ? SPAN(" | ") : SPAN("| "));
		append_text(to, buffer_span(shown));
	}
	buffer_add(to, SPAN(" |\n"));
	output_added();
}

static void
write_rule(const struct typed *t)
{
	for (const struct column_type *type = t->types; type < t->types + t->table.width; type++)
		buffer_add(output_buffer(), type->is_text ? SPAN("| --- ") : SPAN("| --: "));
	buffer_add(output_buffer(), SPAN("|\n"));
}

void
export_markdown(struct input *in)
{
	struct buffer shown = { 0 };
	struct rows r = { 0 };
	struct typed typed;

	typed_read(&typed, in);
	if (in->table.width && !output.no_header) {
		write_row(in, in->names, &shown);
		write_rule(&typed);
	}
	while (rows_read(&r, &typed.table))
		write_row(in, r.cells, &shown);
	rows_release(&r);
	buffer_release(&shown);
	typed_close(&typed);
}
