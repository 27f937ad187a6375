/* Each line as the path of a sample file. */
#include "base/mem.h"
#include "harness.h"
#include "opdhdr2tsv/path.h"

void
fuzz_one(struct span input, unsigned choice)
{
	struct sample_path path = { 0 };
	struct span line;

	(void)choice;
	while (input.n) {
		span_cut(&input, '\n', &line);
		path_parse(&path, line);
		if (path.mangled && (path.tail_length > line.n || !path.app.n || !path.image.n))
			abort();
	}
	path_release(&path);
}
