/*
 * Exact fractions: machine integers while they suffice, and GMP's beyond. Start from all zero,
 * and set one before reading it. A result may be one of the operands.
 */
#ifndef FRACTION_H
#define FRACTION_H

#include "base/buffer.h"
#include "number/literal.h"

enum {
	FRACTION_DIGITS_MAX = 1000 /* of a literal, on either side of the point */
};

struct fraction {
	int64_t numerator, denominator; /* not in lowest terms; the second is 0 if `big` counts */
	struct big_fraction *big;       /* kept from value to value */
};

static inline void
fraction_set(struct fraction *f, int64_t numerator, int64_t denominator)
{
	f->numerator = numerator;
	f->denominator = denominator;
}

/* Also says how many decimals the number has. False if it is beyond FRACTION_DIGITS_MAX. */
bool fraction_set_literal(struct fraction *f, const struct literal *n, size_t *decimals);

void fraction_copy(struct fraction *to, const struct fraction *from);
void fraction_release(struct fraction *f);

int fraction_sign(const struct fraction *f);
int fraction_compare(const struct fraction *a, const struct fraction *b);

/* False if it is no integer, or does not fit. */
bool fraction_integer(const struct fraction *f, int64_t *value);

void fraction_add(struct fraction *to, const struct fraction *a, const struct fraction *b);
void fraction_subtract(struct fraction *to, const struct fraction *a, const struct fraction *b);
void fraction_multiply(struct fraction *to, const struct fraction *a, const struct fraction *b);

/* The divisor must not be 0. */
void fraction_divide(struct fraction *to, const struct fraction *a, const struct fraction *b);

void fraction_negate(struct fraction *f);
void fraction_floor(struct fraction *f);

/* To the nearest integer; halves go away from zero. */
void fraction_round(struct fraction *f);

/* The square root of a fraction that is not negative, cut off after that many decimals. */
void fraction_root(struct fraction *f, unsigned decimals);

/* Rounds to that many decimals, and appends the number with no zero at the end of its fraction. */
void fraction_append(struct buffer *to, const struct fraction *f, size_t decimals);

#endif
