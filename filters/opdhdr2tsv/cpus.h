/* The processors that a header's cpu_type stands for. */
#ifndef CPUS_H
#define CPUS_H

#include "sample.h"

enum {
	MOST_MEANINGS = 3
};

struct cpu {
	const char *name; /* as "i386/core_2"; also the directory of its event files */
	const char *title;
};

/* A few numbers changed their meaning while the version stayed. Oldest first. */
struct cpu_meanings {
	struct cpu cpus[MOST_MEANINGS];
	size_t count; /* 0 if no release had this number */
};

struct cpu_meanings cpu_meanings(const struct header *h);

/* Appends one part of each meaning, with "|" between. */
void cpu_join(struct buffer *to, const struct cpu_meanings *m, struct span (*part)(struct cpu));

struct span cpu_name(struct cpu cpu);
struct span cpu_title(struct cpu cpu);
struct span cpu_family(struct cpu cpu); /* the name before its slash */
struct span cpu_model(struct cpu cpu);  /* and after it */

/* Does the only meaning have this name? */
bool cpu_is(const struct cpu_meanings *m, const char *name);

#endif
