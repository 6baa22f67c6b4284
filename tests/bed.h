// A bed of grains that falls between walls, run by the core's engine with no LAMMPS.
#pragma once

#include <array>
#include <memory>
#include <stdexcept>

#include "engine/ledger.h"
#include "laws.h"
#include "model/sphere.h"
#include "surfaces/planes.h"

// There is one rank and no ghost, so no message goes anywhere.
inline pdem_host lone_host() {
  pdem_host host{};
  host.ranks = 1;
  host.to_ghosts = host.to_owners = [](void *, const pdem_message *) {};
  host.warn = host.fail = [](void *, const char *message) { throw std::runtime_error(message); };
  return host;
}

class Bed {
public:
  static constexpr int count = 27;
  static constexpr double width = 0.034, grain_density = 2500, g = 9.81, h = 2e-5, skin = 1e-3;
  static constexpr const char *keywords =
      "modulus 2e7 poisson 0.3 restitution 0.3 friction 0.5 rolling_friction 0.2";

  explicit Bed(const std::string &words = keywords, bool precise = false) {
    for (int i = 0; i < count; i++) {
      const int column = i % 3, row = i / 3 % 3, layer = i / 9;
      id[i] = i + 1;
      radius[i] = 4.5e-3 + 4e-4 * std::sin(7.0 * i);
      mass[i] = pdem_sphere_mass(radius[i], grain_density);
      x[i] = {0.006 + 0.0105 * column + 3e-4 * layer, 0.006 + 0.0105 * row + 2e-4 * layer,
              0.006 + 0.0105 * layer};
    }
    ones_.fill(1);
    pdem_engine &engine = *engine_;
    pdem_stages_find("auto", &engine.stages, nullptr);
    engine.skin = skin;
    engine.cell = {{}, {{width, 0, 0}, {0, width, 0}, {0, 0, 1}}, {}};
    engine.bodies.columns = {count,        count,         1,
                             count,        &x[0].x,       &v[0].x,
                             &omega[0].x,  &force_[0].x,  &torque_[0].x,
                             &v[0].x,      radius.data(), mass.data(),
                             ones_.data(), ones_.data(),  id.data(),
                             sizeof id[0], nullptr};
    pdem_law law = law_of(words);
    law.precise = engine.is_precise = precise;
    pdem_law_table_reset(&engine.pairs.laws, &host_, 1, nullptr);
    pdem_law_table_set(&engine.pairs.laws, &host_, 1, 1, &law);
    pdem_pairs_lay_out(&engine, 0.01);
    pdem_store_cover(&engine.pairs.source.store, &host_, count);
    for (int axis = 0; axis < 3; axis++) add_planes(axis, words);
    pdem_bodies_start(&engine.bodies, &host_);
  }

  ~Bed() {
    for (pdem_wall &wall : walls) pdem_wall_free(&wall);
    for (pdem_planes &planes : planes_) pdem_planes_free(&planes);
    pdem_ledger_free(&ledger);
  }

  Bed(const Bed &) = delete;
  Bed &operator=(const Bed &) = delete;

  void run(int steps) {
    const pdem_observer observer = pdem_ledger_observer(&ledger);
    pdem_engine_start(engine_.get(), false);
    for (int step = 0; step <= steps; step++) {
      const pdem_evaluation evaluation = {step ? PDEM_STEP : PDEM_SETUP, h, &observer, 1};
      pdem_engine_step(engine_.get(), &evaluation, {0, 0, -g});
    }
    pdem_engine_stop(engine_.get());
  }

  pdem_engine *engine() { return engine_.get(); }

  using Vectors = std::array<pdem_vector, count + PDEM_BLOCK>;

  std::array<int32_t, count> id{};
  std::array<double, count> radius{}, mass{};
  Vectors x{}, v{}, omega{};
  std::array<pdem_wall, 3> walls{}; // across x, y and z, of which the last is a floor alone
  pdem_ledger ledger{};

private:
  void add_planes(int axis, const std::string &words) {
    pdem_planes &planes = planes_[axis];
    pdem_planes_start(&planes, &host_, &engine_->cell, axis);
    planes.present[0] = true;
    planes.present[1] = axis < 2;
    planes.position[1] = width;
    pdem_wall &wall = walls[axis];
    wall.name = "planes";
    wall.surface = &planes.surface;
    wall.group = 1;
    const pdem_spec body = spec_of(words), rigid{};
    pdem_law law;
    pdem_law_wall(&body, &rigid, &law, nullptr);
    law.precise = engine_->is_precise;
    pdem_wall_set_law(&wall, &host_, 1, &law, "");
    pdem_walls_add(engine_.get(), &wall);
  }

  const pdem_host host_ = lone_host();
  const std::unique_ptr<pdem_engine, decltype(&pdem_engine_free)> engine_{
      pdem_engine_create(&host_), pdem_engine_free};
  std::array<int, count> ones_{};
  Vectors force_{}, torque_{};
  std::array<pdem_planes, 3> planes_{};
};
