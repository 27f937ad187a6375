/* A trace in JSON. */
#ifndef CONTAINER_JSON_H
#define CONTAINER_JSON_H

#include "container/source.h"

bool json_opens(struct span line);
void json_read(struct source_context *source, struct stream *s);

#endif
