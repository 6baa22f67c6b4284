/* Writing a command's files, so that a failure or a slip in a name destroys nothing. */
#ifndef POWERDEM_OUTPUT_FILES_H
#define POWERDEM_OUTPUT_FILES_H

#include "job.h"

/* Every file is opened, and none emptied, before the first is written. */
void write_files(job *j);

#endif
