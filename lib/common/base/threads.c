#include "common/base/threads.h"

#include <pthread.h>

/* The same everywhere: macOS gives too little, Linux too much for `ulimit -v`. */
enum { STACK_BYTES = 1 << 20 };

typedef struct {
    pthread_t thread;
    void (*work)(void *context, int index);
    void *context;
    int index;
} Member;

static void *run_member(void *argument) {
    const Member *member = argument;
    member->work(member->context, member->index);
    return NULL;
}

void threads_run(int size, void (*work)(void *context, int index), void *context) {
    Member members[THREADS_MAX_COUNT];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int started = 1;
    for (; started < size && started < THREADS_MAX_COUNT; started++) {
        Member *member = &members[started];
        *member = (Member){.work = work, .context = context, .index = started};
        if (pthread_create(&member->thread, &attributes, run_member, member) != 0) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    work(context, 0);
    for (int index = 1; index < started; index++) {
        pthread_join(members[index].thread, NULL);
    }
}
