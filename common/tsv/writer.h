/*
 * The TSV writer. A program supplies a cell for each column of its table; the writer picks and
 * orders them as the user asked, and escapes the text.
 *
 * Start from an all-zero writer, add columns, and open it. A row of fixed columns is then written
 * by writer_row(); where they depend on the input, add each row's cells from left to right.
 */
#ifndef WRITER_H
#define WRITER_H

#include "base/diag.h"
#include "base/idmap.h"
#include "base/list.h"
#include "number/literal.h"
#include "tsv/schema.h"

enum cell_kind {
	CELL_EMPTY,
	CELL_SIGNED,
	CELL_UNSIGNED,
	CELL_HEX,
	CELL_TEXT,
	CELL_BARE,    /* a number that is already formatted */
	CELL_PREPARED /* from cell_prepare() */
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

	struct idmap suffixes; /* for unique_name() */
	enum column_use *uses; /* by column */
	size_t use_capacity;
	struct cell *cells; /* the row that is being built; NULL until the writer is open */
	size_t filled;
};

/* The header is written with the first row, so that a refused input leaves no output. */
void writer_row(struct writer *w, const struct cell *cells);

/* The name is copied, and made unique. */
void writer_add_column(struct writer *w, struct span name, enum column_use use);

/* Adds a list of columns. If there are events, each series of _EV columns is repeated for each. */
void writer_add_columns(struct writer *w, const struct column *columns, const struct dict *events);

/* Call this after the last column is added. `fields` is the list of -f; a wrong name is fatal. */
void writer_open(struct writer *w, const struct list *fields, bool with_source);

/* The same, after adding a column for each key of --args. It warns of those that -f leaves out. */
void writer_open_with_args(struct writer *w, const struct list *fields, bool with_source,
                           const struct list *keys);

/* Makes an open writer write this column too, even if -f did not ask for it. */
void writer_pick(struct writer *w, const char *name);

/* Sets the cell of the last column, and leaves the cells that were skipped empty. */
void writer_add_last_cell(struct writer *w, struct cell cell);

/* Writes the cells that were added. The columns after them are empty. */
void writer_end_row(struct writer *w);

/* Frees the writer. If there were no rows and no error, it first writes the header. */
void writer_finish(struct writer *w);

/*
 * Adds the name to `taken` and returns it, with _2, _3 and so on appended if it was there.
 * `suffixes` remembers the last number that each name got; it starts empty, as `taken` does.
 */
struct span unique_name(struct dict *taken, struct idmap *suffixes, struct span name);

/*
 * Formats a cell once, for many rows. The result lives as long as the dict, and equal results have
 * equal addresses. For ids and names of threads, this saves 9% of the time of the table states.
 */
struct cell cell_prepare(struct dict *prepared, struct cell cell);

static inline bool
writer_wants(const struct writer *w, size_t column)
{
	return w->picked[column];
}

static inline bool
writer_is_open(const struct writer *w)
{
	return w->cells != NULL;
}

/* Adds the next cell of the row. The cell's text must stay valid until the row ends. */
static inline void
writer_add_cell(struct writer *w, struct cell cell)
{
	w->cells[w->filled++] = cell;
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

/* Makes a number cell if the text is a number as the stream writes it, and else a text cell. */
static inline struct cell
cell_value(struct span text)
{
	return literal_is_plain(text) ? cell_bare(text) : cell_text(text);
}

static inline struct cell
cell_if(bool known, struct cell cell)
{
	cell.kind = known ? cell.kind : CELL_EMPTY;
	return cell;
}

#endif
