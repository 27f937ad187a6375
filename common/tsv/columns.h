/* The one rule by which every program and option names a column. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "tsv/header.h"

/* Are the names equal but for case, and for blanks and quotes round them? */
bool columns_resemble(struct span a, struct span b);

/* By exact name, else by a name that resembles it. Or NOT_FOUND. Several matches are fatal. */
size_t columns_find_name(const struct span *names, size_t count, struct span name, struct place at);

/* What is no column's name may be its number from 1. Returns the index, or NOT_FOUND. */
size_t columns_find_number(size_t count, struct span word);

/* columns_find_name() among the names of a table. */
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

#endif
