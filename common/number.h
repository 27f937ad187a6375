/*
 * Exact arithmetic on the numbers of cells. All zero bytes is 0.
 * Integers that fit 64 bits stay machine integers; all else is decimal fixed point, with so much
 * room above NUMBER_WHOLE_DIGITS that no sum of rows can overflow.
 */
#ifndef NUMBER_H
#define NUMBER_H

#include "buffer.h"

enum {
	NUMBER_WHOLE_DIGITS = 45,
	NUMBER_DECIMALS = 36,
	NUMBER_LIMBS = 12
};

struct number {
	bool wide;
	union {
		int64_t small;
		uint32_t limbs[NUMBER_LIMBS]; /* nine digits each, lowest first; ten's complement */
	};
};

enum number_status {
	NUMBER_OK,
	NUMBER_IS_TEXT,
	NUMBER_OUT_OF_RANGE
};

enum number_status number_parse(struct span text, struct number *n);
void number_add_wide(struct number *sum, const struct number *term);
int number_compare_wide(const struct number *a, const struct number *b);
struct number number_negated(const struct number *n);
struct number number_absolute(const struct number *n);
int number_sign(const struct number *n);

/* a * 10^shift / b, cut off after that many decimals. False if b is 0 or the result is too great.
 */
bool number_divide(const struct number *a, const struct number *b, unsigned shift,
                   unsigned decimals, struct number *quotient);

/* The nearest double, more or less: for drawing only. */
double number_approximate(const struct number *n);

/* Appends every digit, with no zero at the end of a fraction. */
void number_append(struct buffer *to, const struct number *n);

/* Appends the number with exactly that many decimals; halves round away from zero. */
void number_append_rounded(struct buffer *to, const struct number *n, unsigned decimals);

/* Appends part as a percentage of whole, with two decimals; nothing if whole is 0. */
void number_append_percent(struct buffer *to, const struct number *part,
                           const struct number *whole);

static inline void
number_set(struct number *n, int64_t value)
{
	n->wide = false;
	n->small = value;
}

static inline void
number_add(struct number *sum, const struct number *term)
{
	int64_t result;

	if (sum->wide || term->wide || __builtin_add_overflow(sum->small, term->small, &result))
		number_add_wide(sum, term);
	else
		sum->small = result;
}

static inline int
number_compare(const struct number *a, const struct number *b)
{
	if (a->wide || b->wide)
		return number_compare_wide(a, b);
	return (a->small > b->small) - (a->small < b->small);
}

#endif
