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
	bool has_runs, counts_zeros;
	struct groups
	    over_runs; /* the groups without their run, each with the figures of its runs */
};

struct figure {
	uint64_t rows; /* 0 if the key is missing */
	bool known;
	bool has_range;       /* it is known, and of runs */
	struct decimal value; /* 0 if it is not known */
	struct range range;
};

void figures_init(struct figures *f, const struct groups *g, size_t aggregate);

/*
 * The first cell of each group's key is its run. A sum or a count is 0 in a run that lacks its key.
 * The runs that count are those that `totals` has for the key's first `suite_width` cells; it is
 * NULL for the totals themselves.
 */
void figures_init_runs(struct figures *f, const struct groups *g, size_t aggregate,
                       const struct figures *totals, size_t suite_width);

/* The group is one of figures_keys(), or NULL for a key that is missing. */
void figures_get(const struct figures *f, struct group *group, struct figure *figure);

/* Has any key a figure? */
bool figures_any_known(const struct figures *f);

/* The least number of runs that a key has. */
uint64_t figures_fewest_runs(const struct figures *f);

static inline const struct groups *
figures_keys(const struct figures *f)
{
	return f->has_runs ? &f->over_runs : f->groups;
}

#endif
