/*
 * Exact arithmetic on the numbers of cells. All zero bytes is 0.
 * Integers that fit 64 bits stay machine integers; all else is decimal fixed point, with so much
 * room above DECIMAL_WHOLE_DIGITS that no sum of rows can overflow.
 */
#ifndef DECIMAL_H
#define DECIMAL_H

#include "base/buffer.h"

enum {
	DECIMAL_WHOLE_DIGITS = 45,
	DECIMAL_PLACES = 36,
	DECIMAL_LIMBS = 12
};

struct decimal {
	bool wide;
	union {
		int64_t small;
		uint32_t
		    limbs[DECIMAL_LIMBS]; /* nine digits each, lowest first; ten's complement */
	};
};

enum decimal_status {
	DECIMAL_OK,
	DECIMAL_IS_TEXT,
	DECIMAL_OUT_OF_RANGE
};

enum decimal_status decimal_parse(struct span text, struct decimal *n);
struct decimal decimal_of_unsigned(uint64_t value);
void decimal_add_wide(struct decimal *sum, const struct decimal *term);
int decimal_compare_wide(const struct decimal *a, const struct decimal *b);
struct decimal decimal_negated(const struct decimal *n);
struct decimal decimal_absolute(const struct decimal *n);
int decimal_sign(const struct decimal *n);

/* a * 10^shift / b, cut off after that many decimals. False if b is 0 or the result is too great.
 */
bool decimal_divide(const struct decimal *a, const struct decimal *b, unsigned shift,
                    unsigned decimals, struct decimal *quotient);

/* The nearest double, more or less: for drawing only. */
double decimal_approximate(const struct decimal *n);

/* Appends every digit, with no zero at the end of a fraction. */
void decimal_append(struct buffer *to, const struct decimal *n);

/* Appends the number with exactly that many decimals; halves round away from zero. */
void decimal_append_rounded(struct buffer *to, const struct decimal *n, unsigned decimals);

/* Appends a * 10^shift / b likewise; nothing if b is 0. `decimals` is 1 to 9, and `shift` less. */
void decimal_append_quotient(struct buffer *to, const struct decimal *a, const struct decimal *b,
                             unsigned shift, unsigned decimals);

/* Appends part as a percentage of whole, with two decimals; nothing if whole is 0. */
void decimal_append_percent(struct buffer *to, const struct decimal *part,
                            const struct decimal *whole);

static inline void
decimal_set(struct decimal *n, int64_t value)
{
	n->wide = false;
	n->small = value;
}

static inline void
decimal_add(struct decimal *sum, const struct decimal *term)
{
	int64_t result;

	if (sum->wide || term->wide || __builtin_add_overflow(sum->small, term->small, &result))
		decimal_add_wide(sum, term);
	else
		sum->small = result;
}

static inline int
decimal_compare(const struct decimal *a, const struct decimal *b)
{
	if (a->wide || b->wide)
		return decimal_compare_wide(a, b);
	return (a->small > b->small) - (a->small < b->small);
}

#endif
