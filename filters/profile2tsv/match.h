/* Finds the map that goes with a profile. Each map is read once, when it is first needed. */
#ifndef MATCH_H
#define MATCH_H

#include "map.h"
#include "profile.h"

enum {
	USUAL_PLACES = 4
};

struct candidate {
	struct buffer path;
	bool loaded;
	struct map map;
};

/* All zero but for the settings is a matcher that has read nothing. */
struct matcher {
	const char *path; /* of -m; NULL to try the usual places */
	bool order_fixed; /* a profile's byte order is not to be changed */

	struct candidate named, usual[USUAL_PLACES];
};

/*
 * Does the map's text need as many counters as the profile has? Turns the profile to the other byte
 * order if that is allowed and makes it so.
 */
bool map_fits(const struct map *map, struct profile *p, bool order_fixed);

/* A map that fits, or NULL and an error. `live` says that the profile is the running kernel's. */
const struct map *matcher_find(struct matcher *m, struct profile *p, const char *name, bool live);

void matcher_release(struct matcher *m);

#endif
