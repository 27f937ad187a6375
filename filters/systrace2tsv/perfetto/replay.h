/* Feeds the merged events to the model. */
#ifndef REPLAY_H
#define REPLAY_H

#include "perfetto/android/records.h"
#include "perfetto/merge.h"

/* Set the first six, and zero the rest. */
struct replay {
	struct trace *trace;
	struct merge merge; /* without its decoder */
	const struct sequences *sequences;
	struct kernel_version version;
	struct records *records;
	int64_t first_ns; /* of the first frame, or NO_TIME; --relative may count from it */

	uint64_t mistyped; /* see struct decoder */
	atomic_bool stopped;
	struct replayer *workers;
	size_t threads;
};

/* Feeds the records too, each before the events of its time. */
void replay_all(struct replay *replay);

/* Sets the trace's first time as replay_all() would, but feeds it no event. */
void replay_start(struct replay *replay);

#endif
