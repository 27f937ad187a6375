/* Percentages of the whole input. */
#include "number/quotient.h"
#include "top.h"

#define OUTCOME "shares are left empty"

void
tally_merge(struct tally *into, const struct tally *from)
{
	decimal_add(&into->whole, &from->whole);
	tally_weight(into, &from->least);
	tally_weight(into, &from->greatest);
}

static bool
warn_if_both_signs(const struct tally *all, const struct tsv *t)
{
	if (decimal_sign(&all->least) == 0 || decimal_sign(&all->greatest) == 0)
		return false;
	diag_warn(IN_FILE(t->header_place.name),
	          "the weights have both signs, and cancel in their total, so " OUTCOME
	          "; select those of one sign with tsvwhere");
	return true;
}

struct shares
shares_of(const struct tally *all, const struct mixture *mixture, const struct tsv *t,
          struct aggregate weight)
{
	struct shares s = { all->whole,
		            .overlap = aggregate_whole(t, weight).column != weight.column };

	if (mixture_warn_if_no_whole(mixture, t, OUTCOME) ||
	    aggregate_warn_if_no_whole(t, weight, OUTCOME) || warn_if_both_signs(all, t) ||
	    (s.overlap && aggregate_warn_if_partial(t, weight, &all->greatest, &all->whole,
	                                            OUTCOME "; select rows after this step")))
		decimal_set(&s.whole, 0);
	return s;
}

void
shares_add_columns(struct result *r)
{
	result_column(r, SPAN("percent"), ROLE_PERCENT);
	result_column(r, SPAN("cum_percent"), ROLE_PERCENT);
}

void
shares_pass(struct shares *s, const struct ranked *item)
{
	struct decimal weight;

	ranked_weight(item, &weight);
	decimal_add(&s->so_far, &weight);
}

void
shares_append(struct shares *s, struct buffer *to, const struct ranked *item)
{
	struct decimal weight;
	bool known = ranked_weight(item, &weight);

	decimal_add(&s->so_far, &weight);
	buffer_add_char(to, '\t');
	if (known)
		quotient_append_percent(to, &weight, &s->whole);
	buffer_add_char(to, '\t');
	if (known && !s->overlap)
		quotient_append_percent(to, &s->so_far, &s->whole);
}
