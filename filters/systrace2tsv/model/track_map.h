/* All tracks but the threads' own, by what tells them apart. */
#ifndef TRACK_MAP_H
#define TRACK_MAP_H

#include "model/track.h"

/* All zero is empty. */
struct track_map {
	struct dict keys; /* its ids index `all` */
	struct track *all;
	size_t capacity;
	size_t held; /* the open begins on these, which their callers count */
	struct buffer key;
	struct track none; /* stays empty */
};

/* For a mark that is not of TRACK_THREAD. The track is valid until one is added. */
struct track *track_map_add(struct track_map *map, const struct thread *thread,
                            const struct mark *m);

/* Likewise, but one that is not known is an empty track, to which nothing may be added. */
struct track *track_map_find(struct track_map *map, const struct thread *thread,
                             const struct mark *m);

/* The tracks themselves must have been released. */
void track_map_release(struct track_map *map);

#endif
