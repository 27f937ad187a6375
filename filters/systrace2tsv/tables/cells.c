/* The cells that are not worth inlining. */
#include "tables/cells.h"

#include "number/literal.h"

struct cell
cell_value(struct span text)
{
	return literal_is_plain(text) ? cell_bare(text) : cell_text(text);
}
