/* Text STL. Only its vertices matter. Its other keywords serve to check that none is missing, and
 * any other word is skipped, such as a normal, a colour or a title. */
#include "io/mesh_formats.h"
#include "io/scanner.h"

typedef struct stl_reader {
  scanner text;
  double *corners;
  long room, vertices;
  int in_facet; /* vertices so far */
  bool begun;   /* a facet has started, and has not ended */
  bool ended;   /* endsolid has come since the last facet */
  pdem_error *error;
} stl_reader;

static pdem_status read_vertex(stl_reader *stl) {
  scanner *text = &stl->text;
  if (++stl->in_facet > 3)
    return pdem_refuse_line(stl->error, text->line, "a facet has more than three vertices");
  if (stl->vertices == stl->room) return refuse_too_many(stl->error);
  for (int k = 0; k < 3; k++) {
    if (!pdem_scan_word(text))
      return pdem_refuse_line(stl->error, text->line,
                              "a vertex needs three coordinates, with spaces between them");
    double *coordinate = stl->corners + 3 * stl->vertices + k;
    if (!pdem_scan_number(text, coordinate))
      return pdem_refuse_line(stl->error, text->line, "'%.40s' is not a number", text->word);
    if (!is_coordinate(*coordinate)) return refuse_coordinate(stl->error, "in line", text->line);
  }
  stl->vertices++;
  stl->begun = true;
  stl->ended = false;
  return PDEM_OK;
}

/* Any keyword but vertex ends a facet that has vertices, and some end one that has none. */
static pdem_status end_facet(stl_reader *stl, bool even_if_empty) {
  if (stl->in_facet != 3 && (stl->in_facet > 0 || (even_if_empty && stl->begun)))
    return pdem_refuse_line(stl->error, stl->text.line,
                            "a facet ends after %d of its three vertices", stl->in_facet);
  stl->in_facet = 0;
  stl->begun = false;
  return PDEM_OK;
}

static bool starts_comment(const scanner *text) {
  const char first = text->word[0];
  return first == '/' || first == ';' || first == '%' || first == '!';
}

/* A name may hold any keyword, and takes the rest of its line unless a facet starts there. */
static void skip_name(scanner *text) {
  bool after_facet = false, after_outer = false;
  while (pdem_scan_word(text)) {
    if ((after_facet && word_is(text, "normal")) || (after_outer && word_is(text, "loop"))) return;
    after_facet = word_is(text, "facet");
    after_outer = word_is(text, "outer");
  }
}

/* Acts on a word other than vertex. */
static pdem_status read_keyword(stl_reader *stl, bool starts_line) {
  scanner *text = &stl->text;
  if (word_is(text, "normal") || word_is(text, "outer")) return PDEM_OK;
  const bool split = word_is(text, "end") && pdem_scan_word(text);
  const bool closes = split || !memcmp(text->word, "end", 3);
  const char *name = text->word + (closes && !split ? 3 : 0);
  if (!memcmp(name, "facet", sizeof "facet") || !memcmp(name, "loop", sizeof "loop")) {
    const pdem_status status = end_facet(stl, closes);
    stl->begun = !closes;
    if (!closes) stl->ended = false;
    return status;
  }
  if (!memcmp(name, "solid", 5)) {
    const pdem_status status = end_facet(stl, true);
    if (closes) stl->ended = true;
    skip_name(text);
    if (text->line == 1 && !text->not_text) text->zero_line = 0; /* zeros may pad the name */
    return status;
  }
  if (starts_line && !stl->begun) skip_name(text);
  return PDEM_OK;
}

static pdem_status read_line(stl_reader *stl) {
  scanner *text = &stl->text;
  pdem_status status = PDEM_OK;
  bool more = pdem_scan_word(text);
  for (bool first = true; more && !status && !starts_comment(text); first = false) {
    if (!word_is(text, "vertex")) {
      if (first || !starts_as_number(text)) status = read_keyword(stl, first);
      more = pdem_scan_word(text);
      continue;
    }
    status = read_vertex(stl);
    int extra = 0; /* three or more are a colour */
    while ((more = pdem_scan_word(text)) && starts_as_number(text)) extra++;
    if (!status && extra > 0 && extra < 3)
      status = pdem_refuse_line(stl->error, text->line, "a vertex has %d coordinates", 3 + extra);
  }
  return status;
}

/* Each line that starts with the word is a vertex. This is far quicker than reading them. */
static bool is_past_limit(scanner *text, FILE *file) {
  long vertices = 0;
  pdem_scan_start(text, file);
  do vertices += pdem_scan_word(text) && word_is(text, "vertex");
  while (vertices / 3 <= MOST_TRIANGLES && pdem_scan_line(text));
  return vertices / 3 > MOST_TRIANGLES;
}

pdem_status pdem_read_text_stl(FILE *file, long size, pdem_triangles *triangles,
                               pdem_error *error) {
  const long most = size / (3 * (long)strlen("vertex 0 0 0")) + 1; /* triangles */
  stl_reader stl = {.room = 3 * (most < MOST_TRIANGLES ? most : MOST_TRIANGLES), .error = error};
  if (most > MOST_TRIANGLES && is_past_limit(&stl.text, file)) return refuse_too_many(error);
  pdem_status status = pdem_triangles_reserve(triangles, stl.room / 3, error);
  if (status) return status;
  stl.corners = triangles->corners;
  pdem_scan_start(&stl.text, file);
  do status = read_line(&stl);
  while (!status && pdem_scan_line(&stl.text));
  triangles->count = (int)(stl.vertices / 3);
  if (!status && stl.vertices > 0 && !stl.ended)
    status = pdem_fail(error, PDEM_BAD_INPUT,
                       "is truncated: it stops in line %ld, and does not end with endsolid",
                       stl.text.line);
  return pdem_scan_finish(&stl.text, status, error);
}
