/* What the profiler noted about its own work, in the directory stats of a session. */
#ifndef STATS_H
#define STATS_H

#include "choice.h"

/* Warns if the input is a count of lost samples, of a session that the user wants. */
void stats_tell_loss(struct choice *c, const struct input *input);

#endif
