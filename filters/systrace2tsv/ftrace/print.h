/* Markers in the events that print any text. */
#ifndef PRINT_H
#define PRINT_H

#include "model/event.h"

/* Makes a marker of the event named print, whose fields are s. Always true. */
bool print_decode(struct event *e, struct span s);

/* True if an event of any other name, or none, is a marker. `whole` is its name and its payload. */
bool print_decode_other(struct event *e, struct span whole);

#endif
