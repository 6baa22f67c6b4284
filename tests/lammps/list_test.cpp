// The plugin's list of pairs, read from inside a real LAMMPS.
#include <set>

#include "bridge/engine.h"
#include "pair.h"
#include "scenes.h"

namespace {

using Ids = std::pair<LAMMPS_NS::tagint, LAMMPS_NS::tagint>;

struct Listed {
  std::multiset<Ids> live;
  std::map<Ids, std::vector<double>> history; // as the lower ID sees it
};

Listed read_list(Lammps &lammps) {
  auto *lmp = static_cast<LAMMPS_NS::LAMMPS *>(lammps.handle());
  const pdem_pairs &source =
      dynamic_cast<powerdem::Engine::Owner &>(*lmp->force->pair).engine().pairs();
  Listed listed;
  for (const pdem_run &run :
       std::vector<pdem_run>(source.list.runs.at, source.list.runs.at + source.list.runs.count))
    for (int n = 0; n < run.pairs.count; n++) {
      const pdem_pair_list &pairs = run.pairs;
      const int i = pairs.i[n], j = pairs.j[n];
      EXPECT_EQ(run.law, pdem_law_index(&source.laws, lmp->atom->type[i], lmp->atom->type[j]));
      if (!(pairs.live[n / PDEM_BLOCK] >> n % PDEM_BLOCK & 1)) continue;
      const Ids ids = {lmp->atom->tag[i], lmp->atom->tag[j]};
      if (pairs.one_sided && ids.first > ids.second) continue; // it is listed from both sides
      const Ids ordered = std::minmax(ids.first, ids.second);
      listed.live.insert(ordered);
      for (int f = 0; f < pairs.field_count; f++)
        for (int m = 0; m < pairs.field[f].size; m++) {
          const bool negated = ordered != ids && pairs.field[f].column != PDEM_TWISTING;
          listed.history[ordered].push_back(
              (negated ? -1 : 1) *
              static_cast<const double *>(
                  pairs.field[f].values)[pdem_stored_index(n, pairs.field[f].size, m)]);
        }
    }
  return listed;
}

TEST(List, ItHoldsEachContactOnceAndKeepsItsHistoryWhenTheOrderChanges) {
  for (const char *simd : {"baseline", "avx2", "avx512"})
    for (const char *newton : {"newton on", "newton off"}) {
      if (const pdem_stages *stages = nullptr; pdem_stages_find(simd, &stages, nullptr)) continue;
      SCOPED_TRACE(text(simd, " ", newton));
      Lammps lammps(packing(newton, 0) +
                    contact(steel + "friction 0.5 twisting_friction 0.2", text("simd ", simd)) +
                    "pair_coeff 1 2 friction 0 rolling_friction 0.1\n"
                    "variable spin atom 100*sin(id)\n"
                    "set group all omega v_spin v_spin 30\nrun 3\n");
      const Listed before = read_list(lammps);

      std::multiset<Ids> touching;
      const Rows x = lammps.vectors("x");
      std::vector<double> radius;
      for (size_t n = 1; n <= x.size(); n++)
        radius.push_back(std::cbrt(lammps.get("mass[", n, "]") / mass_of(1)));
      for (size_t a = 0; a < x.size(); a++)
        for (size_t b = a + 1; b < x.size(); b++) {
          const auto apart = [&](int axis) {
            return std::remainder(x[a][axis] - x[b][axis], 6 * 1.99 * R);
          };
          if (std::hypot(apart(0), apart(1), apart(2)) < radius[a] + radius[b])
            touching.insert({a + 1, b + 1});
        }
      EXPECT_GT(touching.size(), 500);
      EXPECT_EQ(before.live, touching);

      lammps("displace_atoms all move 0.013 0.027 -0.011 units box\nrun 0");
      const Listed after = read_list(lammps);
      ASSERT_EQ(after.live, touching);
      for (const auto &[ids, record] : before.history)
        for (size_t n = 0; n < record.size(); n++)
          ASSERT_NEAR(after.history.at(ids)[n], record[n], 1e-12);
    }
}

// The second type keeps the sliding spring in the layout.
TEST(List, ASpringDoesNotOutliveASpellWithoutFriction) {
  Lammps lammps(box(2) + contact(steel + "friction 0.5") + two_beads(1e-5) +
                bead(3, {0.05}, {}, R, 2));
  lammps(
      "group one id 1\nneighbor 1e-3 nsq\ntimestep 1e-7\nfix m one move linear 0 1e-2 0\nrun 100");
  const double wound = lammps.get("fy[2]");
  EXPECT_GT(wound, 1);
  lammps("pair_coeff 1 1 friction 0\nfix m one move linear -10 0 0\nrun 100\n"
         "fix m one move linear 10 0 0\nrun 100\n"
         "pair_coeff 1 1 friction 0.5\nfix m one move linear 0 0 0\nrun 1");
  EXPECT_LT(std::fabs(lammps.get("fy[2]")), 0.01 * wound);
}

} // namespace
