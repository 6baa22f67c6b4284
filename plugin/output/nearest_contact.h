// Finding a contact by its position.
#pragma once

#include "host/words.h"

namespace powerdem {

// The particle whose surface is nearest to the point, and of those that it touches, or nearly does,
// the one with the nearest contact. Ties go to the lower ID.
std::array<tagint, 2> nearest_contact(LAMMPS *lmp, const Vector &point, const Words &words);

} // namespace powerdem
