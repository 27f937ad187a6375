/* The text of atrace markers. */
#ifndef MARKER_H
#define MARKER_H

#include "model/event.h"

/* Sets the event's kind and mark. Any text is a marker: what has no known form is a note. */
void marker_parse(struct span text, struct event *e);

#endif
