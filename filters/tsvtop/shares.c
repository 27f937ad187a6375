/* Percentages of the whole input. */
#include "number/quotient.h"
#include "top.h"

void
shares_check(struct shares *s, const struct tsv *t, struct aggregate weight,
             const struct decimal *greatest)
{
	if (s->overlap
	        ? aggregate_warn_if_partial(t, weight, greatest, &s->whole,
	                                    "shares are left empty; select rows after this step")
	        : aggregate_warn_if_no_whole(t, weight, "shares are left empty"))
		decimal_set(&s->whole, 0);
}

void
shares_add_columns(struct result *r)
{
	result_column(r, SPAN("percent"), ROLE_PERCENT);
	result_column(r, SPAN("cum_percent"), ROLE_PERCENT);
}

void
shares_append(struct shares *s, struct buffer *to, const struct ranked *item)
{
	buffer_add_char(to, '\t');
	if (item->known)
		quotient_append_percent(to, &item->weight, &s->whole);
	buffer_add_char(to, '\t');
	if (item->known && !s->overlap) {
		decimal_add(&s->so_far, &item->weight);
		quotient_append_percent(to, &s->so_far, &s->whole);
	}
}
