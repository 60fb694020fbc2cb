#include "servt/mark/source_page.h"

#include "common/base/wholefile.h"
#include "servt/mark/folder.h"
#include "servt/mark/html.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_BYTES = 256 * 1024, PAGE_BYTES = 4 * FILE_BYTES };

typedef struct {
    FILE *out;
    char copy[PATH_MAX], main[PATH_MAX]; /* real paths */
    char text[FILE_BYTES];
    size_t bytes;
    int left_out;
} SourcePage;

static void write_lines(FILE *out, char *text) {
    fputs("<pre class=\"output source\" tabindex=\"0\">", out);
    for (char *line; (line = strsep(&text, "\n")) != NULL && (text != NULL || *line != '\0');) {
        fputs("<span></span>", out); /* for its number */
        html_lines(out, line);
        fputc('\n', out);
    }
    fputs("</pre>", out);
}

/* Programs and other binary files are passed over. */
static void write_file(SourcePage *page, const char *path, bool unfolded) {
    size_t length = path_read_start(path, page->text, sizeof page->text);
    if (length == 0 || strlen(page->text) < length) {
        return;
    }
    if (page->bytes + length > PAGE_BYTES) {
        page->left_out++;
        return;
    }
    page->bytes += length;
    fprintf(page->out, "<details class=\"passed\"%s><summary>", unfolded ? " open" : "");
    html_text(page->out, path + strlen(page->copy) + 1);
    fputs(length == FILE_BYTES - 1 ? " (only its start)</summary>" : "</summary>", page->out);
    write_lines(page->out, page->text);
    fputs("</details>\n", page->out);
}

/* The build may have left links, which are not followed out of the copy. */
static void write_folder(SourcePage *page, const char *folder) {
    Listing listing;
    if (!folder_list(folder, &listing, NULL)) {
        return;
    }
    for (int i = 0; i < listing.count; i++) {
        char path[PATH_MAX];
        path_format(path, "%s/%s", folder, listing.entries[i]->d_name);
        EntryKind kind = path_kind(path, page->copy);
        if (kind == ENTRY_FOLDER) {
            write_folder(page, path);
        } else if (kind == ENTRY_FILE && strcmp(path, page->main) != 0) {
            write_file(page, path, false);
        }
    }
    listing_free(&listing);
}

static bool save(SourcePage *page, const Assessment *assessment, const char *path, Error *error) {
    WholeFile file;
    if (!wholefile_open(&file, path, error)) {
        return false;
    }
    page->out = file.stream;
    const char *rest = html_begin_page(page->out, "Source", assessment->title);
    fputs("<section id=\"source\"><p class=\"lead\">Run as <code>", page->out);
    html_text(page->out, assessment->recipe.command);
    fputs("</code>. The main file comes first, and then the text files that lay with it.</p>\n",
          page->out);
    write_file(page, page->main, true);
    write_folder(page, page->copy);
    if (page->left_out > 0) {
        fprintf(page->out, "<p class=\"caption\">Files for which this page has no room: %d.</p>\n",
                page->left_out);
    }
    fprintf(page->out, "</section>\n%s", rest);
    return wholefile_commit(&file, error);
}

bool source_page_make(const Assessment *assessment, char address[PATH_MAX], Error *error) {
    const char *out = assessment->marking->out;
    address[0] = '\0';
    if (assessment->source[0] == '\0' || !status_is_final(assessment->status)) {
        return true;
    }
    SourcePage *page = calloc(1, sizeof *page);
    if (page == NULL) {
        return error_set(error, "out of memory");
    }
    char path[PATH_MAX];
    bool has_source =
        realpath(assessment->copy, page->copy) != NULL &&
        realpath(path_format(path, "%s/%s", out, assessment->source), page->main) != NULL &&
        path_is_within(page->main, page->copy) && path_kind(page->main, page->copy) == ENTRY_FILE;
    path_format(path, "%s/source-%016" PRIx64 ".html", assessment->work,
                key_with_text(0, assessment->source));
    bool good = !has_source || path_exists(path) || save(page, assessment, path, error);
    if (good && has_source) {
        path_format(address, "%s", path + strlen(out) + 1);
    }
    free(page);
    return good;
}
