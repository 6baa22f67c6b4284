// create_chain
#pragma once

#include "builders/chain_request.h"
#include "builders/fix_chains.h"
#include "command.h"
#include "powerdem/law.h"

namespace powerdem {

class ContactLayer;

class CreateChain : public Command {
public:
  using Command::Command;
  void command(int narg, char **arg) override;

private:
  using Bead = ChainRequest::Bead;
  using Variables = std::vector<std::pair<std::string, double>>;

  Chain begin(const ChainRequest &request, const Words &words);
  template <class Action> void lay(const ChainRequest &request, Chain &chain, Action place);
  double overlap_under(double preload, const pdem_law &law, double a, double b) const;
  double density(const ChainRequest &request, int type) const;
  double wall_distance(const ChainRequest &request, const Bead &bead, double preload);
  void check_bead(const ChainRequest &request, tagint id, const Bead &bead, Vector centre) const;
  bool owns(Vector centre) const;
  void make_beads(const ChainRequest &request, Chain &chain, const Words &words);
  static void add_point(Variables &to, const std::string &name, const Chain &chain,
                        const Vector &point);

  ContactLayer *layer_ = nullptr;
};

} // namespace powerdem
