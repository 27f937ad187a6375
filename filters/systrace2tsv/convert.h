/* One input through all three stages. */
#ifndef CONVERT_H
#define CONVERT_H

#include "inputs.h"
#include "model/trace.h"

struct conversion {
	struct request request;
	bool surveys_nnapi; /* the rows depend on markers that may come later */
	bool shows_source;
	uint64_t traces; /* so far */
};

/* The read() of a struct reader, whose context is a conversion. */
bool convert_trace(void *conversion, const struct input *input);

#endif
