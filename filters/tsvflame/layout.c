/* Decides which frames are drawn, and where. */
#include "flame.h"
#include "summary/rank.h"

enum {
	MOST_BOXES = 20000
};

static const double narrowest = 0.1; /* pixels */

/* Gives a box to each frame that is wide enough. Its parent is no narrower, and so has one too. */
static void
place_frames(struct layout *l, const struct tree *t)
{
	double scale = GRAPH_WIDTH / decimal_approximate(&t->frames[ROOT].total);
	double *next_x = mem_zeroed((size_t)t->paths.count + 1, sizeof(*next_x)); /* by depth */
	uint32_t id = ROOT;

	do {
		const struct frame *f = &t->frames[id];
		struct box box = { f, next_x[f->depth], decimal_approximate(&f->total) * scale };

		next_x[f->depth + 1] = box.x;
		next_x[f->depth] += box.width;
		if (box.width >= narrowest) {
			GROW(l->boxes, l->capacity, l->count + 1);
			l->boxes[l->count++] = box;
		} else if (decimal_sign(&f->total)) {
			l->left_out++;
		}
		id = tree_next(t, id);
	} while (id != ROOT);
	free(next_x);
}

/* Among equals the earlier box wins, so none loses its parent. */
static void
keep_widest(struct layout *l)
{
	struct ranked *order = mem_zeroed(l->count, sizeof(*order));
	size_t kept = 0;

	for (size_t i = 0; i < l->count; i++)
		order[i] = (struct ranked) { l->boxes[i].frame->total, true, i, i };
	rank_sort(order, l->count, false);
	for (size_t i = MOST_BOXES; i < l->count; i++)
		l->boxes[order[i].id].frame = NULL;
	for (size_t i = 0; i < l->count; i++)
		if (l->boxes[i].frame)
			l->boxes[kept++] = l->boxes[i];
	l->left_out += l->count - kept;
	l->count = kept;
	free(order);
}

struct layout
layout_make(const struct tree *t)
{
	struct layout l = { 0 };

	if (decimal_sign(&t->frames[ROOT].total))
		place_frames(&l, t);
	if (l.count > MOST_BOXES)
		keep_widest(&l);
	for (size_t i = 0; i < l.count; i++)
		if (l.boxes[i].frame->depth >= l.rows)
			l.rows = l.boxes[i].frame->depth + 1;
	return l;
}
