/* Where a row lies in time. */
#ifndef TIMES_H
#define TIMES_H

#include "tsv/rows.h"

/* From start up to but without end. A point has both alike. */
struct interval {
	int64_t start, end;
};

struct time_columns {
	size_t ts, dur; /* the second may be NOT_FOUND */
};

/* It is fatal if there is no ts_ns. */
struct time_columns times_find(const struct tsv *t);

/* False if the row has no time. A time that is no whole number, or a negative length, is fatal. */
bool times_read(const struct rows *r, struct time_columns columns, struct interval *time);

struct time_option {
	bool given;
	int64_t ns;
};

/* The setter of a time on the command line, whose target is a struct time_option. */
void set_time(void *option, const char *value);

/* The last instant that it holds. */
static inline int64_t
interval_last(struct interval time)
{
	return time.end - (time.end > time.start);
}

/* Does a row meet a window, which is no point? */
static inline bool
interval_meets(struct interval row, struct interval window)
{
	return row.start < window.end && interval_last(row) >= window.start;
}

static inline struct interval
interval_overlap(struct interval a, struct interval b)
{
	return (struct interval) { a.start > b.start ? a.start : b.start,
		                   a.end < b.end ? a.end : b.end };
}

#endif
