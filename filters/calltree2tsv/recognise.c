/* Recognising a profile by its header, which has no fixed first line and no fixed length. */
#include "reader.h"

bool
is_profile(struct stream *s)
{
	struct span line, key, value;
	size_t offset = 0, known_keys = 0;

	while (stream_peek_line(s, &offset, LINE_LIMIT, &line)) {
		line = span_trim(line);
		if (span_starts(line, SPAN("# callgrind format")) || header_is_separator(line))
			return true;
		if (line.n == 0 || line.p[0] == '#')
			continue;
		if (!header_split(line, &key, &value))
			return known_keys > 1;
		if (header_key(key) == KEY_EVENTS)
			return value.n > 0 || known_keys > 1;
		known_keys += header_key(key) != KEY_UNKNOWN;
	}
	return known_keys > 1 || (known_keys == 1 && offset >= LINE_LIMIT);
}
