/* Any text as both event files. No include can be found under /dev/null. */
#include "harness.h"
#include "opdhdr2tsv/events.h"

void
fuzz_one(struct span input, unsigned choice)
{
	struct event_set set = { 0 };

	for (enum event_file kind = FILE_UNIT_MASKS; kind <= FILE_EVENTS; kind++) {
		struct stream *s = fuzz_stream(input);

		events_read(&set, kind, s, "/dev/null");
		stream_close(s);
	}
	if (set.event_count && !events_find(&set, set.events[0].name, choice, choice % 4))
		abort();
	events_release(&set);
}
