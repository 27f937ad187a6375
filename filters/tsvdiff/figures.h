/* What each key of one table weighs: an aggregate of its rows, or the median of that over runs. */
#ifndef FIGURES_H
#define FIGURES_H

#include "summary/groups.h"

struct range {
	struct decimal min, max;
	bool counts_zeros; /* for the runs that lack the key */
};

/* Borrows the groups. */
struct figures {
	const struct groups *groups;
	size_t aggregate;
	const struct dict *keys;

	struct dict keys_of_runs; /* the groups' keys without their run */
	struct over_runs *items;  /* by id in those; NULL without runs */
	size_t capacity;
};

struct figure {
	struct group group;
	bool known;
	struct decimal value;      /* 0 if it is not known */
	const struct range *range; /* NULL without runs, or if it is not known */
};

void figures_init(struct figures *f, const struct groups *g, size_t aggregate);

/*
 * The first cell of each group's key is its run. A sum or a count is 0 in a run that lacks its key.
 * The runs that count are those that `totals` has for the key's first `suite_width` cells; it is
 * NULL for the totals themselves.
 */
void figures_init_runs(struct figures *f, const struct groups *g, size_t aggregate,
                       const struct figures *totals, size_t suite_width);

/* All zero if the key is missing. */
struct figure figures_find(const struct figures *f, struct span key);

/* Has any key a figure? */
bool figures_any_known(const struct figures *f);

/* The least number of runs that a key has. */
uint64_t figures_fewest_runs(const struct figures *f);

void figures_release(struct figures *f);

#endif
