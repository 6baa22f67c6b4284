#include "host/bin_limit.h"

#include "pair.h"

namespace powerdem {
namespace {

// A rank may have this many bins, and these for each particle of its share.
constexpr double free_bins = 1 << 22, bins_per_particle = 32;

} // namespace

double BinLimit::widened(Size &size, double present) const {
  if (present != size.given) size.asked = present;
  const double wanted = size.asked > 0 ? size.asked : (force->pair->cutforce + neighbor->skin) / 2;
  double low[3], high[3];
  std::copy_n(domain->sublo, 3, low);
  std::copy_n(domain->subhi, 3, high);
  if (domain->triclinic) domain->bbox(domain->sublo_lamda, domain->subhi_lamda, low, high);
  const auto bins = [&](double width) {
    double count = 1;
    for (int axis = 0; axis < domain->dimension; axis++)
      count *= std::fmax((high[axis] - low[axis]) / width, 1);
    return count;
  };
  const double most =
      free_bins + bins_per_particle * static_cast<double>(atom->natoms) / comm->nprocs;
  double width = wanted;
  while (width > 0 && bins(width) > most) width *= 1.25;
  return size.given = width > wanted ? width : size.asked;
}

void BinLimit::init() {
  limit_sorting();
  // The ranks must agree on the bins of the search, which decide who has a pair.
  neighbor->binsize_user = searching_.given = reduced(
      lmp, widened(searching_, neighbor->binsizeflag ? neighbor->binsize_user : 0), MPI_MAX);
  neighbor->binsizeflag = neighbor->binsize_user > 0;
}

void BinLimit::limit_sorting() { atom->userbinsize = widened(sorting_, atom->userbinsize); }

} // namespace powerdem
