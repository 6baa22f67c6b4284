#include "io/mesh_file.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "io/mesh_formats.h"

static const long most_bytes = 1L << 30;

pdem_status pdem_triangles_reserve(pdem_triangles *triangles, long count, pdem_error *error) {
  if (count > MOST_TRIANGLES) return refuse_too_many(error);
  triangles->corners = malloc(9 * sizeof(double) * ((size_t)count + 1));
  return triangles->corners ? PDEM_OK : refuse_for_memory(error);
}

static pdem_status refuse_unreadable(pdem_error *error) {
  return pdem_fail(error, PDEM_BAD_INPUT, "cannot be read: %s", strerror(errno));
}

static pdem_status read_format(FILE *file, long size, pdem_mesh_format format,
                               pdem_triangles *triangles, pdem_error *error) {
  if (format == PDEM_OBJ) return pdem_read_obj(file, triangles, error);
  return pdem_stl_is_binary(file, size) ? pdem_read_binary_stl(file, size, triangles, error)
                                        : pdem_read_text_stl(file, size, triangles, error);
}

pdem_status pdem_triangles_read(FILE *file, long size, pdem_mesh_format format,
                                pdem_triangles *triangles, pdem_error *error) {
  *triangles = (pdem_triangles){NULL, 0};
  if (size == 0) return pdem_fail(error, PDEM_BAD_INPUT, "is empty");
  if (size > most_bytes)
    return pdem_fail(error, PDEM_BAD_INPUT, "is larger than the limit of 1 GiB");
  const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return refuse_for_memory(error);
  const locale_t callers = uselocale(plain);
  pdem_status status = read_format(file, size, format, triangles, error);
  if (ferror(file)) status = refuse_unreadable(error);
  uselocale(callers);
  freelocale(plain);
  if (!status && triangles->count == 0)
    status = pdem_fail(error, PDEM_BAD_INPUT, "holds no triangle");
  if (!status) return PDEM_OK;
  free(triangles->corners);
  *triangles = (pdem_triangles){NULL, 0};
  return status;
}

pdem_status pdem_triangles_load(const char *path, pdem_triangles *triangles, pdem_error *error) {
  *triangles = (pdem_triangles){NULL, 0};
  struct stat facts;
  if (stat(path, &facts)) return refuse_unreadable(error);
  if (!S_ISREG(facts.st_mode))
    return pdem_fail(error, PDEM_BAD_INPUT, "cannot be read: it is a folder, a pipe or a device");
  const char *ending = strrchr(path, '.');
  const bool is_obj = ending && !strcasecmp(ending, ".obj");
  if (!is_obj && (!ending || strcasecmp(ending, ".stl") != 0))
    return pdem_fail(error, PDEM_BAD_INPUT, "must end in .stl or .obj");
  FILE *file = fopen(path, "rb");
  if (!file) return refuse_unreadable(error);
  const pdem_status status =
      pdem_triangles_read(file, facts.st_size, is_obj ? PDEM_OBJ : PDEM_STL, triangles, error);
  fclose(file);
  return status;
}
