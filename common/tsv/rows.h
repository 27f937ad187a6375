/*
 * A cursor on a block of a table's rows. Each thread has its own. The row and its cells are valid
 * until the next call, and BUFFER_SLACK bytes after each are readable.
 */
#ifndef ROWS_H
#define ROWS_H

#include "base/integer.h"
#include "number/decimal.h"
#include "tsv/columns.h"

/* Start from all zero. */
struct rows {
	struct span line;   /* without its line end, in the table's order of columns */
	struct span *cells; /* as written */
	struct place place;
	uint64_t ordinal; /* increases from row to row, across all files */

	struct span block; /* whole lines; only in a union can the rows be longer */
	size_t line_count; /* of the block; an upper bound for its rows */

	struct tsv *tsv;
	const struct tsv_file *file;
	size_t width;       /* of the file's lines */
	size_t at, scanned; /* offsets in the block: the next line, and the end of the scan */
	uint32_t *marks;    /* the offsets of the next tabs and LFs */
	size_t next_mark, mark_count;
	struct buffer memory, realigned;
};

/* Moves to the next row. False at the end of the block. A row of the wrong width is fatal. */
bool rows_next(struct rows *r);

/* Like rows_next(), but takes the next block when needed. It is for a single thread. */
bool rows_read(struct rows *r, struct tsv *t);

void rows_release(struct rows *r);

struct rows_job {
	/* Optional. Called as each block is taken: in input order, one call at a time. */
	void (*claim)(void *context, size_t worker, const struct rows *r);
	/* Called for each block, on as many threads as workers_count() says. */
	void (*work)(void *context, size_t worker, struct rows *r);
	void *context;
};

void rows_in_parallel(struct tsv *t, const struct rows_job *job);

/* Ends the program with a message that the cell is not a number. */
_Noreturn void rows_not_a_number(const struct rows *r, size_t column);

/* The slow path of rows_number(), for cells that are not plain integers. */
bool rows_other_number(const struct rows *r, size_t column, struct decimal *n);

/* Strips the quotes that some programs put around every cell. Our cells never start with one. */
static inline struct span
cell_unquoted(struct span cell)
{
	if (cell.n >= 2 && cell.p[0] == '"' && cell.p[cell.n - 1] == '"')
		return (struct span) { cell.p + 1, cell.n - 2 };
	return cell;
}

/* Quickly parses a cell of a row as a plain integer. False if it is anything else. */
static inline bool
cell_integer(struct span cell, int64_t *value)
{
	uint64_t high = 0, low;

	if (cell.n - 1 < 8 ? digits_short(cell.p, cell.n, &low)
	                   : cell.n - 1 < 16 && digits_short(cell.p, cell.n - 8, &high) &&
	                         digits_short(cell.p + cell.n - 8, 8, &low)) {
		*value = (int64_t)(high * 100000000 + low);
		return true;
	}
	return parse_signed(cell, value);
}

/* Parses the cell as a number. False if it is empty. Text is fatal. */
static inline bool
rows_number(const struct rows *r, size_t column, struct decimal *n)
{
	n->scale = 0;
	return cell_integer(r->cells[column], &n->unscaled) || rows_other_number(r, column, n);
}

#endif
