#include "support/class.h"

#include "support/files.h"
#include "support/run.h"

static const char TOOLS[] =
    /* put PATH: writes its input to that file of the class. */
    "put() { mkdir -p \"class/$(dirname \"$1\")\" && cat >\"class/$1\"; }\n"
    /* submit NAME HABIT: hands in a Makefile for a random agent that logs its starts. */
    "submit() {\n"
    "    printf 'agent: play\\n\\tcp play agent\\n' | put \"$1/Makefile\"\n"
    "    printf '#!/bin/sh\\necho >>\"$SCRATCH/case/starts\"\\nexec \"$QUIRKY\" %s \"$@\"\\n' "
    "\"$2\" |\n"
    "        put \"$1/play\"\n"
    "}\n"
    /* real PATH [DEPTH] and starter PATH: hand in "Python", which is run by the shell. */
    "script() { printf ': socket\\n%s\\n' \"$2\" | put \"$1\"; }\n"
    "real() { script \"$1\" \"exec \\\"\\$AGENT\\\" --player alphabeta -d ${2:-2} \\\"\\$@\\\"\"; "
    "}\n"
    "starter() { script \"$1\" 'exec \"$QUIRKY\" plain \"$@\"'; }\n"
    "PATH=$SCRATCH/tools:$PATH\n"
    "mark() { : >starts; \"$SERVT\" mark \"${CLASS:-class}\" " CLASS_OPTIONS "\"$@\"; }\n"
    /* column HEADING: prints one of marks.csv's, on one line. */
    "column() {\n"
    "    sed 's/\"[^\"]*\"/text/g' marks/marks.csv | awk -F, -v name=\"$1\" '\n"
    "        NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }\n"
    "        { printf \"[%s]\", $at } END { print \"\" }'\n"
    "}\n"
    "starts() { echo \"$(($(wc -l <starts))) starts\"; }\n"
    /* games FOLDER: prints what of the students' games no timing touches. */
    "games() { cut -d, -f1-8 \"$1\"/feedback/*.csv | sort; }\n";

int class_start(void **state) {
    (void)state;
    files_write("tools.sh", TOOLS);
    files_write("two.txt", "55\n12\n");
    run_expect(0, "", "cd \"$SCRATCH\" && rm -rf case tools && mkdir case tools");
    files_write("tools/python3", "#!/bin/sh\ntest \"$1\" = --version || exec sh \"$@\"\n");
    run_expect(0, "", "chmod +x \"$SCRATCH/tools/python3\"");
    return 0;
}

void class_expect(int status, const char *part, const char *script) {
    run_expect(status, part, CLASS_SHELL "%s", script);
}
