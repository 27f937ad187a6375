/* Folded stacks, as other flame graph tools read them: "main;parse;malloc 120". */
#include "base/printable.h"
#include "flame.h"
#include "output/output.h"
#include "tsv/stack.h"

/* Other tools read this, so marks of direction stay as they are. */
static void
append_name(struct buffer *path, struct span name)
{
	char *to = buffer_reserve(path, ESCAPED_MAX(name.n));

	while (name.n)
		to = put_character(to, &name);
	buffer_commit(path, to);
}

static void
write_line(struct buffer *path, const struct decimal *weight)
{
	struct buffer *line = output_buffer();

	buffer_printf(line, "%s ", buffer_string(path));
	decimal_append(line, weight);
	buffer_add_char(line, '\n');
	output_added();
}

void
folded_write(const struct tree *t)
{
	struct buffer path = { 0 };
	size_t *ends = mem_zeroed(t->paths.count, sizeof(*ends)); /* of each depth in the path */

	for (uint32_t id = tree_next(t, ROOT); id != ROOT; id = tree_next(t, id)) {
		const struct frame *f = &t->frames[id];

		path.n = ends[f->depth - 1];
		if (f->parent != ROOT)
			buffer_add_char(&path, STACK_SEPARATOR);
		append_name(&path, f->name);
		ends[f->depth] = path.n;
		if (decimal_sign(&f->self))
			write_line(&path, &f->self);
	}
	free(ends);
	buffer_release(&path);
}
