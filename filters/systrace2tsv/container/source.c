/* Naming a container, and reporting that it is cut short. */
#include "container/source.h"

void
container_name(struct source_context *source, const char *name)
{
	if (!source->trace->container)
		source->trace->container = name;
}

void
container_cut_short(struct source_context *source, const struct stream *s, const char *what)
{
	source->trace->found = true;
	if (!s->fault && !source->trace->stopped)
		diag_damage(stream_place(s),
		            "%s is cut short; copy or record it again for the rest", what);
}
