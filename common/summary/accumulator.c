/* Sums, extremes, means, deviations and exact percentiles. */
#include "summary/accumulator.h"

#include "number/fraction.h"

enum {
	MEAN_DECIMALS = 18,
	FEW = 64
};

#define SIGN_BIT (UINT64_C(1) << 63)

struct kept {
	union {
		struct {
			int64_t *smalls;
			size_t small_count, small_capacity;
			struct decimal *wides;
			size_t wide_count, wide_capacity;
		};
		struct fraction squares;
	};
	bool has_squares;
};

static void
set_fraction(struct fraction *f, const struct decimal *n)
{
	struct buffer digits = { 0 };
	struct literal literal;

	if (!n->wide) {
		fraction_set(f, n->small, 1);
		return;
	}
	decimal_append(&digits, n);
	literal_parse(buffer_span(&digits), &literal);
	fraction_set_literal(f, &literal, &(size_t) { 0 });
	buffer_release(&digits);
}

static void
add_squares(struct accumulator *t, const struct decimal *sum, const struct fraction *squares)
{
	if (!t->kept) {
		t->kept = mem_zeroed(1, sizeof(*t->kept));
		t->kept->has_squares = true;
		fraction_set(&t->kept->squares, 0, 1);
	}
	decimal_add(&t->value, sum);
	fraction_add(&t->kept->squares, &t->kept->squares, squares);
}

static void
add_square(struct accumulator *t, const struct decimal *n)
{
	struct fraction square = { 0 };

	set_fraction(&square, n);
	fraction_multiply(&square, &square, &square);
	add_squares(t, n, &square);
	fraction_release(&square);
}

/* Of a sample: the root of (squares - sum * sum / count) / (count - 1). */
static void
deviation(const struct accumulator *t, struct decimal *result)
{
	struct fraction x = { 0 };
	struct buffer digits = { 0 };

	set_fraction(&x, &t->value);
	fraction_multiply(&x, &x, &x);
	fraction_divide(&x, &x, &(struct fraction) { (int64_t)t->count, 1, NULL });
	fraction_subtract(&x, &t->kept->squares, &x);
	fraction_divide(&x, &x, &(struct fraction) { (int64_t)t->count - 1, 1, NULL });
	fraction_root(&x, MEAN_DECIMALS);
	fraction_append(&digits, &x, MEAN_DECIMALS);
	if (decimal_parse(buffer_span(&digits), result) != DECIMAL_OK)
		diag_fatal(NOWHERE, "a deviation is beyond the limit of %d digits",
		           DECIMAL_WHOLE_DIGITS);
	fraction_release(&x);
	buffer_release(&digits);
}

static void
keep_wide(struct kept *k, const struct decimal *n)
{
	GROW(k->wides, k->wide_capacity, k->wide_count + 1);
	k->wides[k->wide_count++] = *n;
}

void
accumulator_add_other(struct accumulator *t, enum statistic statistic, const struct decimal *n)
{
	struct kept *k;

	if (statistic == STAT_MIN || statistic == STAT_MAX) {
		if (t->count == 0 ||
		    decimal_compare(n, &t->value) == (statistic == STAT_MIN ? -1 : 1))
			t->value = *n;
		return;
	}
	if (statistic == STAT_STDDEV) {
		add_square(t, n);
		return;
	}
	k = t->kept ? t->kept : (t->kept = mem_zeroed(1, sizeof(*t->kept)));
	if (n->wide) {
		keep_wide(k, n);
	} else {
		GROW(k->smalls, k->small_capacity, k->small_count + 1);
		k->smalls[k->small_count++] = n->small;
	}
}

void
accumulator_merge(struct accumulator *into, const struct accumulator *from,
                  enum statistic statistic)
{
	const struct kept *k = from->kept;

	if (k && k->has_squares) {
		add_squares(into, &from->value, &k->squares);
		into->count += from->count;
	} else if (k) {
		for (size_t i = 0; i < k->small_count; i++)
			accumulator_add(into, statistic,
			                &(struct decimal) { .small = k->smalls[i] });
		for (size_t i = 0; i < k->wide_count; i++)
			accumulator_add(into, statistic, &k->wides[i]);
	} else if (from->count) {
		accumulator_add(into, statistic, &from->value);
		into->count += from->count - 1;
	}
}

static size_t
byte_of(int64_t value, int shift)
{
	return ((uint64_t)value ^ SIGN_BIT) >> shift & 255;
}

/* The value of that rank from 0, found a byte at a time: linear for any input. Reorders. */
static int64_t
select_rank(int64_t *values, size_t count, size_t rank)
{
	for (int shift = 56; shift >= 0; shift -= 8) {
		size_t counts[256] = { 0 }, byte = 0, gathered = 0;

		for (size_t i = 0; i < count; i++)
			counts[byte_of(values[i], shift)]++;
		for (; rank >= counts[byte]; byte++)
			rank -= counts[byte];
		for (size_t i = 0; counts[byte] < count && i < count; i++) {
			int64_t value = values[i];

			if (byte_of(value, shift) == byte) {
				values[i] = values[gathered];
				values[gathered++] = value;
			}
		}
		count = counts[byte];
	}
	return values[0];
}

static int
by_value(const void *a, const void *b)
{
	return decimal_compare(a, b);
}

static int
by_small_value(const void *a, const void *b)
{
	int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;

	return (x > y) - (x < y);
}

static struct decimal
percentile(struct accumulator *t, uint32_t share)
{
	struct kept *k = t->kept;
	size_t rank = share ? (size_t)((t->count * share - 1) / (100 * (uint64_t)ONE_PERCENT)) : 0;

	if (k->wide_count) {
		while (k->small_count)
			keep_wide(k, &(struct decimal) { .small = k->smalls[--k->small_count] });
		qsort(k->wides, k->wide_count, sizeof(*k->wides), by_value);
		return k->wides[rank];
	}
	if (k->small_count > FEW)
		return (struct decimal) { .small = select_rank(k->smalls, k->small_count, rank) };
	qsort(k->smalls, k->small_count, sizeof(*k->smalls), by_small_value);
	return (struct decimal) { .small = k->smalls[rank] };
}

bool
accumulator_result(struct accumulator *t, struct aggregate m, struct decimal *result)
{
	bool known = t->count > (m.statistic == STAT_STDDEV);

	*result = known ? t->value : (struct decimal) { 0 };
	if (!known)
		return false;
	if (m.statistic == STAT_PERCENTILE)
		*result = percentile(t, m.share);
	if (m.statistic == STAT_STDDEV)
		deviation(t, result);
	if (m.statistic == STAT_MEAN)
		decimal_divide(&t->value, &(struct decimal) { .small = (int64_t)t->count }, 0,
		               MEAN_DECIMALS, result);
	return true;
}

void
accumulator_release(struct accumulator *t)
{
	if (t->kept && t->kept->has_squares) {
		fraction_release(&t->kept->squares);
	} else if (t->kept) {
		free(t->kept->smalls);
		free(t->kept->wides);
	}
	free(t->kept);
	*t = (struct accumulator) { 0 };
}
