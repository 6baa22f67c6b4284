#include "host/hybrid.h"

#include "host/internals.h"
#include "host/known_styles.h"
#include "pair_hybrid_overlay.h"
#include "pair_hybrid_scaled.h"

namespace powerdem {
namespace {

// Before this version, plain pair_style hybrid overruns the extra values of single().
constexpr int hybrid_copies_single_extra_since = 20260704;

// Calls act with each pair of types, and the indices of its sub-styles.
template <class Action> void for_each_type_pair(LAMMPS *lmp, Action act) {
  for (int a = 1; a <= lmp->atom->ntypes; a++)
    for (int b = a; b <= lmp->atom->ntypes; b++)
      act(a, b, sub_styles_between(*lmp->force->pair, a, b));
}

std::vector<int>::const_iterator find_sub_style(const std::vector<SubStyle> &all,
                                                const std::vector<int> &some, const Pair &pair) {
  return std::find_if(some.begin(), some.end(), [&](int n) { return all[n].pair == &pair; });
}

} // namespace

bool is_scaled(LAMMPS *lmp, const Pair &pair) {
  for (const SubStyle &style : sub_styles(*lmp->force->pair))
    if (style.pair == &pair) return style.is_scaled;
  return false;
}

const double *special_factors(LAMMPS *lmp, const Pair &pair) {
  for (const SubStyle &style : sub_styles(*lmp->force->pair))
    if (style.pair == &pair && style.special_factors) return style.special_factors;
  return lmp->force->special_lj;
}

std::string overlaid_style(LAMMPS *lmp, const Pair &pair, bool same_pairs) {
  const std::vector<SubStyle> all = sub_styles(*lmp->force->pair);
  std::string found;
  if (all.empty()) return found;
  for_each_type_pair(lmp, [&](int /*a*/, int /*b*/, const std::vector<int> &acting) {
    if (same_pairs && find_sub_style(all, acting, pair) == acting.end()) return;
    for (const int n : acting)
      if (all[n].pair != &pair && !has_trait(Kind::PAIR, all[n].name, EXERTS_NO_FORCE))
        found = all[n].name;
  });
  return found;
}

bool mend_hybrid_single(LAMMPS *lmp, const Pair &pair) {
  Pair *hybrid = lmp->force->pair;
  const std::vector<SubStyle> all = sub_styles(*hybrid);
  if (all.empty()) return false;
  if (dynamic_cast<PairHybridOverlay *>(hybrid) || dynamic_cast<PairHybridScaled *>(hybrid)) {
    // These pass on the values of the last sub-style of a pair only.
    for_each_type_pair(lmp, [&](int a, int b, const std::vector<int> &acting) {
      const auto own = find_sub_style(all, acting, pair);
      if (own != acting.end() && !all[acting.back()].pair->single_extra)
        put_sub_style_last(*hybrid, a, b, *own);
    });
    return false;
  }
  if (lmp->num_ver >= hybrid_copies_single_extra_since) return false;
  hybrid->single_extra = 0;
  const std::string other = overlaid_style(lmp, pair, false);
  if (!other.empty() && !computes_with(lmp, READS_PAIR_EXTRAS).empty())
    warn(lmp, "gran/power: under pair_style hybrid, compute fabric's force/tangential is wrong for "
              "the contacts of " +
                  other + ". Use LAMMPS 4 Jul 2026 or later");
  return true;
}

} // namespace powerdem
