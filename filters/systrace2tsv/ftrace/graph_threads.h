/* Gives function_graph's events their threads and tracks, and hands them to the model. */
#ifndef GRAPH_THREADS_H
#define GRAPH_THREADS_H

#include "model/trace.h"

/* All zero to begin with. */
struct graph_threads {
	struct idmap running;            /* the tid on each CPU, where no column tells */
	bool lacks_cpu;                  /* the latest line did */
	bool untimed, unmeasured, mixed; /* what graph_threads_warn() warns of */
};

/* Takes a call whose thread is in the event. See call.h. */
void graph_threads_call(struct trace *trace, struct event *e);

/* These take what graph_parse() has made. */
void graph_threads_event(struct graph_threads *g, struct trace *trace, struct event *e);
void graph_threads_banner(struct graph_threads *g, struct trace *trace, const struct event *e);

/* Says which columns were missed. */
void graph_threads_warn(const struct graph_threads *g, const struct trace *trace);
void graph_threads_release(struct graph_threads *g);

#endif
