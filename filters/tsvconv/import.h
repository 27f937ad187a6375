/* Other programs' tables as streams of tracetsv(5). Each closes its input. Faults are fatal. */
#ifndef IMPORT_H
#define IMPORT_H

#include "input/stream.h"

/* A separator of 0 is the first comma, semicolon or tab that the header holds outside quotes. */
struct stream *import_csv(struct stream *from, char separator);

/* Tabs between the cells, and neither quotes nor escapes. */
struct stream *import_plain(struct stream *from);

#endif
