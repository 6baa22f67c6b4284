/* Wavefront's OBJ. Only vertices and faces matter. A face may come before its vertices, so faces
 * are cut into triangles once the whole file is read. */
#include <stdlib.h>

#include "io/mesh_formats.h"
#include "io/scanner.h"
#include "shapes/polygon.h"

/* The faces are a list of integers: for each, its line, its size, and its vertices from 0. */
enum { LINE, SIZE, CORNERS };

typedef struct obj_counts {
  long vertices, entries, triangles;
} obj_counts;

typedef struct obj_reader {
  scanner text;
  obj_counts count, total; /* so far, and in the file */
  pdem_vector *vertices;   /* NULL while it only counts */
  int *faces;
  bool continued; /* the line before was skipped, and ended in a backslash */
  pdem_error *error;
} obj_reader;

/* A fourth number divides the others, and three or four more are a colour. A vertex with a bad
 * coordinate does no harm until a face uses it, so it becomes a NaN and its line. */
static pdem_status read_vertex(obj_reader *obj) {
  scanner *text = &obj->text;
  if (!obj->vertices) {
    while (pdem_scan_word(text)) continue;
    obj->count.vertices++;
    return PDEM_OK;
  }
  double values[4] = {0};
  int count = 0;
  for (; pdem_scan_word(text); count++) {
    double value = 0;
    const bool is_number = pdem_scan_number(text, &value);
    if (!is_number && count >= 3)
      return pdem_refuse_line(obj->error, text->line, "'%.40s' is not a number", text->word);
    if (count < 4) values[count] = is_number ? value : NAN;
  }
  const double weight = count == 4 ? values[3] : 1;
  pdem_vector vertex = {values[0] / weight, values[1] / weight, values[2] / weight};
  const bool is_sound =
      is_coordinate(vertex.x) && is_coordinate(vertex.y) && is_coordinate(vertex.z);
  if (count < 3 || count == 5 || count > 7)
    return pdem_refuse_line(
        obj->error, text->line,
        "a vertex needs three coordinates, with spaces between them, but has %d", count);
  if (!is_sound && count > 3) return refuse_coordinate(obj->error, "in line", text->line);
  if (!is_sound) vertex = (pdem_vector){NAN, (double)text->line, 0};
  if (obj->count.vertices == obj->total.vertices) return refuse_changed_file(obj->error);
  obj->vertices[obj->count.vertices++] = vertex;
  return PDEM_OK;
}

/* A corner is v, v/vt, v//vn or v/vt/vn. A negative v counts back from the latest vertex. */
static pdem_status read_corner(const obj_reader *obj, int *vertex) {
  const scanner *text = &obj->text;
  char *end = NULL;
  const long given = strtol(text->word, &end, 10);
  if (end == text->word || (*end && (*end != '/' || end[strspn(end, "/+-0123456789")])))
    return pdem_refuse_line(obj->error, text->line, "'%.40s' is not the number of a vertex",
                            text->word);
  const long index = given < 0 ? obj->count.vertices + given : given - 1;
  if (index < 0 || index >= obj->total.vertices)
    return pdem_refuse_line(obj->error, text->line,
                            "a face uses vertex %ld, but there are %ld%s, counted from 1", given,
                            given < 0 ? obj->count.vertices : obj->total.vertices,
                            given < 0 ? " before it" : "");
  *vertex = (int)index;
  return PDEM_OK;
}

/* One of fewer than three corners has no area, unless the file was cut off there. */
static pdem_status read_face(obj_reader *obj) {
  scanner *text = &obj->text;
  const long line = text->line, start = obj->count.entries;
  int size = 0;
  for (; pdem_scan_word(text); size++) {
    if (!obj->faces) continue;
    if (start + CORNERS + size >= obj->total.entries) return refuse_changed_file(obj->error);
    const pdem_status status = read_corner(obj, obj->faces + start + CORNERS + size);
    if (status) return status;
  }
  if (size < 3 && text->next == EOF)
    return pdem_refuse_line(obj->error, line, "the file stops in the middle of a face");
  if (size == 0) return PDEM_OK;
  if (obj->faces) {
    obj->faces[start + LINE] = (int)line;
    obj->faces[start + SIZE] = size;
  }
  obj->count.entries += CORNERS + size;
  obj->count.triangles += size < 3 ? 0 : size - 2;
  return PDEM_OK;
}

/* Whether a line's first word is a stray number, or a v or an f that is stuck to something. */
static bool is_stray(const scanner *text) {
  int letters = 0, last = 0;
  bool has_digit = false, has_other = false;
  for (const unsigned char *at = (const unsigned char *)text->word; *at; at++) {
    if (*at >= 'a' && *at <= 'z') {
      letters++;
      last = *at;
    }
    has_digit = has_digit || (*at >= '0' && *at <= '9');
    has_other = has_other || *at > 127;
  }
  if (letters == 0) return has_digit && starts_as_number(text);
  return letters == 1 && (last == 'v' || last == 'f') && (has_digit || has_other);
}

static pdem_status read_statement(obj_reader *obj) {
  scanner *text = &obj->text;
  const bool continued = obj->continued;
  obj->continued = text->joins = false;
  if (!pdem_scan_word(text)) return PDEM_OK;
  text->joins = true;
  if (word_is(text, "v")) return read_vertex(obj);
  if (word_is(text, "f") || word_is(text, "fo")) return read_face(obj);
  if (word_is(text, "surf") || word_is(text, "call"))
    return pdem_fail(obj->error, PDEM_BAD_INPUT,
                     "has '%s' in line %ld, which stands for a surface that is not given as faces. "
                     "Export it as a mesh of polygons",
                     text->word, text->line);
  if (!continued && is_stray(text) && text->next != 0)
    return pdem_refuse_line(obj->error, text->line,
                            "it starts with '%.40s', and not with a keyword and a space",
                            text->word);
  /* A name may end in a backslash, and must not swallow a vertex or a face. */
  text->joins = false;
  while (pdem_scan_word(text)) obj->continued = word_is(text, "\\");
  return PDEM_OK;
}

static pdem_status read_statements(obj_reader *obj, FILE *file) {
  pdem_scan_start(&obj->text, file);
  pdem_status status = PDEM_OK;
  do status = read_statement(obj);
  while (!status && obj->count.triangles <= MOST_TRIANGLES && pdem_scan_line(&obj->text));
  return pdem_scan_finish(&obj->text, status, obj->error);
}

static pdem_status add_face(const obj_reader *obj, const int *face, pdem_triangles *triangles) {
  for (int n = 0; n < face[SIZE]; n++) {
    const pdem_vector vertex = obj->vertices[face[CORNERS + n]];
    if (isnan(vertex.x))
      return refuse_coordinate(obj->error, "or is no number, in line", (long)vertex.y);
  }
  int count = 0;
  const pdem_status status =
      pdem_polygon_triangles(obj->vertices, face + CORNERS, face[SIZE],
                             triangles->corners + 9 * (size_t)triangles->count, &count);
  triangles->count += count;
  if (status == PDEM_NO_MEMORY) return refuse_for_memory(obj->error);
  if (!status) return PDEM_OK;
  return pdem_fail(obj->error, PDEM_BAD_INPUT,
                   "has a face in line %d that %s, or export the mesh as triangles", face[LINE],
                   status == PDEM_BAD_INPUT
                       ? "crosses itself. List its corners in their order around it"
                       : "is too intricate to cut up. Split it");
}

pdem_status pdem_read_obj(FILE *file, pdem_triangles *triangles, pdem_error *error) {
  obj_reader obj = {.error = error};
  pdem_status status = read_statements(&obj, file);
  if (!status) status = pdem_triangles_reserve(triangles, obj.count.triangles, error);
  if (status) return status;
  const obj_counts total = obj.count;
  pdem_vector *vertices = calloc((size_t)total.vertices + 1, sizeof *vertices);
  int *faces = calloc((size_t)total.entries + 1, sizeof *faces);
  obj = (obj_reader){.total = total, .vertices = vertices, .faces = faces, .error = error};
  status = vertices && faces ? read_statements(&obj, file) : refuse_for_memory(error);
  if (!status && (obj.count.vertices != total.vertices || obj.count.triangles != total.triangles))
    status = refuse_changed_file(error);
  for (long at = 0; !status && at < obj.count.entries; at += CORNERS + faces[at + SIZE])
    if (faces[at + SIZE] >= 3) status = add_face(&obj, faces + at, triangles);
  free(vertices);
  free(faces);
  return status;
}
