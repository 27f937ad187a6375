/* The lines of a profile that hold names and costs. */
#ifndef BODY_H
#define BODY_H

#include "parser.h"

/* Reads whole lines. */
void parse_block(struct parser *r, struct span block);

#endif
