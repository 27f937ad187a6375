/* Finding a thread by the text of its pid and tid. */
#include "chrome/ids.h"

static int64_t
find_process(struct chrome_ids *ids, struct threads *threads, struct span pid)
{
	uint32_t known = ids->pids.count, id = dict_add(&ids->pids, pid);

	if (id == known) {
		GROW(ids->processes, ids->process_capacity, ids->pids.count);
		ids->processes[id] = threads_label(threads, pid);
	}
	return ids->processes[id];
}

static struct thread *
find_thread(struct chrome_ids *ids, struct threads *threads, struct span pid, struct span tid)
{
	uint32_t known = ids->pairs.count, id;

	buffer_set(&ids->key, KEY_OF(pid.n));
	buffer_add(&ids->key, pid);
	buffer_add(&ids->key, tid);
	id = dict_add(&ids->pairs, buffer_span(&ids->key));
	if (id == known) {
		GROW(ids->threads, ids->thread_capacity, ids->pairs.count);
		ids->threads[id] = threads_get(threads, threads_label(threads, tid));
		threads_learn_process(threads, ids->threads[id], find_process(ids, threads, pid),
		                      FROM_WHOLE_TRACE);
	}
	return ids->threads[id];
}

static bool
has_label(const struct thread *thread, struct span id)
{
	if (thread->label.n != id.n)
		return false;
	for (size_t i = 0; i < id.n; i++) /* too short for memcmp to pay */
		if (thread->label.p[i] != id.p[i])
			return false;
	return true;
}

struct thread *
chrome_thread(struct chrome_ids *ids, struct threads *threads, struct span pid, struct span tid)
{
	if (!ids->last || !has_label(ids->last, tid) || !has_label(ids->last->process->main, pid))
		ids->last = find_thread(ids, threads, pid, tid);
	return ids->last;
}

void
chrome_ids_release(struct chrome_ids *ids)
{
	dict_release(&ids->pids);
	dict_release(&ids->pairs);
	free(ids->processes);
	free(ids->threads);
	buffer_release(&ids->key);
	*ids = (struct chrome_ids) { 0 };
}
