// Particles and a list of their pairs, as the kernel takes them, with no LAMMPS.
#pragma once

#include <memory>
#include <random>

#include "kernel/stages.h"
#include "laws.h"

// The instruction sets that this processor runs.
inline std::vector<const pdem_stages *> instruction_sets() {
  std::vector<const pdem_stages *> found;
  for (const char *name : {"baseline", "avx2", "avx512"})
    if (const pdem_stages *stages = nullptr; !pdem_stages_find(name, &stages, nullptr))
      found.push_back(stages);
  return found;
}

inline pdem_step step_of(double h, pdem_scheme scheme = PDEM_PLAIN) {
  return {h, scheme, true, 0, INFINITY, INFINITY, PDEM_NO_START, 0, false};
}

using Triple = std::array<double, 3>;

inline double dot(Triple a, Triple b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Triple cross(Triple a, Triple b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
inline Triple operator+(Triple a, Triple b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Triple operator*(double s, Triple a) { return {s * a[0], s * a[1], s * a[2]}; }
inline Triple operator-(Triple a, Triple b) { return a + -1 * b; }
inline double length(Triple a) { return std::sqrt(dot(a, a)); }

struct KernelScene {
  std::vector<Triple> x, v, omega, force, torque;
  std::vector<pdem_body> body;
  std::vector<int> i, j;
  std::vector<double> reach;
  std::vector<uint8_t> live;
  std::vector<std::vector<double>> history;
  pdem_pair_list pairs{};
  std::unique_ptr<pdem_contact_tile> tile = std::make_unique<pdem_contact_tile>();
  int count = 0;

  void add(Triple place, Triple velocity, Triple spin, double radius, double mass) {
    x.push_back(place);
    v.push_back(velocity);
    omega.push_back(spin);
    body.push_back({radius, 1 / mass});
    count++;
  }

  // A jittered cube of side^3 grains of radius near 1 and mass near 1, at a spacing near 2.
  void add_cube(int side, double spacing, double jitter, double speed, unsigned seed) {
    std::mt19937 random(seed);
    const auto any = [&] { return static_cast<double>(random()) / 2147483648.0 - 1; };
    const auto vector = [&] { return Triple{any(), any(), any()}; };
    for (int n = 0; n < side * side * side; n++) {
      const std::div_t row = std::div(n, side), layer = std::div(row.quot, side);
      const Triple cell = {1.0 * row.rem, 1.0 * layer.rem, 1.0 * layer.quot};
      const Triple place = spacing * cell + jitter * vector(), velocity = speed * vector();
      const Triple spin = speed * vector();
      const double radius = 1 + jitter * any();
      add(place, velocity, spin, radius, 1 + 0.5 * any());
    }
  }

  // Lists every pair within a gap of 1.
  void list(const pdem_law &law) {
    for (int a = 0; a < count; a++)
      for (int b = a + 1; b < count; b++)
        if (overlap(a, b) > -1) {
          i.push_back(a);
          j.push_back(b);
          reach.push_back(body[a].radius + body[b].radius);
        }
    pairs.count = static_cast<int>(i.size());
    const size_t padded = (i.size() + PDEM_BLOCK - 1) / PDEM_BLOCK * PDEM_BLOCK;
    i.resize(padded, i.back());
    j.resize(padded, j.back());
    reach.resize(padded, reach.back());
    live.resize(padded / PDEM_BLOCK);
    for (auto *rows : {&x, &v, &omega, &force, &torque}) rows->resize(count + PDEM_BLOCK);
    pairs.i = i.data();
    pairs.j = j.data();
    pairs.reach = reach.data();
    pairs.live = live.data();
    pdem_layout layout{};
    pdem_layout_add_law(&layout, &law);
    history.resize(layout.count);
    for (int n = 0; n < layout.count; n++) {
      history[n].resize(padded * layout.field[n].size);
      pairs.field[pairs.field_count++] = {history[n].data(), layout.field[n].size,
                                          layout.field[n].column};
    }
  }

  double overlap(int a, int b) const {
    return body[a].radius + body[b].radius - length(x[a] - x[b]);
  }

  // Computes all forces, and shows each tile to visit.
  template <class Visit>
  void compute(const pdem_stages &stages, const pdem_law &law, const pdem_step &step, Visit visit) {
    std::fill(force.begin(), force.end(), Triple{});
    std::fill(torque.begin(), torque.end(), Triple{});
    const pdem_particles arrays = {x[0].data(),     v[0].data(),      omega[0].data(), body.data(),
                                   force[0].data(), torque[0].data(), nullptr,         nullptr};
    std::vector<uint8_t> near(live.size());
    stages.screen(&law, &step, &arrays, &pairs, near.data(), nullptr);
    for (int cursor = 0;
         stages.doubles->gather(&law, &arrays, &pairs, near.data(), &cursor, tile.get());) {
      stages.doubles->forces(&law, &step, tile.get());
      stages.doubles->scatter(&law, &step, tile.get(), &pairs, &arrays);
      visit(*tile);
    }
  }

  void compute(const pdem_stages &stages, const pdem_law &law, const pdem_step &step) {
    compute(stages, law, step, [](const pdem_contact_tile &) {});
  }

  // One step of leapfrog.
  void advance(const pdem_stages &stages, const pdem_law &law, const pdem_step &step) {
    compute(stages, law, step);
    for (int n = 0; n < count; n++) {
      const double kick = step.h * body[n].inverse_mass;
      v[n] = v[n] + kick * force[n];
      omega[n] = omega[n] + 2.5 * kick / std::pow(body[n].radius, 2) * torque[n];
      x[n] = x[n] + step.h * v[n];
    }
  }
};
