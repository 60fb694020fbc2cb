#include "servt/process/sandbox.h"

#include "common/base/system.h"
#include "common/base/text.h"
#include "servt/process/job.h"
#include "servt/process/warden.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PROBE_SECONDS 60.0

static const char *const SYSTEM_FOLDERS[] = {"/usr", "/etc",   "/bin",  "/sbin",
                                             "/lib", "/lib32", "/lib64"};

/* The only variables that pass. */
static const char *const KEPT_VARIABLES[] = {"PATH", "SERVT_GAME", "SERVT_CLOCK", "SERVT_THREADS",
                                             "PYTHONUNBUFFERED"};

/* A list of words that ends in NULL. It lasts until the program is replaced. */
typedef struct {
    char **list;
    size_t count;
} Words;

/* Static, as nftw() passes nothing to its visitor. */
static Words options;

/* Takes words, then NULL. */
static void add(Words *words, ...) {
    va_list more;
    va_start(more, words);
    for (const char *word; (word = va_arg(more, const char *)) != NULL;) {
        words->list = realloc(words->list, (words->count + 2) * sizeof *words->list);
        if (words->list == NULL || (words->list[words->count] = strdup(word)) == NULL) {
            abort();
        }
        words->list[++words->count] = NULL;
    }
    va_end(more);
}

static bool find_own_path(char path[PATH_MAX], Error *error) {
    return realpath("/proc/self/exe", path) != NULL ||
           error_set(error, "the sandbox needs Linux; on other systems, use a virtual machine");
}

bool sandbox_is_in(const char *command, const char *wrap) {
    const char *const names[] = {wrap, "nineboard-sandbox", "nineboard-servt sandbox",
                                 "servt sandbox"};
    const char *name = command; /* A relative path leads into the entrant's own folder. */
    for (const char *at = command; command[0] == '/' && *at != '\0' && *at != ' '; at++) {
        name = *at == '/' ? at + 1 : name;
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *start = i == 0 ? command : name;
        if (strncmp(start, names[i], strlen(names[i])) == 0 && start[strlen(names[i])] == ' ') {
            return true;
        }
    }
    return false;
}

static bool find_bwrap(char path[PATH_MAX], Error *error) {
    return system_find_program("bwrap", path) ||
           error_set(error, "the sandbox needs bwrap, which is not installed; it is in the package "
                            "bubblewrap, as in `sudo apt install bubblewrap`");
}

static bool probe(const char *wrap, Error *error) {
    char bwrap[PATH_MAX];
    if (!find_bwrap(bwrap, error)) {
        return false;
    }
    Job job = {.script = "true", .folder = "/usr/bin", .wrap = wrap, .seconds = PROBE_SECONDS};
    Error cause = {"it does not run its command"};
    JobOutcome outcome = job_run(&job, &cause);
    if (outcome == JOB_SUCCEEDED || outcome == JOB_STOPPED) {
        return true;
    }
    bool is_refused = strstr(cause.text, "bwrap: ") != NULL;
    return error_set(error, "%.250s%s", cause.text,
                     is_refused ? ". It needs user namespaces, which containers forbid, and Ubuntu "
                                  "24.04 allows only with the AppArmor profile in docs/sandbox.md"
                                : "");
}

char *sandbox_prepare(Error *error) {
    char servt[PATH_MAX];
    TextBuilder text;
    if (!find_own_path(servt, error) || !text_begin(&text, error)) {
        return NULL;
    }
    text_write_shell_word(text.out, servt);
    fputs(" sandbox", text.out);
    char *wrap = text_finish(&text, error);
    if (wrap != NULL && !probe(wrap, error)) {
        free(wrap);
        return NULL;
    }
    return wrap;
}

/* Versions before 0.8, as in Ubuntu 22.04 and RHEL 9, lack two options that we can do without. */
typedef struct {
    bool sizes, disables_namespaces;
} Abilities;

static Abilities ask_abilities(const char *bwrap) {
    char help[16384] = "";
    FILE *out = popen("exec bwrap --help", "r");
    if (out != NULL) {
        help[fread(help, 1, sizeof help - 1, out)] = '\0';
        pclose(out);
    }
    struct stat status;
    bool setuid = stat(bwrap, &status) == 0 && (status.st_mode & S_ISUID) != 0;
    return (Abilities){.sizes = !setuid && strstr(help, "--size") != NULL,
                       .disables_namespaces = !setuid && strstr(help, "--disable-userns") != NULL};
}

static void add_memory_folder(const char *path, const char *bytes, Abilities abilities) {
    if (abilities.sizes) {
        add(&options, "--size", bytes, NULL);
    }
    add(&options, "--tmpfs", path, NULL);
}

static int hide_if_private(const char *path, const struct stat *status, int kind,
                           struct FTW *place) {
    static char hidden[PATH_MAX] = "-"; /* the last folder, with its slash */
    (void)place;
    if (strncmp(path, hidden, strlen(hidden)) == 0) {
        return 0;
    }
    if (kind == FTW_D && (status->st_mode & S_IXOTH) == 0) {
        snprintf(hidden, sizeof hidden, "%s/", path);
        add(&options, "--tmpfs", path, "--remount-ro", path, NULL);
    } else if (kind == FTW_F && (status->st_mode & S_IROTH) == 0 && status->st_size > 0) {
        add(&options, "--ro-bind", "/dev/null", path, NULL);
    }
    return 0;
}

static void add_system(Abilities abilities) {
    for (size_t i = 0; i < sizeof SYSTEM_FOLDERS / sizeof *SYSTEM_FOLDERS; i++) {
        char target[PATH_MAX] = "";
        const char *folder = SYSTEM_FOLDERS[i];
        if (readlink(folder, target, sizeof target - 1) > 0 && strncmp(target, "usr/", 4) == 0) {
            add(&options, "--symlink", target, folder, NULL);
        } else {
            add(&options, "--ro-bind-try", folder, folder, NULL);
        }
    }
    if (geteuid() == 0) { /* Root owns /etc/shadow and the like, and needs no right to read them. */
        nftw("/etc", hide_if_private, 16, FTW_PHYS);
    }
    add(&options, "--proc", "/proc", "--dev", "/dev", NULL);
    add_memory_folder("/dev/shm", "64000000", abilities);
    add_memory_folder("/tmp", "256000000", abilities);
    add(&options, "--remount-ro", "/dev", NULL);
}

static void add_folders(const char *const shown[], Abilities abilities) {
    for (; *shown != NULL; shown++) {
        add(&options, "--ro-bind", *shown, *shown, NULL);
    }
    const char *building = getenv("SERVT_BUILDING");
    if (building != NULL && *building != '\0') {
        add(&options, "--bind", ".", WARDEN_WORK, NULL);
    } else {
        add(&options, "--ro-bind", ".", WARDEN_ORIGINAL, NULL);
        add_memory_folder(WARDEN_WORK, "512000000", abilities);
    }
}

static char **make_environment(void) {
    static Words variables;
    add(&variables, "HOME=/tmp", "LANG=C.UTF-8", NULL);
    for (size_t i = 0; i < sizeof KEPT_VARIABLES / sizeof *KEPT_VARIABLES; i++) {
        const char *value = getenv(KEPT_VARIABLES[i]);
        char *variable;
        if (value != NULL && asprintf(&variable, "%s=%s", KEPT_VARIABLES[i], value) >= 0) {
            add(&variables, variable, NULL);
            free(variable);
        }
    }
    return variables.list;
}

bool sandbox_enter(const char *const shown[], char **command, int channel, int port, Error *error) {
    char servt[PATH_MAX];
    char bwrap[PATH_MAX];
    if (!find_own_path(servt, error) || !find_bwrap(bwrap, error)) {
        return false;
    }
    for (const char *const *path = shown; *path != NULL; path++) {
        if (access(*path, F_OK) != 0) {
            return error_set(error, "cannot show %.300s: %s", *path, strerror(errno));
        }
    }
    Abilities abilities = ask_abilities(bwrap);
    /* The course's Prolog starter connects to the machine's own name. */
    add(&options, "bwrap", "--unshare-all", "--hostname", "localhost", "--die-with-parent",
        "--new-session", "--cap-drop", "ALL", "--as-pid-1", NULL);
    if (abilities.disables_namespaces) { /* In one of its own, it could mount unmeasured memory. */
        add(&options, "--unshare-user", "--disable-userns", NULL);
    }
    add_system(abilities);
    add_folders(shown, abilities);
    char seat[32];
    snprintf(seat, sizeof seat, "%d %d", channel, port);
    add(&options, "--ro-bind", servt, WARDEN_PROGRAM, "--remount-ro", "/", "--chdir", WARDEN_WORK,
        "--", WARDEN_PROGRAM, "sandbox", "--warden", seat, "--", NULL);
    for (; *command != NULL; command++) {
        add(&options, *command, NULL);
    }
    execve(bwrap, options.list, make_environment());
    return error_set(error, "cannot run %.300s: %s", bwrap, strerror(errno));
}
