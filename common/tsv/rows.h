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
	uint64_t ordinal; /* grows from row to row through all files */

	struct span block; /* whole lines; the rows take no more room, but in a union */
	size_t line_count; /* of the block; there are no more rows than that */

	struct tsv *tsv;
	const struct tsv_file *file;
	size_t width;       /* of the file's lines */
	size_t at, scanned; /* in the block: the next line, and the end of the marks */
	uint32_t *marks;    /* where the next tabs and LFs lie */
	size_t next_mark, mark_count;
	struct buffer memory, realigned;
};

/* Takes the table's next block. One caller at a time. False at the end of the last file. */
bool rows_take_block(struct rows *r, struct tsv *t);

/* False at the end of the block. A row of the wrong width is fatal. */
bool rows_next(struct rows *r);

/* The same across blocks, for a single reader. */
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

/* Ends the program, since the cell is needed as a number. */
_Noreturn void rows_not_a_number(const struct rows *r, size_t column);

/* For rows_number(), which takes only plain integers itself. */
bool rows_other_number(const struct rows *r, size_t column, struct decimal *n);

/* Some programs quote every cell. Ours never start one with a quote, so this is no loss. */
static inline struct span
cell_unquoted(struct span cell)
{
	if (cell.n >= 2 && cell.p[0] == '"' && cell.p[cell.n - 1] == '"')
		return (struct span) { cell.p + 1, cell.n - 2 };
	return cell;
}

/* The fast way to read a cell of a row that is a plain integer. False if it is anything else. */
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

/* False if the cell is empty. Text is fatal. */
static inline bool
rows_number(const struct rows *r, size_t column, struct decimal *n)
{
	n->scale = 0;
	return cell_integer(r->cells[column], &n->unscaled) || rows_other_number(r, column, n);
}

#endif
