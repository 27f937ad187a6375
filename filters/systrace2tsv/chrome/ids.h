/*
 * The threads and processes of JSON events. Their ids are any text, and a tid recurs in several
 * processes, so each gets a label in the model.
 */
#ifndef CHROME_IDS_H
#define CHROME_IDS_H

#include "model/threads.h"

/* All zero to begin with. */
struct chrome_ids {
	struct dict pids, pairs; /* their ids index the two arrays */
	int64_t *processes;
	struct thread **threads;
	size_t process_capacity, thread_capacity;
	struct thread *last; /* most writers keep a thread's events together */
	struct buffer key;
};

/* Adds the thread and its process if they are new. */
struct thread *chrome_thread(struct chrome_ids *ids, struct threads *threads, struct span pid,
                             struct span tid);

/* Afterwards the same ids stand for new threads. */
void chrome_ids_release(struct chrome_ids *ids);

#endif
