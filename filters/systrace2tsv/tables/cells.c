/* The cells that are not worth inlining. */
#include "tables/cells.h"

struct cell
cell_value(struct span text)
{
	struct span fraction = text, whole;
	bool has_point;

	span_take(&fraction, SPAN("-"));
	has_point = span_cut(&fraction, '.', &whole);
	return span_all_digits(whole) && (!has_point || span_all_digits(fraction))
	           ? cell_bare(text)
	           : cell_text(text);
}
