/* A TSV table that is read from one or more files: its header and its columns. Faults are fatal. */
#ifndef TSV_H
#define TSV_H

#include "dict.h"
#include "options.h"
#include "stream.h"

struct tsv_file {
	const char *name;
	struct span header; /* as this file has it; p is NULL if it has none */
	size_t *order;      /* for each column of the table, the file's; NULL if they agree */
	struct tsv_file *previous;
};

/* Start from all zero but for the first two fields. */
struct tsv {
	bool headerless; /* the columns are named 1, 2 and so on */
	size_t chunk;    /* how much to read at a time, if not the default */

	size_t width;       /* 0 until a header has been read */
	struct span header; /* of the first file */
	struct span *names; /* as written */
	struct place header_place;

	struct list waiting;   /* files not yet opened */
	struct stream *stream; /* NULL between files */
	struct tsv_file *file; /* the one being read */
	uint64_t lines;        /* handed out so far, from all files */
	bool warned_of_header;
	bool ends_in_total; /* the last line so far looks like a row of totals */
	struct arena arena;
};

/* Reads the first header. False if no file has as much as that. */
bool tsv_open(struct tsv *t, struct list files);

/* Makes the stream the file being read, and reads its header. The table closes it. */
void tsv_attach(struct tsv *t, struct stream *s);

/* Gives t the columns of a table that outlives it. Files that it opens must have them too. */
void tsv_adopt_columns(struct tsv *t, const struct tsv *model);

/* Attaches rows that this program wrote itself: no header, and nothing to decode. */
void tsv_attach_rows(struct tsv *t, struct stream *s);

/* Closes the file being read and opens the next. False if there is none. */
bool tsv_next_file(struct tsv *t);

void tsv_close(struct tsv *t);

/* By exact name, else by a unique match that ignores case, blanks and quotes. Or NOT_FOUND. */
size_t tsv_find_name(const struct tsv *t, struct span name);

/* By name, else by number from 1. Or NOT_FOUND. */
size_t tsv_find(const struct tsv *t, struct span name);

/* The same, but an unknown name is fatal. */
size_t tsv_column(const struct tsv *t, struct span name);

/* Mends a list of COL[:SUFFIX] in which add_commas has split names that hold commas. */
void tsv_rejoin_names(const struct tsv *t, struct list *words);

/* The columns of a list, in an array to free. */
size_t *tsv_columns(const struct tsv *t, const struct list *names);

/* For COL[:SUFFIX]; a column may have a colon in its name. suffix->p is NULL if there is none. */
size_t tsv_column_and_suffix(const struct tsv *t, const char *word, struct span *suffix);

/* Ends the program with the complaint and the columns that there are. */
_Noreturn void tsv_lacks(const struct tsv *t, const char *complaint);

/* A column's name without the blanks and quotes round it. */
struct span tsv_name(const struct tsv *t, size_t column);

/* For the names that have a meaning to us, which are known in any case. */
bool tsv_is_named(const struct tsv *t, size_t column, const char *name);
size_t tsv_known_column(const struct tsv *t, const char *name); /* the first, or NOT_FOUND */

/* Splits a line into up to `most` cells, and returns how many it has. */
size_t tsv_split(struct span line, struct span *cells, size_t most);

#endif
