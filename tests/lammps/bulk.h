// Pieces of the decks that feed and pack grains.
#pragma once

#include "clumps.h"
#include "meshes.h"

const std::string soft_contact = contact("modulus 1e8 poisson 0.3 restitution 0.5 friction 0.4");
const std::string pellets = "clump pellet \"" SOURCE_DIR "/docs/pellet.csv\" density 2500\n";

inline double glass_mass(double diameter) { return M_PI / 6 * std::pow(diameter, 3) * 2500; }
