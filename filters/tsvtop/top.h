/* The two rankings of tsvtop, and what they share. */
#ifndef TOP_H
#define TOP_H

#include "report/result.h"
#include "summary/mixture.h"
#include "summary/rank.h"

struct config {
	uint64_t limit; /* 0: all */
	bool limit_given, least_first;
	const char *weight;
	struct list group_columns, aggregates, masks;
	enum result_format format;
};

void top_rows(const struct config *config, struct tsv *t);
void top_groups(const struct config *config, struct tsv *t);

/* The total and the extremes of all weights, which the percentages need. All zero is empty. */
struct tally {
	struct decimal whole;
	struct decimal least, greatest; /* of the weights and 0 */
};

void tally_merge(struct tally *into, const struct tally *from);

/* The running state of the columns percent and cum_percent. */
struct shares {
	struct decimal whole, so_far; /* a whole of 0 leaves both empty */
	bool overlap;                 /* true for inclusive weights: no cum_percent */
};

/* Prepares the percentages. If the total would be wrong, it warns, and they stay empty. */
struct shares shares_of(const struct tally *all, const struct mixture *mixture, const struct tsv *t,
                        struct aggregate weight);

void shares_add_columns(struct result *r);

/* Appends both cells, each after a tab. */
void shares_append(struct shares *s, struct buffer *to, const struct ranked *item);

/* Moves past an item whose cells are appended from a copy of the state. */
void shares_pass(struct shares *s, const struct ranked *item);

static inline void
tally_weight(struct tally *tally, const struct decimal *weight)
{
	if (decimal_compare(weight, &tally->greatest) > 0)
		tally->greatest = *weight;
	else if (decimal_compare(weight, &tally->least) < 0)
		tally->least = *weight;
}

#endif
