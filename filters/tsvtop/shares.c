/* Percentages of the whole input. */
#include "top.h"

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
	if (item->known && s->overlap) {
		s->warned = s->warned || measure_warn_if_partial(&item->weight, &s->whole);
	} else if (item->known) {
		number_add(&s->so_far, &item->weight);
		number_append_percent(to, &s->so_far, &s->whole);
	}
}
