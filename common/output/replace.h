/* Writing a file so that it takes its place whole, or not at all. */
#ifndef REPLACE_H
#define REPLACE_H

#include "base/buffer.h"

/* All zero is ready to be opened. */
struct replacement {
	bool pending;            /* false if the path is simply written, as a device or FIFO is */
	struct buffer target;    /* where the path's links lead */
	struct buffer temporary; /* the successor's name beside it; empty while it has none */
};

/* Returns a descriptor to write to, or -1 and errno. temp_remove() abandons what was written. */
int replace_open(struct replacement *r, const char *path);

/* Closes the descriptor of a pending replacement, and puts it in place. False leaves errno. */
bool replace_commit(struct replacement *r, int fd);

#endif
