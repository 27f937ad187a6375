/* The tables: what each gathers from the records, and how it writes its rows. */
#ifndef TABLES_H
#define TABLES_H

#include "graph.h"
#include "reader.h"
#include "sheet.h"
#include "sums.h"

/* clang-format off */
#define FUNCTION_COLUMNS \
	{ "function", BY_DEFAULT, "name of the function" }, \
	{ "file", BY_DEFAULT, "source file of the function" }, \
	{ "object", BY_DEFAULT, "program or library that holds it" }

#define LINE_COLUMNS \
	{ "srcfile", BY_DEFAULT, "source file of the line; not file if the code is inlined" }, \
	{ "line", BY_DEFAULT, "line number; 0 if the profiler did not know" }

#define LABEL_COLUMNS \
	{ "part", ON_REQUEST, "number of the dump; keeps all parts apart" }, \
	{ "pid", ON_REQUEST, "process; keeps processes apart" }, \
	{ "thread", ON_REQUEST, "thread; keeps threads apart" }
/* clang-format on */

/* One run of the program. It is the context of each consumer. */
struct conversion {
	const struct tabulator *tabulator;
	struct model model;
	struct sheet sheet;

	/* By row: a function, or else one of the sites. */
	struct sums costs, counts;
	struct dict sites;
	struct idmap lost_sites; /* the rows of calls whose cost is unknown */

	struct graph graph;
};

struct tabulator {
	struct table table;
	struct consumer consumer;
	void (*write)(struct conversion *c); /* after the last input; NULL if rows are streamed */
	const char *why_empty;
};

extern const struct tabulator functions_table, lines_table, calls_table, records_table, jumps_table,
    parts_table;

/* The same, in one order; each list ends in NULL. */
extern const struct tabulator *const tabulators[];
extern const struct table *const tables[];

void conversion_init(struct conversion *c, size_t table, const struct list *events, bool merge);

/* For a struct reader. */
bool conversion_read(void *conversion, const struct input *input);

/* Writes what is left to write, and frees the rest. */
void conversion_finish(struct conversion *c);

/* Opens the sheet with the events so far, unless it is open. */
void conversion_open_sheet(struct conversion *c);

bool conversion_overflowed(const struct conversion *c);

#endif
