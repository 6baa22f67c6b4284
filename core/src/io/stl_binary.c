/* Binary STL is 80 bytes of any text, a count, and then a record for each triangle: a normal and
 * three corners as floats, and two spare bytes. Numbers have their lowest byte first. */
#include <stdint.h>
#include <string.h>

#include "io/mesh_formats.h"

enum { COUNT_AT = 80, HEADER = 84, CORNERS_AT = 12, RECORD = 50 };

static uint32_t integer_at(const unsigned char *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Whether the zeros only pad the name of a text file, so that a facet follows them. */
static bool is_padded_name(const unsigned char *start, size_t size) {
  const char *text = (const char *)start;
  size_t at = strlen(text);
  while (at < size && !text[at]) at++;
  return !strncmp(text + at + strspn(text + at, " \t\r\n"), "facet", 5);
}

/* The word "solid" proves nothing, since many programs start a binary header with it. But the top
 * byte of any count that fits in 1 GiB is 0 or 1, which text never has, unless it is UTF-16. */
bool pdem_stl_is_binary(FILE *file, long size) {
  unsigned char start[4 * HEADER] = {0};
  const size_t read = fread(start, 1, sizeof start - 1, file);
  if (read < HEADER) return false;
  if (size == HEADER + RECORD * (long long)integer_at(start + COUNT_AT)) return true;
  const bool is_utf16 = !memcmp(start, "\xFF\xFE", 2) || !memcmp(start, "\xFE\xFF", 2);
  return !is_utf16 && !is_padded_name(start, read) &&
         (start[HEADER - 1] <= 1 ||
          memchr(start, 0, read < HEADER + RECORD ? read : HEADER + RECORD));
}

/* The count in the header that starts here, or 0 if the file ends first. */
static long long count_from(FILE *file, long start) {
  unsigned char header[HEADER];
  if (fseek(file, start, SEEK_SET) || !fread(header, HEADER, 1, file)) return 0;
  return integer_at(header + COUNT_AT);
}

/* Whether the rest of the file cannot hold a triangle: it is too short, blank, or one byte over
 * and over. */
static bool is_padding(FILE *file, long start, long size) {
  if (size - start < RECORD) return true;
  if (fseek(file, start, SEEK_SET)) return false;
  const int first = getc_unlocked(file);
  for (int byte = first; byte != EOF; byte = getc_unlocked(file))
    if (byte != first && (byte > ' ' || first > ' ')) return false;
  return true;
}

/* The triangles of whole files that follow each other from here to the very end, or else 0. */
static long count_joined(FILE *file, long start, long size) {
  long total = 0;
  while (start < size) {
    const long long count = count_from(file, start);
    if (count == 0 || count > (size - start - HEADER) / RECORD) return 0;
    total += (long)count;
    start += HEADER + RECORD * (long)count;
  }
  return total;
}

static pdem_status read_record(FILE *file, pdem_triangles *triangles, pdem_error *error) {
  unsigned char record[RECORD];
  if (!fread(record, RECORD, 1, file)) return refuse_changed_file(error);
  double *corners = triangles->corners + 9 * (size_t)triangles->count++;
  for (size_t n = 0; n < 9; n++) {
    const uint32_t bits = integer_at(record + CORNERS_AT + sizeof bits * n);
    float coordinate = 0;
    memcpy(&coordinate, &bits, sizeof bits);
    corners[n] = coordinate;
    if (!is_coordinate(coordinate))
      return refuse_coordinate(error, "in triangle", triangles->count);
  }
  return PDEM_OK;
}

pdem_status pdem_read_binary_stl(FILE *file, long size, pdem_triangles *triangles,
                                 pdem_error *error) {
  const long long promised = count_from(file, 0);
  const long held = (size - HEADER) / RECORD;
  if (promised > held)
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "is truncated, or no STL file: its binary header counts %lld triangles, but "
                     "it has room for %ld%s",
                     promised, held,
                     promised > MOST_TRIANGLES ? ", and the limit is 10,000,000" : "");
  const long end = HEADER + RECORD * (long)promised;
  const long joined = count_joined(file, end, size), total = (long)promised + joined;
  if (!joined && total <= MOST_TRIANGLES && !is_padding(file, end, size))
    return pdem_fail(error, PDEM_BAD_INPUT,
                     "is damaged: its binary header counts %lld triangles, but %ld bytes of data "
                     "follow them. Export it again",
                     promised, size - end);
  pdem_status status = pdem_triangles_reserve(triangles, total, error);
  for (long start = 0; !status && triangles->count < total; start = ftell(file)) {
    long long count = count_from(file, start);
    if (count > total - triangles->count || (count == 0 && start > 0))
      return refuse_changed_file(error);
    while (!status && count-- > 0) status = read_record(file, triangles, error);
  }
  return status;
}
