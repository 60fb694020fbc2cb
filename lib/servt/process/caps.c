#include "servt/process/caps.h"

#include "common/base/memory.h"
#include "common/base/system.h"
#include "servt/process/procfs.h"
#include "servt/process/warden.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define CAP_BYTES ((double)CAP_MEMORY_MEGABYTES * MEGABYTE)

enum { KILOBYTE = 1024, BLOCK_BYTES = 512, SEGMENT_RESIDENT_COLUMN = 14, MOST_MEMORY_FILES = 256 };

/* Before Linux 5.14 the limit counts all of the user's processes, and would fail honest agents on
 * a desktop. A fork under a limit of two shows that it does not. Root is never limited. */
pid_t caps_fork(void) {
    struct rlimit usual;
    getrlimit(RLIMIT_NPROC, &usual);
    setrlimit(RLIMIT_NPROC, &(struct rlimit){2, usual.rlim_max});
    pid_t child = fork();
    setrlimit(RLIMIT_NPROC, &usual);
    if (child == 0) {
        system_lower_limit(RLIMIT_NPROC, CAP_TASKS);
    }
    return child >= 0 ? child : fork();
}

/* What the processes hold, in bytes. */
typedef struct {
    double tasks;
    double private, mapped; /* `mapped` is the shared memory that they have touched */
    double files;           /* shared memory that lasts with nobody mapping it */
    int memory_file_count;
    ino_t memory_files[MOST_MEMORY_FILES];
} Holdings;

static bool is_new_memory_file(Holdings *holdings, ino_t file) {
    for (int i = 0; i < holdings->memory_file_count; i++) {
        if (holdings->memory_files[i] == file) {
            return false;
        }
    }
    if (holdings->memory_file_count < MOST_MEMORY_FILES) {
        holdings->memory_files[holdings->memory_file_count++] = file;
    }
    return true;
}

/* Those of memfd_create(), which lie in no folder. */
static void add_memory_files(Holdings *holdings, pid_t process) {
    static const char MARK[] = "/memfd:";
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    DIR *folder = opendir(path);
    for (int descriptor; (descriptor = procfs_next_number(folder)) >= 0;) {
        char target[sizeof MARK] = "";
        struct stat file;
        snprintf(path, sizeof path, "/proc/%d/fd/%d", process, descriptor);
        if (readlink(path, target, sizeof target - 1) > 0 && strcmp(target, MARK) == 0 &&
            stat(path, &file) == 0 && is_new_memory_file(holdings, file.st_ino)) {
            holdings->files += (double)file.st_blocks * BLOCK_BYTES;
        }
    }
    if (folder != NULL) {
        closedir(folder);
    }
}

/* The quick figures count a page once for each process that shares it, as after fork(). */
static void add_process(Holdings *holdings, pid_t process, bool exact) {
    ProcFile file;
    procfs_read(&file, "%d/status", process);
    holdings->tasks += procfs_value(&file, "\nThreads:");
    if (exact && procfs_read(&file, "%d/smaps_rollup", process)) {
        holdings->private += KILOBYTE * procfs_value(&file, "\nPss_Anon:");
        holdings->private += KILOBYTE * procfs_value(&file, "\nSwapPss:");
        holdings->mapped += KILOBYTE * procfs_value(&file, "\nPss_Shmem:");
    } else if (procfs_read(&file, "%d/status", process)) {
        holdings->private += KILOBYTE * procfs_value(&file, "\nRssAnon:");
        holdings->private += KILOBYTE * procfs_value(&file, "\nVmSwap:");
        holdings->mapped += KILOBYTE * procfs_value(&file, "\nRssShmem:");
    }
    add_memory_files(holdings, process);
}

/* Those of shmget(). */
static double segment_bytes(void) {
    FILE *table = fopen("/proc/sysvipc/shm", "re");
    double bytes = 0;
    for (char line[512]; table != NULL && fgets(line, sizeof line, table) != NULL;) {
        char *rest = line;
        for (int column = 0; column < SEGMENT_RESIDENT_COLUMN; column++) {
            strtod(rest, &rest);
        }
        bytes += strtod(rest, NULL);
    }
    if (table != NULL) {
        fclose(table);
    }
    return bytes;
}

static double folder_bytes(const char *folder) {
    struct statvfs system;
    return statvfs(folder, &system) == 0
               ? (double)(system.f_blocks - system.f_bfree) * (double)system.f_frsize
               : 0;
}

static double count_holdings(Holdings *holdings, bool exact) {
    *holdings =
        (Holdings){.files = segment_bytes() + folder_bytes("/tmp") + folder_bytes("/dev/shm")};
    if (access(WARDEN_ORIGINAL, F_OK) == 0) { /* A build's working folder is on the disk. */
        holdings->files += folder_bytes(WARDEN_WORK);
    }
    DIR *processes = opendir("/proc");
    for (pid_t process;
         holdings->tasks <= CAP_TASKS && (process = procfs_next_number(processes)) > 0;) {
        add_process(holdings, process, exact);
    }
    if (processes != NULL) {
        closedir(processes);
    }
    /* What is mapped may be those same files. */
    return holdings->private +
           (holdings->mapped > holdings->files ? holdings->mapped : holdings->files);
}

bool caps_check(Error *error) {
    Holdings holdings;
    if (count_holdings(&holdings, false) > CAP_BYTES &&
        count_holdings(&holdings, true) > CAP_BYTES) {
        return error_set(error, "it used more than %d MB of memory", CAP_MEMORY_MEGABYTES);
    }
    return holdings.tasks <= CAP_TASKS ||
           error_set(error, "it had more than %d processes and threads", CAP_TASKS);
}
