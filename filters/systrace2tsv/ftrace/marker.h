/* The text of atrace markers. */
#ifndef MARKER_H
#define MARKER_H

#include "model/event.h"

/* Any text is a marker: what has no known form is free text. */
void marker_parse(struct span text, struct marker *m);

#endif
