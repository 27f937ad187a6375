/* The two rankings of tsvtop, and what they share. */
#ifndef TOP_H
#define TOP_H

#include "summary/aggregate.h"
#include "summary/rank.h"
#include "summary/result.h"

struct config {
	uint64_t limit; /* 0: all */
	bool limit_given, least_first;
	const char *weight;
	struct list group_columns, aggregates, masks;
	enum result_format format;
};

void top_rows(const struct config *config, struct tsv *t);
void top_groups(const struct config *config, struct tsv *t);

/* The columns percent and cum_percent, from row to row. */
struct shares {
	struct decimal whole, so_far; /* a whole of 0 leaves both empty */
	bool overlap;                 /* inclusive weights, which have no running total */
};

/* Leaves the shares empty, with a warning, if they would be of a false total. */
void shares_check(struct shares *s, const struct tsv *t, struct aggregate weight,
                  const struct decimal *greatest);

void shares_add_columns(struct result *r);

/* Appends both cells, each after a tab. */
void shares_append(struct shares *s, struct buffer *to, const struct ranked *item);

#endif
