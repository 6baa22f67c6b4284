// The core's survey of the timestep, and the demands of the deck's other forces.
#pragma once

#include "bridge/engine.h"
#include "timestep/survey.h"

namespace powerdem {

// Every rank calls its functions.
struct DeckSurvey : Owned<pdem_survey, pdem_survey_free> {
  // These are as pdem_survey_state, with the bonds added, and pdem_survey_future.
  pdem_demands of_state(LAMMPS *lmp, Engine &engine, double horizon);
  pdem_demands of_future(Engine &engine);

  // The least for the grains of the last survey, or INFINITY.
  double rayleigh_time(Engine &engine) const;
};

} // namespace powerdem
