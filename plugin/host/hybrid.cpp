#include "host/hybrid.h"

#include "pair_hybrid_overlay.h"
#include "pair_hybrid_scaled.h"

namespace powerdem {
namespace {

// Before this version, plain pair_style hybrid overruns the extra values of single().
constexpr int hybrid_copies_single_extra_since = 20260704;

// The hybrids keep their tables protected.
struct Tables : PairHybridScaled {
  static Pair &style(const PairHybrid &of, int n) { return *(of.*&Tables::styles)[n]; }
  static std::string name(const PairHybrid &of, int n) { return (of.*&Tables::keywords)[n]; }

  static int index(const PairHybrid &of, const Pair &pair) {
    int n = 0;
    while (&style(of, n) != &pair) n++;
    return n;
  }

  static bool scales(const PairHybridScaled &of, int n) {
    return (of.*&Tables::scaleidx)[n] >= 0 || (of.*&Tables::scaleval)[n] != 1;
  }

  static const double *specials(const PairHybrid &of, int n) {
    return (of.*&Tables::special_lj)[n];
  }

  // Calls act with the range of the sub-styles of each pair of types.
  template <class Action> static void each_pair(const PairHybrid &of, int types, Action act) {
    for (int i = 1; i <= types; i++)
      for (int j = i; j <= types; j++) {
        int *first = (of.*&Tables::map)[i][j];
        if (of.setflag[i][j]) act(first, first + (of.*&Tables::nmap)[i][j]);
      }
  }
};

} // namespace

bool is_scaled(LAMMPS *lmp, const Pair &pair) {
  const auto *hybrid = dynamic_cast<const PairHybridScaled *>(lmp->force->pair);
  return hybrid && Tables::scales(*hybrid, Tables::index(*hybrid, pair));
}

const double *special_factors(LAMMPS *lmp, const Pair &pair) {
  const auto *hybrid = dynamic_cast<const PairHybrid *>(lmp->force->pair);
  const double *own = hybrid ? Tables::specials(*hybrid, Tables::index(*hybrid, pair)) : nullptr;
  return own ? own : lmp->force->special_lj;
}

std::string overlaid_style(LAMMPS *lmp, const Pair &pair, bool same_pairs) {
  const auto *hybrid = dynamic_cast<const PairHybrid *>(lmp->force->pair);
  if (!hybrid || !hybrid->allocated) return "";
  const int own = Tables::index(*hybrid, pair);
  std::string found;
  Tables::each_pair(*hybrid, lmp->atom->ntypes, [&](const int *first, const int *last) {
    if (same_pairs && std::find(first, last, own) == last) return;
    for (; first != last; ++first) {
      const std::string name = Tables::name(*hybrid, *first);
      if (*first != own && name != "zero" && name != "tracker") found = name;
    }
  });
  return found;
}

bool mend_hybrid_single(LAMMPS *lmp, const Pair &pair) {
  auto *hybrid = dynamic_cast<PairHybrid *>(lmp->force->pair);
  if (!hybrid) return false;
  if (dynamic_cast<PairHybridOverlay *>(hybrid) || dynamic_cast<PairHybridScaled *>(hybrid)) {
    // These pass on the values of the last sub-style of a pair only.
    const int own = Tables::index(*hybrid, pair);
    Tables::each_pair(*hybrid, lmp->atom->ntypes, [&](int *first, int *last) {
      int *place = std::find(first, last, own);
      if (place != last && !Tables::style(*hybrid, last[-1]).single_extra)
        std::swap(*place, last[-1]);
    });
    return false;
  }
  if (lmp->num_ver >= hybrid_copies_single_extra_since) return false;
  hybrid->single_extra = 0;
  const std::string other = overlaid_style(lmp, pair, false);
  if (!other.empty() && !lmp->modify->get_compute_by_style("^fabric").empty())
    warn(lmp, "gran/power: under pair_style hybrid, compute fabric's force/tangential is wrong for "
              "the contacts of " +
                  other + ". Use LAMMPS 4 Jul 2026 or later");
  return true;
}

} // namespace powerdem
