/* Folded stacks, as other flame graph tools read them: "main;parse;malloc 120". */
#include "flame.h"
#include "output/output.h"
#include "tsv/stack.h"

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
		buffer_add_printable(&path, f->name);
		ends[f->depth] = path.n;
		if (decimal_sign(&f->self))
			write_line(&path, &f->self);
	}
	free(ends);
	buffer_release(&path);
}
