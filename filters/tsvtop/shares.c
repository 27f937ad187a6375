/* Percentages of the whole input. */
#include "top.h"

void
shares_check(struct shares *s, const struct tsv *t, struct measure weight,
             const struct number *greatest)
{
	if (s->overlap
	        ? measure_warn_if_partial(t, weight, greatest, &s->whole,
	                                  "shares are left empty; select rows after this step")
	        : measure_warn_if_no_whole(t, weight, "shares are left empty"))
		number_set(&s->whole, 0);
}

void
shares_add_columns(struct report *r)
{
	report_column(r, SPAN("percent"), ROLE_PERCENT);
	report_column(r, SPAN("cum_percent"), ROLE_PERCENT);
}

void
shares_append(struct shares *s, struct buffer *to, const struct ranked *item)
{
	buffer_add_char(to, '\t');
	if (item->known)
		number_append_percent(to, &item->weight, &s->whole);
	buffer_add_char(to, '\t');
	if (item->known && !s->overlap) {
		number_add(&s->so_far, &item->weight);
		number_append_percent(to, &s->so_far, &s->whole);
	}
}
