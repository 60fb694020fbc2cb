/* Guards the output folder: it holds one class, and nothing of the teacher's in it is replaced. */
#ifndef SERVT_MARK_MARKS_FOLDER_H
#define SERVT_MARK_MARKS_FOLDER_H

#include "servt/mark/assessment.h"

/* Makes the folder and sets `marking->scratch`, unless that would mix our files with other
 * people's. Needs `submissions.download`. */
bool marks_folder_make(Marking *marking, Error *error);

/* Finds the submissions, and fails if the folder holds another class. Withdraws the pages of
 * students who have left. */
bool marks_folder_admit_class(Marking *marking, Error *error);

/* Takes a student's page and games out of feedback/. They are removed if they are as we wrote them,
 * and are otherwise kept in feedback-edited/, with a warning. */
bool marks_folder_withdraw_page(const Marking *marking, const char *label, Error *error);

/* Replaces them. */
bool marks_folder_write_page(const Assessment *assessment, Error *error);

#endif
