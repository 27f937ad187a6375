/*
 * The lines of a profile, cut up without regard to those before them, so that threads can take a
 * block each. Only the usual forms of numbers are read here; the rest is left to the parser.
 */
#ifndef TOKENS_H
#define TOKENS_H

#include "base/dict.h"

enum token_key {
	BLANK_LINE,
	COST_LINE,
	OTHER_LINE,
	FN,
	FL,
	FI, /* or fe= */
	OB,
	CFN,
	CFL, /* or cfi= */
	COB,
	JFN,
	JFI,
	FRFN,
	CALLS, /* or rcalls= */
	JUMP,
	JCND
};

/* One line. */
struct token {
	uint32_t start, end;  /* in the block: what follows the key, and the LF */
	uint32_t number;      /* the id of "(7)" alone, or the count of calls=; else NO_ID */
	uint16_t field_count; /* of a cost line; 0 if they were not read */
	uint8_t steps;        /* a bit for each of the first fields that is +N, -N or * */
	uint8_t key;          /* an enum token_key */
};

/* Start from all zero. */
struct tokens {
	struct span block;
	struct token *lines;
	size_t count, capacity;
	int64_t *fields; /* of all cost lines, one after the other */
	size_t field_capacity;
};

/* The block is whole lines, and must last as long as its tokens. */
void tokens_scan(struct tokens *t, struct span block);
void tokens_release(struct tokens *t);

#endif
