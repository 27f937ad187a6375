/* Any text as a symbol map: a usable one must tile its text with functions. */
#include "base/mem.h"
#include "harness.h"
#include "profile2tsv/map.h"

static void
check_functions(const struct map *map)
{
	for (uint64_t offset = 0; offset < map_text_size(map);) {
		struct function f = map_function_at(map, offset);

		if (f.offset != offset || f.size == 0 || map_name(map, f.last).n == 0)
			abort();
		offset = function_end(&f);
	}
}

void
fuzz_one(struct span input, unsigned choice)
{
	struct stream *s = fuzz_stream(input);
	struct map map = { 0 };

	(void)choice;
	map_read(&map, s);
	stream_close(s);
	if (map.problem.n == 0)
		check_functions(&map);
	map_release(&map);
}
