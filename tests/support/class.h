/* A mock class for `servt mark`. Its agents are shell scripts, so that only make and cc are needed;
 * tests/marking.sh has the real interpreters, archives and the sandbox. */
#ifndef SUPPORT_CLASS_H
#define SUPPORT_CLASS_H

#define CLASS_SHELL "cd \"$SCRATCH/case\" && . ../tools.sh && "
#define CLASS_OPTIONS "--no-sandbox --openings ../two.txt --budget 0 --jobs 1 --against random "

/* A cmocka setup: makes the empty folder $SCRATCH/case. */
int class_start(void **state);

/* As run_expect(), in that folder and with the shell functions that class.c describes. */
void class_expect(int status, const char *part, const char *script);

#endif
