/* The markers of Android's Neural Networks API. */
#ifndef NNAPI_H
#define NNAPI_H

#include "model/trace.h"

/* What a whole trace shows of its threads. All zero before the first marker. */
struct nnapi {
	struct idmap tracked, servers; /* by tid */
	struct idmap drivers;          /* by pid; made by nnapi_conclude() */
	bool has_runtime;
};

void nnapi_observe(struct nnapi *n, const struct thread *thread, const struct event *e);
void nnapi_conclude(struct nnapi *n, const struct trace *trace);
void nnapi_release(struct nnapi *n);

bool nnapi_tracks(const struct nnapi *n, int64_t tid);
bool nnapi_in_driver(const struct nnapi *n, const struct thread *thread);

/* A first pass that writes no rows. Its state is a struct nnapi, for the caller to release. */
extern const struct maker nnapi_survey;

/* Both are empty if unknown, and live as long as the trace. */
struct tag {
	struct span layer, phase;
};

/* The tag of a slice of this name, inside one that has the tag `parent`. */
struct tag nnapi_tag(struct trace *trace, const struct thread *thread, struct span name,
                     struct tag parent);

/* Does a slice of this name end the phase of the one round it? */
bool nnapi_switches_phase(struct span name);

#endif
