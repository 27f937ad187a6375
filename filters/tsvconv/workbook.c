/* Writes an Office Open XML workbook through libxlsxwriter, which holds one row at a time. */
#include <errno.h>
#include <xlsxwriter.h>

#include "base/utf8.h"
#include "export.h"
#include "input/file.h"
#include "input/members.h"
#include "output/output.h"
#include "output/spreadsheet.h"
#include "tsv/escape.h"
#include "typed.h"

enum {
	PLACES_MAX = 30, /* that a number format shows, on either side of the point */
	WIDTH_MAX = 80,
	FILTER_BUTTON_WIDTH = 3,
	MARKUP_PER_CELL = 64,
	ESCAPE_LENGTH = sizeof("_x0000_") - 1,
	CREATED = 315532800 /* 1980, as the zip's members are dated, so that runs are alike */
};

struct workbook {
	struct input *in;
	struct typed typed;
	struct spool file;
	lxw_workbook *book;
	lxw_format *bold;
	lxw_format **formats; /* by column; NULL for text */
	lxw_worksheet *sheet;
	lxw_row_t row; /* the next of the sheet */
	struct buffer text;
	size_t invalid, cut; /* bytes that were replaced, and cells */
};

static void
check(lxw_error error)
{
	if (error != LXW_NO_ERROR)
		diag_fatal(NOWHERE, "cannot make the workbook: %s", lxw_strerror(error));
}

/* The library goes on after most failed allocations, and after failed writes to temporary files. */
static void
check_room(void)
{
	if (errno == ENOMEM)
		mem_exhausted();
	if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
		diag_fatal(NOWHERE, "cannot write the workbook's temporary files: %s",
		           strerror(errno));
}

static void *
allocated(void *made)
{
	if (!made)
		check(LXW_ERROR_MEMORY_MALLOC_FAILED);
	return made;
}

/* The format writes a character as _xHHHH_, so text that looks so needs that for its own _. */
static bool
looks_escaped(struct span text)
{
	size_t digits = 0;

	if (!span_take(&text, SPAN("_x")))
		return false;
	while (digits < text.n && digits < 4 && hex_value(text.p[digits]) < 16)
		digits++;
	return digits > 0 && digits < text.n &&
	       (text.p[digits] == '_' || is_control((unsigned char)text.p[digits]));
}

/* Removes a character, and returns how many it counts as in the limit of a cell. */
static size_t
append_character(struct workbook *w, struct span *text)
{
	struct span rest = *text;
	uint32_t c;
	size_t length = utf8_decode(rest, &c);

	*text = span_from(rest, size_max(length, 1));
	if (length == 0) {
		buffer_add(&w->text, SPAN(UTF8_REPLACEMENT));
		w->invalid++;
	} else if (c == 0 || c == 0xfffe || c == 0xffff || looks_escaped(rest)) {
		/* The library escapes the other controls. */
		buffer_printf(&w->text, "_x%04" PRIX32 "_", c);
		return ESCAPE_LENGTH;
	} else {
		buffer_add(&w->text, span_head(rest, length));
	}
	return length == 4 ? 2 : 1;
}

static void
write_text(struct workbook *w, size_t column, struct span cell, lxw_format *format)
{
	struct span text = unescape(cell, &w->in->workers[0].scratch);

	w->text.n = 0;
	for (size_t characters = 0; text.n;) {
		size_t fitting = w->text.n;

		characters += append_character(w, &text);
		if (characters > SPREADSHEET_CHARACTERS) {
			w->text.n = fitting;
			w->cut++;
			break;
		}
	}
	check(worksheet_write_string(w->sheet, w->row, (lxw_col_t)column, buffer_string(&w->text),
	                             format));
}

static void
write_number(struct workbook *w, size_t column, struct span cell)
{
	buffer_set(&w->text, cell);
	check(worksheet_write_number(w->sheet, w->row, (lxw_col_t)column,
	                             strtod(buffer_string(&w->text), NULL), w->formats[column]));
}

/* The general format would show a timestamp as 2.83E+13. NULL if the column is to be text. */
static lxw_format *
number_format(struct workbook *w, size_t column)
{
	const struct column_type *type = &w->typed.types[column];
	lxw_format *format;

	if (type->is_text)
		return NULL;
	if (type->digits > SPREADSHEET_DIGITS || type->whole > PLACES_MAX ||
	    type->decimals > PLACES_MAX) {
		diag_warn(NOWHERE,
		          "column %s is written as text, since a spreadsheet keeps only 15 digits; "
		          "systrace2tsv --relative makes timestamps shorter",
		          QUOTE(w->in->names[column]));
		return NULL;
	}
	buffer_set(&w->text, type->decimals ? SPAN("0.") : SPAN("0"));
	for (size_t i = 0; i < type->decimals; i++)
		buffer_add_char(&w->text, '0');
	format = allocated(workbook_add_format(w->book));
	format_set_num_format(format, buffer_string(&w->text));
	return format;
}

static double
column_width(const struct workbook *w, size_t column)
{
	const struct column_type *type = &w->typed.types[column];
	size_t cells = w->formats[column] ? type->whole + 1 + type->decimals : type->longest;
	size_t name = w->in->names[column].n + FILTER_BUTTON_WIDTH;

	return (double)size_min(size_max(cells, name) + 2, WIDTH_MAX);
}

static void
begin_sheet(struct workbook *w, uint64_t rows_left)
{
	size_t width = w->in->table.width;
	lxw_row_t last = rows_left < SPREADSHEET_ROWS ? (lxw_row_t)rows_left : SPREADSHEET_ROWS - 1;

	w->sheet = allocated(workbook_add_worksheet(w->book, NULL));
	w->row = 0;
	for (size_t i = 0; i < width; i++)
		check(worksheet_set_column(w->sheet, (lxw_col_t)i, (lxw_col_t)i, column_width(w, i),
		                           NULL));
	if (output.no_header || width == 0)
		return;
	worksheet_freeze_panes(w->sheet, 1, 0);
	check(worksheet_autofilter(w->sheet, 0, 0, last, (lxw_col_t)(width - 1)));
	for (size_t i = 0; i < width; i++)
		write_text(w, i, w->in->names[i], w->bold);
	w->row++;
}

static void
write_sheets(struct workbook *w)
{
	struct rows r = { 0 };

	begin_sheet(w, w->typed.row_count);
	for (uint64_t left = w->typed.row_count; rows_read(&r, &w->typed.table); left--) {
		if (w->row == SPREADSHEET_ROWS)
			begin_sheet(w, left);
		for (size_t i = 0; i < r.tsv->width; i++)
			if (r.cells[i].n && w->formats[i])
				write_number(w, i, r.cells[i]);
			else if (r.cells[i].n)
				write_text(w, i, r.cells[i], NULL);
		check_room();
		w->row++;
	}
	rows_release(&r);
}

/* The library wants a path. That of a nameless file leaves nothing behind, and -o to output.c. */
static void
open_book(struct workbook *w)
{
	size_t width = w->in->table.width;
	uint64_t xml_size = w->typed.spool.size + w->typed.row_count * width * MARKUP_PER_CELL;
	lxw_workbook_options options = { .constant_memory = true,
		                         .use_zip64 = xml_size > UINT32_MAX };

	spool_open(&w->file, NULL);
	options.tmpdir = mem_string(span_of(w->file.directory));
	buffer_printf(&w->text, "/dev/fd/%d", w->file.fd);
	w->book = allocated(workbook_new_opt(buffer_string(&w->text), &options));
	free(options.tmpdir);
	check(workbook_set_properties(w->book, &(lxw_doc_properties) { .created = CREATED }));
	w->bold = allocated(workbook_add_format(w->book));
	format_set_bold(w->bold);
	w->formats = mem_zeroed(width, sizeof(lxw_format *));
	for (size_t i = 0; i < width; i++)
		w->formats[i] = number_format(w, i);
}

/* In closing, the library copies each sheet to another temporary file, and then clears errno. */
static void
check_sheet(void *unused, struct stream *member, const char *path)
{
	const struct span end = SPAN("</worksheet>");
	struct span tail;

	(void)unused;
	while ((tail = stream_peek(member, end.n + 1)).n > end.n)
		stream_skip(member, tail.n - end.n);
	if (span_starts(span_of(path), SPAN("xl/worksheets/sheet")) && !span_equal(tail, end))
		diag_fatal(NOWHERE, "cannot write the workbook's temporary files: a sheet is cut "
		                    "short; set TMPDIR to a directory with more room");
	stream_close(member);
}

static void
close_book(struct workbook *w)
{
	lxw_error error = workbook_close(w->book);
	struct stream *s;

	check_room();
	check(error);
	s = file_in_spool(&w->file, 0, INT64_MAX);
	members_visit(s, check_sheet, NULL);
	stream_close(s);
}

static void
send_book(struct workbook *w)
{
	struct stream *s = file_in_spool(&w->file, 0, INT64_MAX);

	for (struct span bytes; (bytes = stream_peek(s, 1)).n; stream_skip(s, bytes.n))
		output_write(bytes);
	stream_close(s);
	spool_close(&w->file);
}

void
export_workbook(struct input *in)
{
	struct workbook w = { .in = in };

	if (output_is_terminal())
		USAGE_ERROR("a workbook is not for a terminal; name a file with -o");
	typed_read(&w.typed, in);
	errno = 0;
	open_book(&w);
	write_sheets(&w);
	typed_close(&w.typed);
	close_book(&w);
	send_book(&w);
	warn_of_replacements(w.invalid);
	if (w.cut)
		diag_warn(NOWHERE, "cut %zu cell%s at the 32,767 characters that Excel keeps",
		          w.cut, plural(w.cut));
	free(w.formats);
	buffer_release(&w.text);
}
