/* The four tables. */
#ifndef TABLES_H
#define TABLES_H

#include "describe.h"
#include "opreport.h"
#include "tsv/writer.h"

/* A sample file with all that is known of it. */
struct subject {
	struct sample_file *file;
	const struct sample_path *path;
	const char *path_text;
	const char *mtime_check; /* or NULL */
};

extern const struct table headers_table, samples_table, arcs_table, symbols_table;
extern const struct table *const tables[]; /* the default first, and NULL last */

void write_header_row(struct writer *w, const struct subject *s, struct catalog *catalog);

/* Rows of the table arcs for a file of arcs, and else of the table samples. */
void write_node_rows(struct writer *w, const struct subject *s);

void write_symbol_row(struct writer *w, const struct opreport *r, const struct symbol_count *c);

#endif
