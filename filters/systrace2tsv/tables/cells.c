/* The cells that are not worth inlining. */
#include "tables/cells.h"

struct cell
cell_value(struct span text)
{
	size_t i = text.n && text.p[0] == '-', digits = 0;

	for (bool has_point = false; i < text.n; i++) {
		if (is_digit(text.p[i])) {
			digits++;
		} else if (text.p[i] == '.' && digits && !has_point) {
			has_point = true;
			digits = 0;
		} else {
			return cell_text(text);
		}
	}
	return digits ? cell_bare(text) : cell_text(text);
}
