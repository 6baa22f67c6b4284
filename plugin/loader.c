/* The file that LAMMPS loads. The styles subclass LAMMPS's classes, whose layout and symbols change
 * between versions, so they live in a second library. This one needs only LAMMPS's C interface: it
 * opens in any LAMMPS, and can say why it goes no further. */
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "lammpsplugin.h"

/* The stand-in for mpi.h of a LAMMPS without MPI is for C++ only. */
#if BUILT_WITH_MPI
#include <mpi.h>
enum { COMMUNICATOR_SIZE = sizeof(MPI_Comm) };
#else
enum { COMMUNICATOR_SIZE = 0 };
#endif

int lammps_version(void *lmp);
int lammps_extract_setting(void *lmp, const char *keyword);
void *lammps_extract_global(void *lmp, const char *name);
int lammps_config_has_mpi_support(void);

static void refuse(void *lmp, const char *cause) {
  if (lammps_extract_setting(lmp, "world_rank") > 0) return;
  fprintf(stderr,
          "powerdem: no style was registered, because %s. Rebuild the plugin with "
          "-DLAMMPS_SOURCE_DIR and -DLAMMPS_EXECUTABLE set to this LAMMPS.\n",
          cause);
}

static int matches(void *lmp, const char *what, int built, int found) {
  if (built == found) return 1;
  char cause[200];
  snprintf(cause, sizeof cause, "the plugin was built for %s %d, and this LAMMPS has %d", what,
           built, found);
  refuse(lmp, cause);
  return 0;
}

/* LAMMPS reports the size of its communicator, which differs between Open MPI and MPICH. */
static int has_same_mpi(void *lmp) {
  const int found = lammps_config_has_mpi_support();
  if (found == COMMUNICATOR_SIZE) return 1;
  refuse(lmp, !BUILT_WITH_MPI ? "the plugin was built without MPI, and this LAMMPS has it"
              : found         ? "the plugin was built with another MPI library than this LAMMPS"
                              : "the plugin was built with MPI, and this LAMMPS has none");
  return 0;
}

/* The updates of a stable release share its date, but not the layout of its classes. LAMMPS names
 * the update only in the first line of its help, which is among its constants. */
static const char banner[] = "Massively Parallel Simulator - ";

static int find_release(struct dl_phdr_info *object, size_t size, void *release) {
  (void)size;
  int is_lammps = 0;
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum;
       part++)
    is_lammps |= part->p_type == PT_LOAD &&
                 *(uintptr_t *)release - (object->dlpi_addr + part->p_vaddr) < part->p_memsz;
  for (const ElfW(Phdr) *part = object->dlpi_phdr + object->dlpi_phnum;
       is_lammps && part-- > object->dlpi_phdr;) {
    if (part->p_type != PT_LOAD || (part->p_flags & (PF_R | PF_W)) != PF_R) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void *start = (const void *)(object->dlpi_addr + part->p_vaddr);
    const char *found = memmem(start, part->p_memsz, banner, strlen(banner));
    if (!found) continue;
    *(uintptr_t *)release = (uintptr_t)found + strlen(banner);
    return 1;
  }
  return 0;
}

static int has_same_update(void *lmp) {
  /* It starts as an address inside LAMMPS, by which the search knows that library. */
  uintptr_t address = (uintptr_t)lammps_extract_global(lmp, "lammps_version");
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const char *release = dl_iterate_phdr(find_release, &address) ? (const char *)address : "unknown";
  const int length = (int)strcspn(release, "\n");
  if (length == (int)strlen(BUILT_RELEASE) && !strncmp(release, BUILT_RELEASE, length)) return 1;
  char cause[200];
  snprintf(cause, sizeof cause, "the plugin was built for LAMMPS %s, and this LAMMPS is %.*s",
           BUILT_RELEASE, length, release);
  refuse(lmp, cause);
  return 0;
}

static void *open_styles(void) {
  static const char anchor = 0;
  Dl_info self;
  if (!dladdr(&anchor, &self)) return NULL;
  const char *slash = strrchr(self.dli_fname, '/');
  if (!slash) return dlopen("./" STYLES_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  const int folder = (int)(slash - self.dli_fname) + 1;
  char path[4200];
  snprintf(path, sizeof path, "%.*s%s", folder, self.dli_fname, STYLES_LIBRARY);
  return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void lammpsplugin_init(void *lmp, void *handle, void *register_style) {
  if (!matches(lmp, "LAMMPS version", BUILT_VERSION, lammps_version(lmp)) ||
      !matches(lmp, "an integer size (bytes in an atom ID) of", BUILT_TAGINT,
               lammps_extract_setting(lmp, "tagint")) ||
      !matches(lmp, "an integer size (bytes in a step number) of", BUILT_BIGINT,
               lammps_extract_setting(lmp, "bigint")) ||
      !has_same_update(lmp) || !has_same_mpi(lmp))
    return;
  void *styles = open_styles();
  lammpsplugin_initfunc add_styles = NULL;
  if (styles) *(void **)&add_styles = dlsym(styles, "powerdem_register_styles");
  if (add_styles) {
    add_styles(lmp, handle, register_style);
    return;
  }
  const char *cause = dlerror();
  refuse(lmp, cause ? cause : STYLES_LIBRARY " was not found");
}
