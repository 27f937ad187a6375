/* The limits of Excel and LibreOffice on rows, on the characters of a cell, and on digits. */
#include "output/spreadsheet.h"

#include "base/diag.h"
#include "number/literal.h"

static uint64_t rows;
static bool digits_lost, text_lost;

static void
check_digits(struct span line)
{
	while (line.n && !digits_lost) {
		struct span cell;
		struct literal n;

		span_cut(&line, '\t', &cell);
		digits_lost = cell.n > SPREADSHEET_DIGITS && span_index(cell, 'x') == NOT_FOUND &&
		              literal_parse(cell, &n) && literal_length(&n) > SPREADSHEET_DIGITS;
		if (digits_lost)
			diag_warn(NOWHERE,
			          "%s in row %" PRIu64 " has more than the 15 significant digits "
			          "that a spreadsheet keeps; import that column as text",
			          QUOTE(cell), rows);
	}
}

/* Excel counts in UTF-16, where a character of four bytes is two. */
static size_t
characters_in(struct span cell)
{
	size_t count = 0;

	for (size_t i = 0; i < cell.n; i++) {
		unsigned char byte = (unsigned char)cell.p[i];

		if ((byte & 0xc0) != 0x80)
			count += byte >= 0xf0 ? 2 : 1;
	}
	return count;
}

static void
check_lengths(struct span line)
{
	while (line.n > SPREADSHEET_CHARACTERS && !text_lost) {
		struct span cell;

		span_cut(&line, '\t', &cell);
		text_lost = characters_in(cell) > SPREADSHEET_CHARACTERS;
		if (text_lost)
			diag_warn(
			    NOWHERE,
			    "%s in row %" PRIu64 " has more than the 32,767 characters "
			    "that Excel keeps in a cell; leave that column out, or shorten it",
			    QUOTE(cell), rows);
	}
}

void
spreadsheet_check(struct span lines)
{
	while (lines.n) {
		struct span line;

		span_cut(&lines, '\n', &line);
		if (++rows == SPREADSHEET_ROWS + 1)
			diag_warn(NOWHERE, "a spreadsheet shows only the first 1,048,576 rows; "
			                   "select fewer with tsvwhere, or group them with tsvtop");
		check_digits(line);
		check_lengths(line);
	}
}
