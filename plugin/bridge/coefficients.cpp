#include "bridge/coefficients.h"

#include <algorithm>
#include <sstream>

#include "host/curves.h"
#include "host/words.h"
#include "laws/calibration.h"
#include "laws/normal_law.h"

namespace powerdem {
namespace {

std::string key_names(unsigned keys) {
  std::string names;
  for (int key = 0; key < PDEM_KEY_COUNT; key++)
    if (keys >> key & 1U)
      names += (names.empty() ? "" : ", ") + std::string(pdem_key_name(static_cast<pdem_key>(key)));
  return names;
}

// The keywords that give a pair the elasticity of two bodies like this one.
std::string pair_elasticity(const pdem_spec &body) {
  pdem_spec rough{};
  pdem_spec_set(&rough, PDEM_KEY_FRICTION, 1);
  pdem_law law;
  if (pdem_law_mix(&body, &body, &rough, &law, nullptr, nullptr) || law.effective_modulus == 0)
    return "effective_modulus";
  return format("'effective_modulus %g shear_ratio %g', the contact of two such bodies",
                law.effective_modulus, law.shear_ratio);
}

} // namespace

std::string describe(const pdem_law &law) {
  std::string text = law.effective_modulus > 0 ? format("E* %g, ", law.effective_modulus) : "";
  text += format("k %g%s, p %g", law.k, law.spheres ? " sqrt(R*)" : "", law.p);
  if (law.curve) {
    text = describe_curve(*law.curve);
  } else if (law.normal) {
    pdem_spec spec{};
    spec.normal = law.normal;
    std::copy_n(law.normal_values, PDEM_NORMAL_VALUES, spec.normal_values);
    char words[PDEM_SPEC_TEXT_SIZE];
    pdem_spec_format(&spec, 6, words);
    text += format(", %s", words);
  }
  const double zeta = pdem_zeta_from_alpha(law.damping, law.p);
  if (law.damping_kind == PDEM_VISCOELASTIC)
    text += format(", relaxation_time %g", law.damping);
  else if (law.damping_kind == PDEM_DASHPOT)
    text += format(", dashpot %g %g", law.damping, law.q);
  else
    text += format(", restitution %g (alpha %g)",
                   pdem_restitution_from_zeta(zeta, law.limit_damping), law.damping);
  if (law.limit_damping) text += ", limit_damping yes";
  if (law.friction > 0) text += format(", friction %g", law.friction);
  if (law.keeps_shear_force) text += ", shear_spring force";
  if (law.slips_partially) text += ", shear_spring partial";
  if (law.plate_impedance > 0) text += format(", a plate of impedance %g", law.plate_impedance);
  if (law.rolling_friction > 0) text += format(", rolling_friction %g", law.rolling_friction);
  if (law.twisting_friction > 0) text += format(", twisting_friction %g", law.twisting_friction);
  if (law.shear_ratio > 0)
    text += format(", shear_ratio %g, shear_damping %g", law.shear_ratio, law.shear_damping);
  return text;
}

void Coefficients::check(const Line &line) const {
  if (line.jhi < line.ilo)
    fail(lmp_, "pair_coeff gran/power: these ranges name no pair; put the lower types first");
  if (line.describes_types()) return;
  for (pdem_key key : {PDEM_KEY_MATERIAL, PDEM_KEY_MODULUS, PDEM_KEY_POISSON})
    if (pdem_spec_has(&line.spec, key))
      fail(lmp_, format("pair_coeff gran/power: %s is one body's own constant, so it goes on a "
                        "line whose two type arguments are the same. For a pair, give %s",
                        pdem_key_name(key), pair_elasticity(line.spec).c_str()));
}

void Coefficients::warn_of_kept_values(const Line &line) const {
  for (const auto &[types, pair] : pairs_) {
    const auto [i, j] = types;
    const unsigned kept = pair.own.given & line.spec.given;
    if (kept && i != j && i >= line.ilo && j <= line.ihi)
      warn(lmp_, format("gran/power: types %d and %d keep the %s of their own pair_coeff line", i,
                        j, key_names(kept).c_str()));
  }
}

// A contact has one normal law, so a line that names another cannot just add to what was there.
void Coefficients::warn_of_lost_law(const Line &line) const {
  for (int type = line.ilo; type <= line.ihi; type++) {
    const pdem_spec &before = types_[type].spec;
    pdem_spec after = before;
    pdem_spec_merge(&after, &line.spec);
    if (!before.normal || !after.normal || pdem_normal_law_vanishes(&before)) continue;
    const std::string lost = pdem_normal_law_at(before.normal)->declared->keyword;
    const std::string gained = pdem_normal_law_at(after.normal)->declared->keyword;
    if (lost != gained)
      warn(
          lmp_,
          format(
              "gran/power: type %d loses its %s to this line's %s, since no law here joins the two",
              type, lost.c_str(), gained.c_str()));
  }
}

void Coefficients::add(const Line &line) {
  check(line);
  if (line.describes_types()) warn_of_lost_law(line);
  if (line.describes_types()) warn_of_kept_values(line);
  if (pdem_spec_has(&line.spec, PDEM_KEY_SHAPE) && line.spec.shape.kind == PDEM_CONE)
    inform(lmp_, format("gran/power: a gap of %g degrees is a cone of half-angle %g against a flat",
                        line.spec.shape.value[0], 90 - line.spec.shape.value[0]));
  apply(line);
}

void Coefficients::apply(const Line &line) {
  lines_.push_back(line);
  for (auto &[types, pair] : pairs_) pair.resolved = false;
  for (int i = line.ilo; i <= line.ihi; i++) {
    if (line.describes_types()) {
      pdem_spec_merge(&types_[i].spec, &line.spec);
      pdem_spec_yield_to(&pairs_[{i, i}].own, &line.spec);
      if (pdem_spec_has(&line.spec, PDEM_KEY_SHAPE)) types_[i].shape_line = lines_.size();
    } else {
      for (int j = std::max(i, line.jlo); j <= line.jhi; j++)
        pdem_spec_merge(&pairs_[{i, j}].own, &line.spec);
    }
  }
}

bool Coefficients::any_law(const std::function<bool(const pdem_law &)> &test) const {
  for (int i = 1; i <= lmp_->atom->ntypes; i++)
    for (int j = i; j <= lmp_->atom->ntypes; j++)
      if (const auto law = quiet_law(i, j); law && test(*law)) return true;
  return false;
}

pdem_spec Coefficients::body(int type) const {
  pdem_spec spec = types_[type].spec;
  pdem_spec_merge(&spec, &pairs_[{type, type}].own);
  return spec;
}

std::optional<pdem_law> Coefficients::quiet_law(int i, int j) const {
  const TypePair &pair = pairs_[std::minmax(i, j)];
  pdem_law mixed = pair.law;
  if (!pair.resolved &&
      pdem_law_mix(&types_[i].spec, &types_[j].spec, &pair.own, &mixed, nullptr, nullptr))
    return std::nullopt;
  return mixed;
}

const pdem_law &Coefficients::law(int i, int j) {
  if (i > j) std::swap(i, j);
  TypePair &pair = pairs_[{i, j}];
  if (!pair.resolved) resolve(i, j, pair);
  return pair.law;
}

void Coefficients::resolve(int i, int j, TypePair &pair) {
  const Type &a = types_[i], &b = types_[j];
  const auto refuse = [&](const std::string &cause) {
    fail(lmp_, format("gran/power, types %d and %d: %s. Add a line 'pair_coeff %d %d ...' with it",
                      i, j, cause.c_str(), i, j));
  };
  pdem_error error;
  unsigned one_sided = 0;
  if (pdem_law_mix(&a.spec, &b.spec, &pair.own, &pair.law, &one_sided, &error))
    refuse(error.message);
  if (!pair.law.curve && a.spec.shape.kind != PDEM_SPHERE && a.shape_line != b.shape_line &&
      !pdem_spec_has(&pair.own, PDEM_KEY_SHAPE) && !pdem_spec_has(&pair.own, PDEM_KEY_STIFFNESS))
    refuse("cannot mix shapes from two lines: give this contact its own 'shape'");
  pair.resolved = true;

  const std::string text = describe(pair.law);
  if (text == pair.logged) return;
  pair.logged = text;
  const bool is_brief = LawLog::is_brief(lmp_);
  if (is_brief && log_.is_first(""))
    inform(lmp_, "gran/power: each law is listed once, and those that are mixed from two types are "
                 "left out");
  if (!is_brief || i == j || pair.own.given || pair.own.normal)
    log_.write(lmp_, format("%d %d", i, j), text);
  const auto asks_for_yield = [](const pdem_spec &spec) {
    return pdem_spec_has(&spec, PDEM_KEY_YIELD_STRESS) && !pdem_spec_has(&spec, PDEM_KEY_MATERIAL);
  };
  const bool is_plastic = pdem_normal_law_at(pair.law.normal)->declared->yields;
  if (!std::isfinite(pair.law.yield_overlap) && !is_plastic &&
      asks_for_yield(i == j ? body(i) : pair.own))
    warn(lmp_, format("gran/power, types %d and %d: yield_stress has no effect. Yield is known "
                      "only for spheres and ellipses that have a modulus",
                      i, j));
  std::string names = key_names(one_sided);
  // A law that vanishes unless both name it. 'adhesion none' says that this is meant.
  if (!pair.law.normal && !pair.own.normal && !a.spec.normal != !b.spec.normal) {
    const pdem_spec &named = a.spec.normal ? a.spec : b.spec;
    const pdem_normal_declaration *declared = pdem_normal_law_at(named.normal)->declared;
    if (declared->mixing == PDEM_MIX_GEOMETRIC && !pdem_normal_law_vanishes(&named))
      names += (names.empty() ? "" : ", ") + std::string(declared->keyword);
  }
  if (!names.empty() && (!is_brief || log_.is_first(names)))
    warn(lmp_, format("gran/power: only one of types %d and %d sets %s, so it is mixed with the "
                      "default. A line 'pair_coeff %d %d ...' sets it for the pair",
                      i, j, names.c_str(), i, j));
}

std::string Coefficients::save() const {
  std::string text;
  for (const Line &line : lines_) {
    char words[PDEM_SPEC_TEXT_SIZE];
    pdem_spec spec = line.spec;
    if (*spec.curve_file) {
      // Its points come first, on a row of their own, and the file is never read again.
      text += "points " + curve_as_text(*spec.curve) + "\n";
      std::snprintf(spec.curve_file, sizeof spec.curve_file, "saved");
    }
    pdem_spec_format(&spec, 17, words);
    text += format("%d %d %d %d %s\n", line.ilo, line.ihi, line.jlo, line.jhi, words);
  }
  return text;
}

void Coefficients::restore(const std::string &text) {
  std::istringstream rows(text);
  const pdem_curve *curve = nullptr;
  for (std::string row; std::getline(rows, row);) {
    if (row.rfind("points ", 0) == 0) {
      curve = curve_from_text(lmp_, row.substr(row.find(' ')));
      continue;
    }
    Words words(lmp_, "gran/power restart record", utils::split_words(row));
    Line line = {words.type("type"), words.type("type"), words.type("type"), words.type("type"),
                 words.contact()};
    if (*line.spec.curve_file) line.spec.curve = curve;
    apply(line);
  }
}

} // namespace powerdem
