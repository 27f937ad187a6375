/* Draws a report as an aligned table that fits the terminal. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include "report.h"

void terminal_draw(const struct report *r, const char *footer);

#endif
