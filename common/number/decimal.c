/* Decimal fixed point: eight limbs before the point and four after it. */
#include "number/decimal.h"

#include "base/integer.h"
#include "number/literal.h"

enum {
	LIMB = 1000000000,
	LIMB_DIGITS = 9,
	ALL_DIGITS = DECIMAL_LIMBS * LIMB_DIGITS,
	UNITS_LIMB = DECIMAL_PLACES / LIMB_DIGITS,
	TOP_LIMB = DECIMAL_LIMBS - 1
};

static const uint32_t tens[] = { 1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000 };
static const struct decimal wide_zero = { .wide = true, .limbs = { 0 } };

static bool
is_negative(const struct decimal *n)
{
	return n->wide ? n->limbs[TOP_LIMB] >= LIMB / 2 : n->small < 0;
}

static void
negate_limbs(struct decimal *n)
{
	uint32_t carry = 1;

	for (size_t i = 0; i < DECIMAL_LIMBS; i++) {
		uint32_t limb = LIMB - 1 - n->limbs[i] + carry;

		carry = limb == LIMB;
		n->limbs[i] = carry ? 0 : limb;
	}
}

static struct decimal
wide_of(uint64_t size)
{
	struct decimal wide = wide_zero;

	for (size_t i = UNITS_LIMB; size; i++, size /= LIMB)
		wide.limbs[i] = (uint32_t)(size % LIMB);
	return wide;
}

struct decimal
decimal_of_unsigned(uint64_t value)
{
	return value > INT64_MAX ? wide_of(value) : (struct decimal) { .small = (int64_t)value };
}

static struct decimal
widened(const struct decimal *n)
{
	struct decimal wide;

	if (n->wide)
		return *n;
	wide = wide_of(n->small < 0 ? 0 - (uint64_t)n->small : (uint64_t)n->small);
	if (n->small < 0)
		negate_limbs(&wide);
	return wide;
}

static struct decimal
magnitude(const struct decimal *n)
{
	struct decimal wide = widened(n);

	if (is_negative(&wide))
		negate_limbs(&wide);
	return wide;
}

/* Places count from 0, the last decimal. The place must hold 0. */
static void
set_digit(struct decimal *n, size_t place, unsigned digit)
{
	n->limbs[place / LIMB_DIGITS] += digit * tens[place % LIMB_DIGITS];
}

static unsigned
digit_at(const struct decimal *n, size_t place)
{
	return n->limbs[place / LIMB_DIGITS] / tens[place % LIMB_DIGITS] % 10;
}

/* The number of places up to the first digit of a magnitude. */
static size_t
places(const struct decimal *n)
{
	size_t count = ALL_DIGITS;

	while (count && n->limbs[count / LIMB_DIGITS - 1] == 0)
		count -= LIMB_DIGITS;
	while (count && digit_at(n, count - 1) == 0)
		count--;
	return count;
}

enum decimal_status
decimal_parse(struct span text, struct decimal *n)
{
	struct literal written;
	int64_t length;

	if (!literal_parse(text, &written))
		return DECIMAL_IS_TEXT;
	length = (int64_t)literal_length(&written);
	if (written.exponent > DECIMAL_WHOLE_DIGITS || length - written.exponent > DECIMAL_PLACES)
		return DECIMAL_OUT_OF_RANGE;
	if (length <= written.exponent && written.exponent <= 18) {
		decimal_set(n, 0);
		for (size_t i = 0; i < (size_t)written.exponent; i++)
			n->small =
			    n->small * 10 + written.sign * (int64_t)literal_digit(&written, i);
		return DECIMAL_OK;
	}
	*n = wide_zero;
	for (int64_t i = 0; i < length; i++)
		set_digit(n, (size_t)(DECIMAL_PLACES + written.exponent - 1 - i),
		          literal_digit(&written, (size_t)i));
	if (written.sign < 0)
		negate_limbs(n);
	return DECIMAL_OK;
}

void
decimal_add_wide(struct decimal *sum, const struct decimal *term)
{
	struct decimal other = widened(term);
	uint32_t carry = 0;

	*sum = widened(sum);
	for (size_t i = 0; i < DECIMAL_LIMBS; i++) {
		uint32_t limb = sum->limbs[i] + other.limbs[i] + carry;

		carry = limb >= LIMB;
		sum->limbs[i] = carry ? limb - LIMB : limb;
	}
}

int
decimal_compare_wide(const struct decimal *a, const struct decimal *b)
{
	struct decimal x = widened(a), y = widened(b);

	if (is_negative(&x) != is_negative(&y))
		return is_negative(&x) ? -1 : 1;
	for (size_t i = DECIMAL_LIMBS; i--;)
		if (x.limbs[i] != y.limbs[i])
			return x.limbs[i] < y.limbs[i] ? -1 : 1;
	return 0;
}

struct decimal
decimal_negated(const struct decimal *n)
{
	struct decimal result;

	if (!n->wide && n->small != INT64_MIN)
		return (struct decimal) { .small = -n->small };
	result = widened(n);
	negate_limbs(&result);
	return result;
}

struct decimal
decimal_absolute(const struct decimal *n)
{
	return is_negative(n) ? decimal_negated(n) : *n;
}

int
decimal_sign(const struct decimal *n)
{
	return decimal_compare(n, &(struct decimal) { 0 });
}

/* n = n * 10 + digit, in units of the last place. */
static void
shift_in(struct decimal *n, unsigned digit)
{
	uint64_t carry = digit;

	for (size_t i = 0; i < DECIMAL_LIMBS; i++, carry /= LIMB) {
		carry += (uint64_t)n->limbs[i] * 10;
		n->limbs[i] = (uint32_t)(carry % LIMB);
	}
}

/* Short division, a limb at a time, as for the mean of each of millions of groups. */
static struct decimal
divide_by_count(const struct decimal *a, uint32_t count, size_t last_limb)
{
	struct decimal dividend = magnitude(a), result = wide_zero;
	uint64_t rest = 0;

	for (size_t i = DECIMAL_LIMBS; i-- > last_limb; rest %= count) {
		rest = rest * LIMB + dividend.limbs[i];
		result.limbs[i] = (uint32_t)(rest / count);
	}
	return is_negative(a) ? decimal_negated(&result) : result;
}

/* Long division as on paper. */
static bool
divide_by_digits(const struct decimal *a, const struct decimal *b, unsigned shift,
                 unsigned decimals, struct decimal *quotient)
{
	struct decimal dividend = magnitude(a), divisor = magnitude(b), rest = wide_zero;
	struct decimal minus_divisor = decimal_negated(&divisor), result = wide_zero;
	size_t zeros = shift + decimals;

	if (places(&divisor) == 0)
		return false;
	for (size_t i = places(&dividend) + zeros; i--;) {
		size_t place = i + DECIMAL_PLACES - decimals;
		unsigned digit = 0;

		shift_in(&rest, i < zeros ? 0 : digit_at(&dividend, i - zeros));
		for (; decimal_compare_wide(&rest, &divisor) >= 0; digit++)
			decimal_add_wide(&rest, &minus_divisor);
		if (digit && place >= ALL_DIGITS - 2)
			return false;
		if (digit)
			set_digit(&result, place, digit);
	}
	*quotient = is_negative(a) != is_negative(b) ? decimal_negated(&result) : result;
	return true;
}

bool
decimal_divide(const struct decimal *a, const struct decimal *b, unsigned shift, unsigned decimals,
               struct decimal *quotient)
{
	if (b->wide || b->small <= 0 || b->small > UINT32_MAX || shift || decimals % LIMB_DIGITS)
		return divide_by_digits(a, b, shift, decimals, quotient);
	*quotient = divide_by_count(a, (uint32_t)b->small, UNITS_LIMB - decimals / LIMB_DIGITS);
	return true;
}

double
decimal_approximate(const struct decimal *n)
{
	struct decimal size;
	double value = 0;

	if (!n->wide)
		return (double)n->small;
	size = magnitude(n);
	for (size_t i = DECIMAL_LIMBS; i--;)
		value = value * LIMB + size.limbs[i];
	return value / (is_negative(n) ? -1e36 : 1e36);
}

/* Appends the digits of a magnitude down to that many decimals. */
static void
append_digits(struct buffer *to, const struct decimal *size, bool negative, size_t decimals)
{
	size_t place = places(size), last = DECIMAL_PLACES - decimals;

	if (negative && place > last)
		buffer_add_char(to, '-');
	for (place = size_max(place, DECIMAL_PLACES + 1); place-- > last;) {
		if (place == DECIMAL_PLACES - 1)
			buffer_add_char(to, '.');
		buffer_add_char(to, (char)('0' + digit_at(size, place)));
	}
}

void
decimal_append(struct buffer *to, const struct decimal *n)
{
	struct decimal size;
	size_t decimals = DECIMAL_PLACES;

	if (!n->wide) {
		buffer_add_signed(to, n->small);
		return;
	}
	size = magnitude(n);
	while (decimals && digit_at(&size, DECIMAL_PLACES - decimals) == 0)
		decimals--;
	append_digits(to, &size, is_negative(n), decimals);
}

void
decimal_append_rounded(struct buffer *to, const struct decimal *n, unsigned decimals)
{
	struct decimal size = magnitude(n), half = wide_zero;

	set_digit(&half, DECIMAL_PLACES - decimals - 1, 5);
	decimal_add_wide(&size, &half);
	append_digits(to, &size, is_negative(n), decimals);
}

void
decimal_append_quotient(struct buffer *to, const struct decimal *a, const struct decimal *b,
                        unsigned shift, unsigned decimals)
{
	int64_t scale = tens[decimals - 1] * 10, twice = 0;
	struct decimal quotient;

	/* The usual case, a hundred times faster than long division. */
	if (!a->wide && !b->wide && b->small > 0 && a->small >= 0 &&
	    !__builtin_mul_overflow(a->small, 2 * scale * tens[shift], &twice)) {
		int64_t scaled = (twice / b->small + 1) / 2;
		char *point =
		    put_signed(buffer_reserve(to, 2 * (size_t)DIGITS_MAX), scaled / scale);

		buffer_commit(to, put_signed(point, scale + scaled % scale));
		*point = '.';
	} else if (decimal_divide(a, b, shift, decimals + 1, &quotient)) {
		decimal_append_rounded(to, &quotient, decimals);
	}
}

void
decimal_append_percent(struct buffer *to, const struct decimal *part, const struct decimal *whole)
{
	decimal_append_quotient(to, part, whole, 2, 2);
}
