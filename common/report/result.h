/* A program's result: TSV, or a table for people, on a terminal or in Markdown. */
#ifndef RESULT_H
#define RESULT_H

#include "report/gathered.h"

#define FORMAT_HELP "tsv, table or markdown; the default is table on a terminal"

/* The setter of --format. */
void set_format(void *format, const char *value);

/* Calls output_open(). If --format was not given, a name that ends in .md chooses Markdown. */
void result_open_output(enum result_format *format);

/* Adds a column and returns its index. A duplicate name gets _2, unless the role is ROLE_INPUT. */
size_t result_column(struct result *r, struct span name, enum column_role role);

/* Append a row's cells, with tabs between, to the buffer; then call result_end_row(). */
struct buffer *result_begin_row(struct result *r);
void result_end_row(struct result *r);

/* Adds whole rows, each with its LF. */
void result_add_rows(struct result *r, struct span lines);

/* Writes and frees the result. A remark is a footer under a table, and a warning with TSV. */
void result_finish(struct result *r, const char *remark);

#endif
