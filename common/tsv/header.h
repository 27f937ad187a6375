/* A TSV table that is read from one or more files: its header and its columns. Faults are fatal. */
#ifndef TSV_HEADER_H
#define TSV_HEADER_H

#include "base/dict.h"
#include "base/list.h"
#include "input/stream.h"

struct tsv_file {
	const char *name;
	struct span header; /* as this file has it; p is NULL if it has none */
	size_t width;       /* less than the table's only in a union */
	size_t *order; /* for each column of the table, the file's or NOT_FOUND; NULL if alike */
	struct tsv_file *previous;
};

/* Start from all zero but for the first three fields. */
struct tsv {
	bool headerless; /* the columns are named 1, 2 and so on */
	size_t chunk;    /* how much to read at a time, if not the default */
	/* If not NULL, turns the text of each file into TSV, and closes it. */
	struct stream *(*import)(struct stream *text);

	size_t width;       /* 0 until a header has been read */
	struct span header; /* of the first file, or of the union */
	struct span *names; /* as written */
	struct place header_place;
	struct list united; /* the files of a union; else empty */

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

/*
 * The same, but the table has every column that any file has, in order of arrival, and one that a
 * file lacks is empty in its rows. Each file is opened twice. The names of more files, one a line,
 * are in the file more_files, unless that is NULL.
 */
bool tsv_open_union(struct tsv *t, struct list files, const char *more_files);

/* Makes the stream the file being read, and reads its header. The table closes it. */
void tsv_attach(struct tsv *t, struct stream *s);

/* Gives t the columns of a table that outlives it. Files that it opens must have them too. */
void tsv_adopt_columns(struct tsv *t, const struct tsv *model);

/* Attaches rows that this program wrote itself: no header, and nothing to decode. */
void tsv_attach_rows(struct tsv *t, struct stream *s);

/* Closes the file being read and opens the next. False if there is none. */
bool tsv_next_file(struct tsv *t);

void tsv_close(struct tsv *t);

/* Splits a line into up to `most` cells, and returns how many it has. */
size_t tsv_split(struct span line, struct span *cells, size_t most);

#endif
