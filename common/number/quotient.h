/* Dividing decimals. `shift` moves the point to the right, by at most LIMB_DIGITS. */
#ifndef QUOTIENT_H
#define QUOTIENT_H

#include "number/decimal.h"

/* a * 10^shift / b, cut off after that many decimals. False if b is 0 or the result too great. */
bool quotient_of(const struct decimal *a, const struct decimal *b, unsigned shift,
                 unsigned decimals, struct decimal *quotient);

/* Appends it, if there is one, with exactly 1 to 9 decimals; halves round away from zero. */
void quotient_append(struct buffer *to, const struct decimal *a, const struct decimal *b,
                     unsigned shift, unsigned decimals);

/* Likewise part as a percentage of whole, with two decimals. */
void quotient_append_percent(struct buffer *to, const struct decimal *part,
                             const struct decimal *whole);

#endif
