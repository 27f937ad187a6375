/* The result of tsvtop or tsvdiff: TSV, or on a terminal a table for people. */
#ifndef REPORT_H
#define REPORT_H

#include "buffer.h"
#include "dict.h"

#define FORMAT_HELP "tsv or table; the default is table on a terminal"

enum report_format {
	FORMAT_BY_OUTPUT,
	FORMAT_TSV,
	FORMAT_TABLE
};

/* The setter of --format. */
void set_format(void *format, const char *value);

enum column_role {
	ROLE_INPUT,  /* passed through: an id or a name, unless it is called a time */
	ROLE_FIGURE, /* an amount */
	ROLE_TIME,   /* an amount of nanoseconds */
	ROLE_PERCENT
};

/* Start from all zero but for the first two fields. */
struct report {
	enum report_format format;
	bool bar_is_change; /* growth is then red and a fall green */
	size_t bar_column;

	size_t width;
	enum column_role *roles;
	size_t role_capacity;
	struct dict names;
	struct buffer lines; /* the header, and for a table all rows */
	bool begun;
};

/* Adds a column and returns its number. A name that is taken gets _2, unless it is the input's. */
size_t report_column(struct report *r, struct span name, enum column_role role);

/* Append a row's cells, with tabs between, to the buffer; then call report_end_row(). */
struct buffer *report_begin_row(struct report *r);
void report_end_row(struct report *r);

/* The remark, if not NULL, is a footer under a table and otherwise a warning. Frees the report. */
void report_finish(struct report *r, const char *remark);

#endif
