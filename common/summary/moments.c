/* The sums are fractions, because a square may have twice the digits that a decimal holds. */
#include "summary/moments.h"

#include "number/fraction.h"
#include "os/workers.h"
#include "summary/aggregate.h"

struct moments {
	struct fraction sum, squares;
};

struct moments *
moments_new(void)
{
	struct moments *m = mem_zeroed(1, sizeof(*m));

	fraction_set(&m->sum, 0, 1);
	fraction_set(&m->squares, 0, 1);
	return m;
}

void
moments_free(struct moments *m)
{
	fraction_release(&m->sum);
	fraction_release(&m->squares);
	free(m);
}

static void
set_fraction(struct fraction *f, const struct decimal *n)
{
	struct buffer digits = { 0 };
	struct literal literal;

	if (!decimal_is_wide(n)) {
		fraction_set(f, n->unscaled, powers_of_ten[n->scale]);
		return;
	}
	decimal_append(&digits, n);
	literal_parse(buffer_span(&digits), &literal);
	fraction_set_literal(f, &literal, &(size_t) { 0 });
	buffer_release(&digits);
}

void
moments_add(struct moments *m, const struct decimal *n)
{
	struct fraction x = { 0 };

	set_fraction(&x, n);
	fraction_add(&m->sum, &m->sum, &x);
	fraction_multiply(&x, &x, &x);
	fraction_add(&m->squares, &m->squares, &x);
	fraction_release(&x);
}

void
moments_merge(struct moments *into, const struct moments *from)
{
	fraction_add(&into->sum, &into->sum, &from->sum);
	fraction_add(&into->squares, &into->squares, &from->squares);
}

/* The root of (squares - sum * sum / count) / (count - 1). */
void
moments_deviation(const struct moments *m, uint64_t count, struct decimal *deviation)
{
	struct fraction x = { 0 };
	struct buffer digits = { 0 };

	fraction_multiply(&x, &m->sum, &m->sum);
	fraction_divide(&x, &x, &(struct fraction) { (int64_t)count, 1, NULL });
	fraction_subtract(&x, &m->squares, &x);
	fraction_divide(&x, &x, &(struct fraction) { (int64_t)count - 1, 1, NULL });
	fraction_root(&x, INEXACT_DECIMALS);
	fraction_append(&digits, &x, INEXACT_DECIMALS);
	if (decimal_parse(buffer_span(&digits), deviation) != DECIMAL_OK)
		WORKERS_FATAL(NOWHERE, "a deviation is beyond the limit of %d digits",
		              DECIMAL_WHOLE_DIGITS);
	fraction_release(&x);
	buffer_release(&digits);
}
