/* Refuses tables on which a gate could give a wrong verdict, and warns of misleading totals. */
#include "diff.h"
#include "number/quotient.h"
#include "tsv/escape.h"

#define SOURCES_ADVICE                                                                             \
	"give --runs source if they are runs of one program, or --per source if each is a benchmark"

/* Refuses a side that has no usable values. A failed recording must not pass as a faster one. */
static void
require_values(const struct comparison *c, const struct side *s)
{
	if (groups_count(&s->groups) == 0)
		diag_fatal(IN_FILE(s->name), "has no rows, so a gate has nothing to compare; "
		                             "check the step that wrote it");
	for (size_t i = 0; i < AGGREGATES; i++)
		if (!groups_have_values(&s->groups, i))
			diag_fatal(IN_FILE(s->name),
			           "column %s is empty in every row, so a gate has nothing to "
			           "compare; choose another with -k",
			           QUOTE(tsv_name(&s->table, s->aggregates[i].column)));
	if (!figures_any_known(&s->figures[c->config->key_gate.given ? WEIGHT : WHOLE]))
		diag_fatal(IN_FILE(s->name),
		           "has too few values for a deviation, so a gate has nothing to compare");
	if (s->is_truncated)
		diag_fatal(
		    IN_FILE(s->name),
		    "cum_percent never reaches 100, so rows are missing, and a gate would go "
		    "by false figures; make the table with tsvtop -n 0, or drop that column "
		    "if the rows were left out on purpose");
}

static bool
warn_if_partial(const struct comparison *c, const struct side *s, const char *outcome)
{
	struct groups_cursor at = { 0 };

	for (struct group *group; (group = groups_next(figures_keys(&s->figures[WEIGHT]), &at));) {
		struct figure key, total;

		figures_get(&s->figures[WEIGHT], group_key(group), group, &key);
		figures_find(&s->figures[WHOLE], groups_key_head(group_key(group), c->per_width),
		             &total);
		if (aggregate_warn_if_partial(&s->table, s->aggregates[WEIGHT], &key.value,
		                              &total.value, outcome))
			return true;
	}
	return false;
}

static struct mixture
mixture_of_totals(const struct comparison *c, const struct side *s)
{
	return mixture_within(&s->groups.mixture, s->columns,
	                      s->columns ? c->run_width + c->per_width : 0);
}

static bool
warn_if_false_total(const struct comparison *c, const struct side *s, const char *outcome)
{
	struct mixture mixture = mixture_of_totals(c, s);

	if (s->table.width == 0)
		return false;
	if (s->aggregates[WEIGHT].column != s->aggregates[WHOLE].column)
		return warn_if_partial(c, s, outcome);
	return mixture_warn_if_no_whole(&mixture, &s->table, outcome) ||
	       aggregate_warn_if_no_whole(&s->table, s->aggregates[WEIGHT], outcome);
}

static void
check_totals(struct comparison *c)
{
	bool is_judged = c->config->total_gate.given;
	const char *outcome = is_judged
	                          ? "--fail-above goes by a false total (--fail-each needs none)"
	                          : "the report has no total";

	for (const struct side *s = c->sides; s < c->sides + SIDES; s++) {
		struct mixture mixture = mixture_of_totals(c, s);

		if (is_judged)
			mixture_refuse_units(&mixture, &s->table, ", or give --per event");
		c->hides_totals |= mixture_adds_units(&mixture);
	}
	if ((is_judged || c->config->format == FORMAT_MARKDOWN) &&
	    (warn_if_false_total(c, &c->sides[OLD], outcome) ||
	     warn_if_false_total(c, &c->sides[NEW], outcome)))
		c->hides_totals = !is_judged;
}

static bool
has_unequal_sources(const struct comparison *c, const struct change *sources)
{
	(void)c;
	return sources->sides[OLD].known && sources->sides[NEW].known &&
	       decimal_sign(&sources->delta) != 0;
}

/* True if --fail-above decides the same on the sums as on their means for each source. */
static bool
means_agree(const struct comparison *c, const struct change *sources)
{
	struct change sums, means;

	for (size_t i = 0; i < SIDES; i++) {
		figures_find(&c->sides[i].figures[WHOLE], sources->key, &sums.sides[i]);
		means.sides[i] = sums.sides[i];
		quotient_of(&sums.sides[i].value, &sources->sides[i].value, 0, INEXACT_DECIMALS,
		            &means.sides[i].value);
	}
	change_find_delta(&sums);
	change_find_delta(&means);
	return change_exceeds(&sums, &c->config->total_gate, true) ==
	       change_exceeds(&means, &c->config->total_gate, false);
}

static void
check_sources(const struct comparison *c)
{
	struct changes unequal =
	    changes_rank((struct query) { c, SOURCES, has_unequal_sources, 0 });
	struct buffer text = { 0 }, key = { 0 };

	for (size_t i = 0; i < unequal.count; i++) {
		struct change sources;

		changes_get(&unequal, i, &sources);
		text.n = 0;
		buffer_printf(&text, "%s adds up %" PRId64 " source%s and %s adds up %" PRId64,
		              c->sides[OLD].name, sources.sides[OLD].value.unscaled,
		              plural((uint64_t)sources.sides[OLD].value.unscaled),
		              c->sides[NEW].name, sources.sides[NEW].value.unscaled);
		if (c->per_width)
			buffer_printf(&text, " for %s", QUOTE(unescape(sources.key, &key)));
		buffer_printf(&text, "%s", c->run_width ? " in a run" : "");
		if (c->config->total_gate.given && !means_agree(c, &sources))
			diag_fatal(NOWHERE, "%s, and the verdict depends on that; " SOURCES_ADVICE,
			           text.p);
		if (i < DIAG_FIRST_FEW)
			diag_warn(NOWHERE, "%s, so the sums may not be comparable; " SOURCES_ADVICE,
			          text.p);
	}
	diag_count_rest(NOWHERE, unequal.count, "totals add up unequal numbers of sources");
	ranked_release(unequal.order, unequal.count);
	buffer_release(&text);
	buffer_release(&key);
}

void
guards_check(struct comparison *c)
{
	for (size_t i = 0; is_gated(c->config) && i < SIDES; i++)
		require_values(c, &c->sides[i]);
	check_totals(c);
	check_sources(c);
}
