/* A progress line on standard error, if that is a terminal and the work has lasted a second. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include <stdint.h>

void progress_show(const char *name, uint64_t done, uint64_t total);

/* Call before anything else is written to the terminal. */
void progress_clear(void);

#endif
