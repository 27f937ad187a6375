/* The list of processes and threads that systrace adds to a trace. */
#ifndef PROCESS_DUMP_H
#define PROCESS_DUMP_H

#include "model/trace.h"

/* Start from all zero. */
struct process_dump {
	bool in_threads;
};

void process_dump_line(struct process_dump *dump, struct trace *trace, struct span line);

#endif
