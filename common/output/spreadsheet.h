/* Warnings about what a spreadsheet will silently lose of a table. */
#ifndef SPREADSHEET_H
#define SPREADSHEET_H

#include "base/span.h"

/* Takes the output as it is written, in whole lines. */
void spreadsheet_check(struct span lines);

#endif
