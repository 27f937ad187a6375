/* --mask: replaces the ids in names by #, so that "frame 17" and "frame 18" are one group. */
#ifndef MASK_H
#define MASK_H

#include "buffer.h"
#include "pattern.h"

#define MASK_HELP "replace ids, or what REGEX matches, by # in the group columns"

/* The setter of --mask[=REGEX]. Its target is a string. */
void set_mask(void *regex, const char *value);

/* Start from all zero but for the pattern, which mask_release frees. */
struct mask {
	struct pattern *pattern;
	struct buffer decoded, masked;
};

/* Appends the masked cell; one in which nothing matches stays as it was written. */
void mask_append(struct mask *m, struct buffer *to, struct span cell, struct place at);
void mask_release(struct mask *m);

#endif
