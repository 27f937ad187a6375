/* Finding and adding threads. */
#include "model/threads.h"

void
threads_release(struct threads *threads)
{
	arena_release(&threads->memory);
	free(threads->all);
	for (enum since point = 0; point < SINCE_POINTS; point++)
		free(threads->active[point].all);
	idmap_release(&threads->indexes);
	dict_release(&threads->label_keys);
	dict_release(&threads->texts);
	dict_release(&threads->cells);
}

static struct thread *
activate(struct threads *threads, struct thread *thread)
{
	for (enum since point = 0; point < SINCE_POINTS; point++) {
		struct thread_list *list = &threads->active[point];

		if (thread->is_active[point])
			continue;
		GROW(list->all, list->capacity, list->count + 1);
		list->all[list->count++] = thread;
		thread->is_active[point] = true;
	}
	return thread;
}

static int
by_index(const void *a, const void *b)
{
	const struct thread *x = *(struct thread *const *)a, *y = *(struct thread *const *)b;

	return (x->index > y->index) - (x->index < y->index);
}

void
threads_sort_active(struct threads *threads, enum since point)
{
	struct thread_list *list = &threads->active[point];
	size_t sorted = 1;

	while (sorted < list->count && list->all[sorted - 1]->index < list->all[sorted]->index)
		sorted++;
	if (sorted < list->count) /* never so in a trace of one recording */
		qsort(list->all, list->count, sizeof(*list->all), by_index);
}

/* A thread leaves the cache too, so that threads_find() sees it again. */
void
threads_clear_active(struct threads *threads, enum since point)
{
	struct thread_list *list = &threads->active[point];

	for (; list->count; list->count--) {
		struct thread *thread = list->all[list->count - 1];

		thread->is_active[point] = false;
		threads->recent[(uint64_t)thread->tid % RECENT_THREADS] = NULL;
	}
}

static struct thread *
add_thread(struct threads *threads, int64_t tid)
{
	size_t size = sizeof(struct thread) + threads->data_size;
	struct thread *thread = memset(arena_take(&threads->memory, size), 0, size);

	thread->tid = tid;
	thread->id_cell = cell_if(tid >= 0, cell_signed(tid));
	thread->index = threads->count++;
	thread->own_process.main = thread;
	thread->shown = !threads->shown || idmap_get(threads->shown, (uint64_t)tid) != NO_ID;
	GROW(threads->all, threads->capacity, threads->count);
	threads->all[thread->index] = threads->recent[(uint64_t)tid % RECENT_THREADS] = thread;
	idmap_set(&threads->indexes, (uint64_t)tid, (uint32_t)thread->index);
	return activate(threads, thread);
}

struct thread *
threads_find(struct threads *threads, int64_t tid)
{
	uint32_t index = idmap_get(&threads->indexes, (uint64_t)tid);

	return index == NO_ID ? add_thread(threads, tid) : activate(threads, threads->all[index]);
}

/* A process list cannot tell two threads with one tid apart, so its entry applies to both. */
static bool
is_listed(enum evidence from)
{
	return from == FROM_DUMP || from == FROM_WHOLE_TRACE;
}

struct thread *
threads_reuse(struct threads *threads, const struct thread *dead)
{
	struct thread *thread = add_thread(threads, dead->tid);

	thread->label = dead->label;
	thread->id_cell = dead->id_cell;
	thread->own_process.name = dead->own_process.name;
	thread->own_process.name_cell = dead->own_process.name_cell;
	if (is_listed(dead->name_from))
		threads_learn_name(threads, thread, dead->name, dead->name_from);
	if (is_listed(dead->process_from))
		threads_learn_process(threads, thread, dead->pid, dead->process_from);
	return thread;
}

int64_t
threads_label(struct threads *threads, struct span key, struct span text)
{
	uint32_t known = threads->label_keys.count, id = dict_add(&threads->label_keys, key);
	int64_t tid = NO_PID - 1 - (int64_t)id;

	if (id == known) {
		struct thread *thread = add_thread(threads, tid);

		thread->label = threads_intern(threads, text);
		thread->id_cell = cell_value(thread->label);
	}
	return tid;
}

struct thread *
threads_find_label(struct threads *threads, struct span key)
{
	uint32_t id = dict_find(&threads->label_keys, key);

	return id == NO_ID ? NULL : threads_get(threads, NO_PID - 1 - (int64_t)id);
}

struct span
threads_intern(struct threads *threads, struct span text)
{
	uint32_t id = dict_add(&threads->texts, text);

	return threads->texts.keys[id];
}

void
threads_rename(struct threads *threads, struct thread *thread, struct span name)
{
	thread->name = threads_intern(threads, name);
	thread->name_cell = cell_text(thread->name);
}

void
threads_prepare_cells(struct threads *threads, struct thread *thread)
{
	struct process *process = thread->process ? thread->process : &thread->own_process;
	struct cell *cells[] = { &thread->id_cell, &thread->name_cell, &process->name_cell,
		                 &process->main->id_cell, &process->main->name_cell };

	for (size_t i = 0; i < COUNT_OF(cells); i++)
		if (cells[i]->kind != CELL_PREPARED)
			*cells[i] = cell_prepare(&threads->cells, *cells[i]);
}

void
threads_name_process(struct threads *threads, int64_t pid, struct span name)
{
	struct process *process;

	if (name.n == 0)
		return;
	process = threads_process(threads, pid);
	process->name = threads_intern(threads, name);
	process->name_cell = cell_text(process->name);
}
