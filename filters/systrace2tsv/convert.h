/* One input, from its bytes to its rows. */
#ifndef CONVERT_H
#define CONVERT_H

#include "input/walk.h"
#include "model/table.h"

struct conversion {
	struct request request; /* but for what convert_trace() works out: needs, shown and nnapi */
	bool only_nnapi;
	bool shows_source;
	uint64_t traces; /* so far */
};

/* The table's columns and then one for each key of --args, in an array to free. */
struct column *convert_columns(const struct conversion *conversion);

/* The read() of a struct reader, whose context is a conversion. */
bool convert_trace(void *conversion, const struct input *input);

#endif
