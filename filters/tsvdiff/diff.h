/* The steps of tsvdiff: group both tables, pair their keys, write the changes, apply the gates. */
#ifndef DIFF_H
#define DIFF_H

#include "figures.h"
#include "summary/rank.h"
#include "summary/result.h"

struct gate {
	bool given;
	struct decimal percent;
};

struct config {
	uint64_t limit; /* 0: all */
	bool with_same;
	const char *weight, *min_delta, *per, *runs;
	struct list key_columns, masks;
	enum result_format format;
	struct gate total_gate, key_gate;
};

enum {
	OLD,
	NEW,
	SIDES
};

/* The aggregates of a side. WHOLE, what a gate takes as the total, is there only for a gate. */
enum {
	WEIGHT,
	WHOLE,
	AGGREGATES
};

struct side {
	const char *name;
	struct tsv table; /* its width is 0 if the input is empty */
	size_t *columns;  /* that of --runs, that of --per, and the rest of the key */
	struct aggregate aggregates[AGGREGATES];
	struct groups groups, total_groups;
	struct figures figures[AGGREGATES]; /* the weight of each key; the whole of each --per */
};

struct comparison {
	struct config *config;
	struct side sides[SIDES];
	const struct side
	    *model; /* the first side with a header, which names the columns; or NULL */
	size_t run_width, per_width; /* 1 if the option is given */
	size_t column_count;
	bool is_time;
	struct decimal min_delta;
};

/* One key, or a total, on both sides. */
struct change {
	struct span key;
	struct figure sides[SIDES];
	struct decimal delta;
};

/* Which changes to rank: those of WEIGHT or WHOLE that match a test, if there is one. */
struct query {
	const struct comparison *comparison;
	size_t aggregate;
	bool (*test)(const struct comparison *c, const struct change *change);
	uint64_t limit; /* 0: all */
};

/* The answer, greatest absolute delta first. Free `order`. */
struct changes {
	struct query query;
	struct ranked *order;
	size_t count;
	uint64_t matched; /* which may be more than the limit */
};

static inline bool
is_gated(const struct config *config)
{
	return config->total_gate.given || config->key_gate.given;
}

/* Reads the headers of the two files and finds the columns. A mistake is fatal. */
void sides_open(struct comparison *c, struct list files);
void sides_read(struct comparison *c);

/* Warns of a weight that is always empty or counts time twice, and of a lone run. */
void sides_warn(const struct comparison *c);

/* Leaves the groups to the exit. */
void sides_release(struct comparison *c);

struct changes changes_rank(struct query query);
void changes_get(const struct changes *changes, size_t nth, struct change *change);

/* Do the ranges of its runs overlap? */
bool change_is_noise(const struct change *change);

void report_write(const struct comparison *c);

/* The setter of --fail-above and --fail-each. */
void set_gate(void *gate, const char *value);

/* The value of --min-delta, in the weight's unit. A mistake is fatal. */
struct decimal gates_min_delta(const struct comparison *c);

/* Ends the program if a side has nothing to measure, which would pass any gate. */
void gates_need_values(const struct comparison *c);

/* Writes the totals and the verdicts to standard error, and sets the exit status. */
void gates_judge(const struct comparison *c);

#endif
