/* Searching and comparing borrowed text. */
#include "base/span.h"

struct span
span_word(struct span *s)
{
	struct span word = span_trim_left(*s);
	size_t n = 0;

	while (n < word.n && !is_blank(word.p[n]))
		n++;
	*s = span_from(word, n);
	return span_head(word, n);
}

size_t
span_last_index(struct span s, char c)
{
	while (s.n--)
		if (s.p[s.n] == c)
			return s.n;
	return NOT_FOUND;
}

struct span
span_after_last(struct span s, char c)
{
	size_t at = span_last_index(s, c);

	return at == NOT_FOUND ? s : span_from(s, at + 1);
}

size_t
span_find(struct span s, struct span needle)
{
	size_t at = 0;

	if (needle.n == 0)
		return 0;
	for (;; at++) {
		size_t skip = span_index(span_from(s, at), needle.p[0]);

		if (skip == NOT_FOUND)
			return NOT_FOUND;
		at += skip;
		if (span_starts(span_from(s, at), needle))
			return at;
	}
}

bool
span_contains(struct span s, struct span needle)
{
	return span_find(s, needle) != NOT_FOUND;
}

bool
span_equal_fold(struct span a, struct span b)
{
	if (a.n != b.n)
		return false;
	for (size_t i = 0; i < a.n; i++)
		if (to_lower(a.p[i]) != to_lower(b.p[i]))
			return false;
	return true;
}

bool
span_all_digits(struct span s)
{
	for (size_t i = 0; i < s.n; i++)
		if (!is_digit(s.p[i]))
			return false;
	return s.n > 0;
}

int
span_compare(struct span a, struct span b)
{
	size_t n = size_min(a.n, b.n);
	int order = n ? memcmp(a.p, b.p, n) : 0;

	return order ? order : (a.n > b.n) - (a.n < b.n);
}

size_t
span_choice(struct span word, const char *const *names, size_t count)
{
	size_t i = 0;

	while (i < count && !span_is(word, names[i]))
		i++;
	return i;
}
