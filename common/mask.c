/* Masking ids in cells. */
#include "mask.h"

#include "escape.h"

#define IDS "0x[0-9a-fA-F]+|\\b[0-9a-fA-F]{8,}\\b|[0-9]+"

void
set_mask(void *regex, const char *value)
{
	value = value ? value : IDS;
	pattern_free(pattern_compile(span_of(value), 0)); /* a mistake shows before any input */
	*(const char **)regex = value;
}

void
mask_append(struct mask *m, struct buffer *to, struct span cell, struct place at)
{
	struct span text = unescape(cell, &m->decoded), match;
	size_t copied = 0, from = 0;

	m->masked.n = 0;
	while (from < text.n && pattern_find(m->pattern, text, from, at, &match)) {
		size_t start = (size_t)(match.p - text.p);

		from = start + match.n;
		if (match.n == 0) { /* replaces nothing; go on after the next character */
			do
				from++;
			while (from < text.n && (text.p[from] & 0xc0) == 0x80);
			continue;
		}
		buffer_add(&m->masked, span_between(text.p + copied, match.p));
		buffer_add_char(&m->masked, '#');
		copied = from;
	}
	if (copied == 0) {
		buffer_add(to, cell);
		return;
	}
	buffer_add(&m->masked, span_from(text, copied));
	escape_append(to, buffer_span(&m->masked));
}

void
mask_release(struct mask *m)
{
	pattern_free(m->pattern);
	buffer_release(&m->decoded);
	buffer_release(&m->masked);
	*m = (struct mask) { 0 };
}
