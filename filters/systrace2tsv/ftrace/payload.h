/* What follows the prefix of an event line. */
#ifndef PAYLOAD_H
#define PAYLOAD_H

#include "model/event.h"

/*
 * Splits the event's name off its payload, and decodes the kinds that the tables know.
 * False if a scheduler's event cannot be decoded; it is then of no kind.
 * Eight bytes after the payload must be readable.
 */
bool payload_decode(struct event *e);

#endif
