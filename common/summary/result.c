/* Sends rows to the output at once, or gathers them for drawing. */
#include "summary/result.h"

#include "cli/options.h"
#include "output/output.h"
#include "summary/terminal.h"
#include "tsv/writer.h"

void
set_format(void *format, const char *value)
{
	if (strcmp(value, "tsv") != 0 && strcmp(value, "table") != 0)
		options_refuse(value, "tsv or table");
	*(enum result_format *)format = strcmp(value, "tsv") == 0 ? FORMAT_TSV : FORMAT_TABLE;
}

static bool
is_drawn(const struct result *r)
{
	return r->format == FORMAT_BY_OUTPUT ? output_is_terminal() : r->format == FORMAT_TABLE;
}

size_t
result_column(struct result *r, struct span name, enum column_role role)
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
result_finish(struct result *r, const char *remark)
{
	result_begin_row(r);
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
