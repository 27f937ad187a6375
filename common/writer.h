/*
 * The TSV writer. A program supplies a cell for each column of its table; the writer picks and
 * orders them as the user asked, and escapes the text.
 */
#ifndef WRITER_H
#define WRITER_H

#include "dict.h"
#include "options.h"

enum {
	COLUMN_LIMIT = 16384
};

enum cell_kind {
	CELL_EMPTY,
	CELL_SIGNED,
	CELL_UNSIGNED,
	CELL_HEX,
	CELL_TEXT,
	CELL_BARE /* a number that is digits already */
};

/* All zero is an empty cell. It has no union, which gcc would build in memory and then copy. */
struct cell {
	enum cell_kind kind;
	uint64_t value; /* or the length of the text */
	const char *text;
};

struct writer {
	const char *source; /* the cell of the column "source" */
	uint64_t rows;      /* written so far */
	struct dict names;  /* of all columns, in the order of a row's cells; then "source" */
	size_t *picks;      /* the columns to write */
	size_t pick_count;
	bool *picked; /* by column */
	bool header_written;
};

/*
 * `fields` is the list of -f; an unknown name is fatal. The columns need not outlive the call.
 * The header is written with the first row, so that a refused input leaves no output.
 */
void writer_init(struct writer *w, const struct column *columns, const struct list *fields,
                 bool with_source);
void writer_row(struct writer *w, const struct cell *cells);

/* Writes the header of a table without rows, unless there was trouble, and frees the writer. */
void writer_finish(struct writer *w);

/* Adds the name to those taken, with _2, _3 and so on if it is there already. */
struct span unique_name(struct dict *taken, struct span name);

static inline bool
writer_wants(const struct writer *w, size_t column)
{
	return w->picked[column];
}

#define EMPTY_CELL ((struct cell) { .kind = CELL_EMPTY })

static inline struct cell
cell_signed(int64_t value)
{
	return (struct cell) { CELL_SIGNED, (uint64_t)value, NULL };
}

static inline struct cell
cell_unsigned(uint64_t value)
{
	return (struct cell) { CELL_UNSIGNED, value, NULL };
}

static inline struct cell
cell_hex(uint64_t value)
{
	return (struct cell) { CELL_HEX, value, NULL };
}

static inline struct cell
cell_text(struct span text)
{
	return (struct cell) { CELL_TEXT, text.n, text.p };
}

/* NULL is an empty cell. */
static inline struct cell
cell_string(const char *string)
{
	return string ? cell_text(span_of(string)) : EMPTY_CELL;
}

static inline struct cell
cell_bare(struct span digits)
{
	return (struct cell) { CELL_BARE, digits.n, digits.p };
}

static inline struct cell
cell_if(bool known, struct cell cell)
{
	cell.kind = known ? cell.kind : CELL_EMPTY;
	return cell;
}

#endif
