/* The values of an event's or a slice's keys, and the columns that --args makes of them. */
#ifndef KEYS_H
#define KEYS_H

#include "tables/cells.h"

/* A key=value field of the payload, as a decimal or hex number. False if there is none such. */
bool key_number(const struct event *e, struct span key, int64_t *value);

/* All zero to begin with. */
struct key_columns {
	struct cell *row;
	bool *found; /* by key */
	struct buffer printed;
};

/* The arguments as one cell, which is valid until the next call. */
struct cell keys_print(struct key_columns *columns, struct span args);

/* For the two functions below. `e` may be NULL. */
const struct cell *keys_add_cells(struct key_columns *columns, const struct list *keys,
                                  const struct cell *row, size_t width, const struct event *e,
                                  struct span args);

/* Warns of keys that no row had, with the column that shows those there are, and frees all. */
void keys_finish(struct key_columns *columns, const struct trace *trace, const char *row,
                 const char *column);

/* Each returns the row with a cell after it for each key of --args. */
static inline const struct cell *
keys_add_of_event(struct key_columns *columns, const struct request *request,
                  const struct cell *row, size_t width, const struct event *e)
{
	return request->args.count ? keys_add_cells(columns, &request->args, row, width, e, e->args)
	                           : row;
}

static inline const struct cell *
keys_add_of_args(struct key_columns *columns, const struct request *request, const struct cell *row,
                 size_t width, struct span args)
{
	return request->args.count ? keys_add_cells(columns, &request->args, row, width, NULL, args)
	                           : row;
}

#endif
