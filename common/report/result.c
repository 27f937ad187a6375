/* Sends rows to the output at once, or gathers them for drawing. */
#include "report/result.h"

#include "cli/options.h"
#include "output/output.h"
#include "output/suffix.h"
#include "report/table.h"
#include "tsv/writer.h"

void
set_format(void *format, const char *value)
{
	static const char *const names[] = { "tsv", "table", "markdown" };
	size_t choice = span_choice(span_of(value), names, COUNT_OF(names));

	if (choice == COUNT_OF(names))
		options_refuse(value, "tsv, table or markdown");
	*(enum result_format *)format = (enum result_format)(FORMAT_TSV + choice);
}

void
result_open_output(enum result_format *format)
{
	if (*format == FORMAT_BY_OUTPUT && suffix_is(output.path, ".md"))
		*format = FORMAT_MARKDOWN;
	if (*format != FORMAT_BY_OUTPUT)
		output.kind = OUTPUT_AS_ASKED;
	output_open();
}

static bool
is_drawn(const struct result *r)
{
	return r->format == FORMAT_BY_OUTPUT ? output_is_terminal() : r->format != FORMAT_TSV;
}

size_t
result_column(struct result *r, struct span name, enum column_role role)
{
	if (role == ROLE_INPUT)
		dict_add(&r->names, name);
	else
		name = unique_name(&r->names, &r->suffixes, name);
	if (r->width)
		buffer_add_char(&r->lines, '\t');
	buffer_add(&r->lines, name);
	GROW(r->roles, r->role_capacity, r->width + 1);
	r->roles[r->width] = role;
	return r->width++;
}

struct buffer *
result_begin_row(struct result *r)
{
	if (!r->begun && is_drawn(r))
		buffer_add_char(&r->lines, '\n');
	else if (!r->begun)
		output_header(buffer_span(&r->lines));
	r->begun = true;
	return is_drawn(r) ? &r->lines : output_buffer();
}

void
result_end_row(struct result *r)
{
	buffer_add_char(result_begin_row(r), '\n');
	output_added();
}

void
result_add_rows(struct result *r, struct span lines)
{
	buffer_add(result_begin_row(r), lines);
	output_added();
}

void
result_finish(struct result *r, const char *remark)
{
	result_begin_row(r);
	if (is_drawn(r)) {
		table_draw(r, remark);
	} else if (remark) {
		output_flush();
		diag_warn(NOWHERE, "%s", remark);
	}
	free(r->roles);
	dict_release(&r->names);
	idmap_release(&r->suffixes);
	buffer_release(&r->lines);
}
