/* Conditions such as name~^draw, dur_ns>=16ms and process=surfaceflinger. */
#include "condition.h"

#include "crew.h"
#include "duration.h"
#include "escape.h"

/* The longer of two that start alike comes first. */
static const struct comparison {
	const char *text;
	enum test test;
	unsigned accepts;
} comparisons[] = {
	{ "!=", TEST_EQUALITY, IF_LESS | IF_GREATER },
	{ "!~", TEST_PATTERN, IF_LESS | IF_GREATER },
	{ "<=", TEST_ORDER, IF_LESS | IF_EQUAL },
	{ ">=", TEST_ORDER, IF_GREATER | IF_EQUAL },
	{ "=", TEST_EQUALITY, IF_EQUAL },
	{ "~", TEST_PATTERN, IF_EQUAL },
	{ "<", TEST_ORDER, IF_LESS },
	{ ">", TEST_ORDER, IF_GREATER },
};

static const struct comparison *
find_operator(struct span text, size_t *at)
{
	for (*at = 0; *at < text.n; ++*at)
		for (size_t i = 0; i < COUNT_OF(comparisons); i++)
			if (span_starts(span_from(text, *at), span_of(comparisons[i].text)))
				return &comparisons[i];
	return NULL;
}

bool
condition_has_operator(const char *word)
{
	size_t at;

	return find_operator(span_of(word), &at) != NULL;
}

void
condition_parse(struct condition *c, const char *text, bool ignore_case)
{
	struct span all = span_of(text);
	size_t at;
	const struct comparison *found = find_operator(all, &at);

	if (!found || at == 0)
		USAGE_ERROR(
		    "%s is no condition; write COL OP VALUE, with one of = != ~ !~ < <= > >=",
		    QUOTE(all));
	*c = (struct condition) { .source = text,
		                  .column_name = span_head(all, at),
		                  .value = span_from(all, at + strlen(found->text)),
		                  .test = found->test,
		                  .accepts = found->accepts,
		                  .ignore_case = ignore_case };
	if (is_blank(text[at - 1])) /* written as "name = draw" */
		c->value = span_trim_left(c->value);
	if (c->test == TEST_PATTERN)
		c->pattern = pattern_compile(c->value, ignore_case ? PATTERN_IGNORE_CASE : 0);
}

void
condition_bind(struct condition *c, const struct tsv *t, bool *warned)
{
	bool is_time;

	c->column =
	    tsv_column(t, tsv_find(t, c->column_name) == NOT_FOUND ? span_trim(c->column_name)
	                                                           : c->column_name);
	c->warned = warned;
	c->quoted = cell_unquoted(t->names[c->column]).n < t->names[c->column].n;
	if (c->test == TEST_PATTERN)
		return;
	is_time = duration_column(tsv_name(t, c->column));
	if (is_time && duration_parse(c->value, &c->scaled))
		c->value = buffer_span(&c->scaled);
	c->is_number = numeral_parse(c->value, &c->numeral);
	c->is_integer = parse_signed(c->value, &c->integer);
	if (c->is_number || c->test != TEST_ORDER)
		return;
	if (is_time || c->value.n == 0)
		USAGE_ERROR("%s in %s is not a number%s", QUOTE(c->value),
		            QUOTE(span_of(c->source)),
		            is_time ? "; write nanoseconds, or add us, ms or s" : "");
}

/* For a cell that may not be compared the way the user meant. Warns of the first. */
static void
suspect(struct condition *c, const struct rows *r, const char *complaint)
{
	if (c->suspected)
		return;
	c->suspected = true;
	crew_await_turn();
	if (!*c->warned)
		diag_warn(r->place, "%s in column %s %s", QUOTE(r->cells[c->column]),
		          QUOTE(r->tsv->names[c->column]), complaint);
	*c->warned = true;
}

static enum outcome
outcome_of(int order)
{
	return order < 0 ? IF_LESS : order > 0 ? IF_GREATER : IF_EQUAL;
}

static bool
holds_for_number(struct condition *c, const struct rows *r, struct span cell)
{
	struct numeral numeral;
	int64_t integer;

	if (c->is_integer && cell_integer(cell, &integer))
		return c->accepts & outcome_of((integer > c->integer) - (integer < c->integer));
	if (numeral_parse(unescape(cell, &c->decoded), &numeral))
		return c->accepts & outcome_of(numeral_compare(&numeral, &c->numeral));
	if (c->test == TEST_EQUALITY) {
		if (numeral_lookalike(cell))
			suspect(c, r, "is compared as text; " LOOKALIKE_ADVICE);
		return c->accepts & IF_LESS;
	}
	if (numeral_lookalike(cell))
		rows_not_a_number(r, c->column);
	if (span_trim(cell).n)
		suspect(c, r, "is not a number, so it fails the comparison, as all such cells do");
	return false;
}

/* Such as 1,000 or 16MS, or the >5 of a mistyped =>5. */
static bool
means_a_number(const struct condition *c)
{
	return c->value.n && (c->test == TEST_ORDER || is_digit(c->value.p[0]) ||
	                      is_one_of(c->value.p[0], "=<>"));
}

static bool
holds_for_text(struct condition *c, const struct rows *r, struct span cell)
{
	struct span text = unescape(cell, &c->decoded);
	struct numeral numeral;

	if (!c->suspected && means_a_number(c) && numeral_parse(cell, &numeral)) {
		if (c->test == TEST_ORDER && numeral_lookalike(c->value))
			CREW_FATAL(NOWHERE, "%s is not a number; " LOOKALIKE_ADVICE,
			           QUOTE(c->value));
		suspect(
		    c, r,
		    "is a number, but the condition's value is not, so they are compared as text");
	}
	if (c->test == TEST_ORDER)
		return cell.n && c->accepts & outcome_of(span_compare(text, c->value));
	return c->accepts &
	       outcome_of(!(c->ignore_case ? span_equal_fold : span_equal)(text, c->value));
}

void
condition_explain_no_rows(const struct condition *c)
{
	if (c->test != TEST_PATTERN && c->value.n && is_one_of(c->value.p[0], "=~<>"))
		diag_warn(
		    NOWHERE,
		    "no row matched; in %s the value is %s, since the operators are = != ~ !~ < <= > >=",
		    QUOTE(span_of(c->source)), QUOTE(c->value));
}

bool
condition_holds(struct condition *c, const struct rows *r)
{
	struct span cell = r->cells[c->column];

	if (c->quoted || c->is_number)
		cell = cell_unquoted(cell);
	else if (cell_unquoted(cell).n < cell.n)
		suspect(c, r, "is in quotes, which count as part of its text");
	if (c->test == TEST_PATTERN)
		return c->accepts &
		       outcome_of(!pattern_find(c->pattern, unescape(cell, &c->decoded), 0,
		                                r->place, NULL));
	return c->is_number ? holds_for_number(c, r, cell) : holds_for_text(c, r, cell);
}

void
condition_release(struct condition *c)
{
	pattern_free(c->pattern);
	buffer_release(&c->scaled);
	buffer_release(&c->decoded);
}
