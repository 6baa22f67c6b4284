#include "output_files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b) {
  return S_ISREG(a->st_mode) && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool names_file(const char *path, const struct stat *file) {
  struct stat named;
  return path && !stat(path, &named) && is_same_file(&named, file);
}

static bool is_operand(const job *j, const struct stat *file) {
  struct stat input;
  if (!j->operand || strcmp(j->operand, "-") != 0) return names_file(j->operand, file);
  return !fstat(STDIN_FILENO, &input) && is_same_file(&input, file);
}

/* path is the very word of one argument. No other argument may name the same file. */
static void refuse_clash(job *j, const char *path, const struct stat *file) {
  if (is_operand(j, file)) fail(j, "%s is already this command's input: choose another name", path);
  for (const argument *other = j->arguments; other < j->arguments + j->count; other++)
    if (other->count && other->words[0] != path && !strcmp(other->option->value, "FILE") &&
        names_file(other->words[0], file))
      fail(j, "%s is already this command's --%s: choose another name", path, other->option->name);
}

void write_files(job *j) {
  FILE *files[MAX_OUTPUTS] = {0};
  bool created[MAX_OUTPUTS] = {0};
  struct stat status[MAX_OUTPUTS] = {0};
  for (int n = 0; n < MAX_OUTPUTS && j->files[n].path && !j->failed; n++) {
    const char *path = j->files[n].path;
    files[n] = fopen(path, "wx");
    created[n] = files[n] != NULL;
    if (!files[n]) files[n] = fopen(path, "a");
    if (!files[n] || fstat(fileno(files[n]), &status[n]))
      fail(j, "cannot write %s: %s", path, strerror(errno));
    refuse_clash(j, path, &status[n]);
  }
  for (int n = 0; n < MAX_OUTPUTS && files[n]; n++) {
    const output *out = &j->files[n];
    if (!j->failed && ((S_ISREG(status[n].st_mode) && ftruncate(fileno(files[n]), 0)) ||
                       fwrite(out->text, 1, out->size, files[n]) != out->size))
      fail(j, "cannot write %s: %s", out->path, strerror(errno));
    if (fclose(files[n])) fail(j, "cannot write %s: %s", out->path, strerror(errno));
    if (j->failed && created[n]) remove(out->path);
  }
}
