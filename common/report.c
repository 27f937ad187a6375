/* Sends rows to the output at once, or gathers them for drawing. */
#include "report.h"

#include "output.h"
#include "terminal.h"
#include "writer.h"

void
set_format(void *format, const char *value)
{
	if (strcmp(value, "tsv") != 0 && strcmp(value, "table") != 0)
		options_refuse(value, "tsv or table");
	*(enum report_format *)format = strcmp(value, "tsv") == 0 ? FORMAT_TSV : FORMAT_TABLE;
}

static bool
is_drawn(const struct report *r)
{
	return r->format == FORMAT_BY_OUTPUT ? output_is_terminal() : r->format == FORMAT_TABLE;
}

size_t
report_column(struct report *r, struct span name, enum column_role role)
{
	if (role == ROLE_INPUT)
		dict_add(&r->names, name);
	else
		name = unique_name(&r->names, name);
	if (r->width)
		buffer_add_char(&r->lines, '\t');
	buffer_add(&r->lines, name);
	GROW(r->roles, r->role_capacity, r->width + 1);
	r->roles[r->width] = role;
	return r->width++;
}

struct buffer *
report_begin_row(struct report *r)
{
	if (!r->begun && is_drawn(r))
		buffer_add_char(&r->lines, '\n');
	else if (!r->begun)
		output_header(buffer_span(&r->lines));
	r->begun = true;
	return is_drawn(r) ? &r->lines : output_buffer();
}

void
report_end_row(struct report *r)
{
	buffer_add_char(report_begin_row(r), '\n');
	output_added();
}

void
report_finish(struct report *r, const char *remark)
{
	report_begin_row(r);
	if (is_drawn(r)) {
		terminal_draw(r, remark);
	} else if (remark) {
		output_flush();
		diag_warn(NOWHERE, "%s", remark);
	}
	free(r->roles);
	dict_release(&r->names);
	buffer_release(&r->lines);
}
