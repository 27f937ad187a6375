/* The three tables. */
#ifndef TABLES_H
#define TABLES_H

#include "map.h"
#include "profile.h"
#include "tsv/writer.h"

enum table_id {
	TABLE_FUNCTIONS,
	TABLE_BUCKETS,
	TABLE_INFO
};

enum zero_rows {
	ZEROS_NONE,
	ZEROS_NEAR_HITS, /* the zero counters of functions that have ticks */
	ZEROS_ALL
};

struct view {
	enum table_id table;
	enum zero_rows zeros;
	struct writer writer;
};

extern const struct table *const tables[];

/* The map must fit the profile. For TABLE_INFO it may be NULL. `name` is for warnings. */
void tables_write(struct view *view, const struct profile *p, const struct map *map,
                  const char *name);

#endif
