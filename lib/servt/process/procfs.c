#include "servt/process/procfs.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool procfs_read(ProcFile *file, const char *format, ...) {
    char path[128] = "/proc/";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + strlen(path), sizeof path - strlen(path), format, arguments);
    va_end(arguments);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = 0;
    if (descriptor >= 0) {
        length = read(descriptor, file->text, sizeof file->text - 1);
        close(descriptor);
    }
    file->text[length > 0 ? length : 0] = '\0';
    return length > 0;
}

double procfs_value(const ProcFile *file, const char *label) {
    const char *found = strstr(file->text, label);
    return found != NULL ? strtod(found + strlen(label), NULL) : 0;
}

int procfs_next_number(DIR *folder) {
    for (const struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
        if (isdigit((unsigned char)entry->d_name[0])) {
            return (int)strtol(entry->d_name, NULL, 10);
        }
    }
    return -1;
}
