/* Do the sample files of an image agree with each other, and with the image as it is now? */
#ifndef CHECK_H
#define CHECK_H

#include "base/dict.h"
#include "path.h"
#include "sample.h"

/* All zero but for the settings is a checker that has seen nothing. */
struct checker {
	bool asked;       /* --check: warn of each image's state, and let faults fail the run */
	const char *root; /* under which the images lie; NULL for / */

	struct dict keys; /* a session's place, a NUL and an image; an id indexes the images */
	struct seen_image *images;
	size_t capacity;
};

/*
 * Compares the header with those before it. `home` tells sessions apart. With `on_disk`, compares
 * it with the image too, and returns "ok", "changed", "unknown" or "missing"; else NULL.
 */
const char *check_file(struct checker *c, const struct header *h, const struct sample_path *path,
                       struct span home, bool on_disk, struct place at);

void check_release(struct checker *c);

#endif
