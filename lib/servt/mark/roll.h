/* Keeps a marks folder to one class. OUT/work/.class holds the path of the last download, and then
 * a line for each student: a digest of their files, and their label. */
#ifndef SERVT_MARK_ROLL_H
#define SERVT_MARK_ROLL_H

#include "servt/mark/marking.h"

/* Fails if the folder, whose students are `earlier`, is another class's. Else records this one. */
bool roll_check(const Marking *marking, const Listing *earlier, Error *error);

#endif
