/* Telling the quote that starts a suffix from one that belongs to the name. */
#include "suffix.h"

#include "base/integer.h"

/* The brackets of operator<< and of -> open and close nothing. */
static size_t
skip_operator(struct span name, size_t i)
{
	if (!span_ends(span_head(name, i), SPAN("operator")))
		return span_starts(span_from(name, i), SPAN("->")) ? i + 1 : i;
	while (i + 1 < name.n && is_one_of(name.p[i + 1], "<>=-"))
		i++;
	return i;
}

/* Moves past a quoted word, as in f()::'lambda'(int). */
static size_t
skip_quoted(struct span name, size_t i)
{
	size_t length = span_index(span_from(name, i + 1), '\'');

	return length == NOT_FOUND ? i : i + 1 + length;
}

/*
 * Where the first suffix starts, or the length. Quotes in brackets are the name's own, as in
 * <&'a T> and f<'x'>, and so is a prime at its end, as in foldl'.
 */
static size_t
name_length(struct span name)
{
	size_t depth = 0, first_quote = name.n;

	for (size_t i = 0; i < name.n; i++) {
		char c = name.p[i];

		if (is_word(c))
			continue;
		if (c == '\'' && i > 0 && i + 1 < name.n && name.p[i + 1] != '\'') {
			first_quote = size_min(first_quote, i);
			if (depth == 0 && !is_one_of(name.p[i - 1], ": "))
				return i;
			if (depth == 0)
				i = skip_quoted(name, i);
		} else if (c == '-' || ((c == '<' || c == '>') &&
		                        span_ends(span_head(name, i), SPAN("operator")))) {
			i = skip_operator(name, i);
		} else if (is_one_of(c, "<([{")) {
			depth++;
		} else if (depth && is_one_of(c, ">)]}")) {
			depth--;
		}
	}
	return depth ? first_quote : name.n; /* brackets that never close are no guide */
}

struct span
suffix_strip(struct span name)
{
	return span_head(name, name_length(name));
}

uint64_t
suffix_level(struct span name)
{
	size_t length = span_index(name, '\'') == NOT_FOUND ? name.n : name_length(name);
	struct span rest = span_from(name, length);
	uint64_t level;

	if (!span_take(&rest, SPAN("'")) || !take_decimal(&rest, &level) ||
	    (rest.n && rest.p[0] != '\''))
		return 1;
	return level;
}

/* Writes a frame so that it ends at `end`, and returns where it starts. */
static char *
prepend_frame(char *end, struct span frame)
{
	while (frame.n--)
		*--end = (char)(frame.p[frame.n] == ';' ? ':' : frame.p[frame.n]);
	return end;
}

void
suffix_lone_frame(struct span name, struct buffer *stack)
{
	stack->n = 0;
	prepend_frame(buffer_reserve(stack, name.n) + name.n, name);
	stack->n = name.n;
}

bool
suffix_stack(struct span name, struct buffer *stack)
{
	struct span frame = suffix_strip(name);
	bool has_caller = false;
	char *end, *start;

	stack->n = 0;
	end = buffer_reserve(stack, name.n) + name.n;
	start = prepend_frame(end, frame);
	while (frame.n < name.n) {
		name = span_from(name, frame.n + 1);
		frame = suffix_strip(name);
		if (span_all_digits(frame))
			continue;
		*--start = ';';
		start = prepend_frame(start, frame);
		has_caller = true;
	}
	stack->n = (size_t)(end - start);
	memmove(stack->p, start, stack->n);
	return has_caller;
}
