/* The key=value fields of a payload. */
#ifndef ARGS_H
#define ARGS_H

#include "model/event.h"
#include "writer.h"

/* A number is bare; a key that the event lacks gives an empty cell. Borrows from the event. */
struct cell arg_cell(const struct event *e, struct span key);

#endif
