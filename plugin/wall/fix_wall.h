// fix wall/gran/power
#pragma once

#include <deque>
#include <optional>

#include "contact/observer.h"
#include "history/fix_with_partners.h"
#include "wall/clearances.h"
#include "wall/seams.h"

namespace powerdem {

class ContactLayer;

class FixWall : public FixWithPartners {
public:
  FixWall(LAMMPS *lmp, int narg, char **arg);
  ~FixWall() override;

  int setmask() override;
  void init() override;
  void setup(int vflag) override;
  void min_setup(int vflag) override { post_force(vflag); }
  void post_force(int vflag) override;
  void min_post_force(int vflag) override { post_force(vflag); }
  void post_run() override;
  double compute_scalar() override;
  double compute_vector(int n) override;
  void write_restart(FILE *file) override;
  void restart(char *buffer) override;

  // The law against a type; none if the type has no description that fits this wall.
  std::optional<pdem_law> law(const ContactLayer &layer, int type, pdem_error *why = nullptr) const;

  // Shows an observer the input of every contact that exists or is near, and changes no force.
  void preview(Observer &observer);

  // The highest speed of the surface, wherever this rank's particles could touch it.
  double speed() const;

  const Surface &surface() const { return *surface_; }

private:
  // A record holds these three of the last step, and then the history of the laws.
  enum { DISTANCE, NORMAL_SPEED, NORMAL };
  enum { ENERGY = 12, TOTALS };
  using Totals = std::array<double, TOTALS>;

  // Where a particle's touches are in settled_, if it is near several walls.
  struct Range {
    int first = -1, end = -1;
  };

  std::string why_no_law(int type) const;
  void lay_out_history();
  void warn_if_all_outside() const;
  void replay_motion();
  void weigh_grains();
  void feel(const Contacts &contacts);
  void place(double h);
  double margin(int i) const;
  bool candidates_hold() const;
  bool is_near(int i);
  void list_candidates();
  bool is_asleep(int i, double window) const;
  double speed_bound(int i) const;
  double lookout(int i, double window) const;
  void find_on_solid(int i, double window);
  void find_on_mesh(int i, double window);
  void find(int i, double window);
  void find_alone(int i, double window);
  void meet(std::vector<FixWall *> walls);
  NearWall near_wall(int i);
  void list_shared();
  void inherit(int i, Touch &touch);
  void settle(int i, const NearWalls &near);
  void prepare_walls(const pdem_step &step);
  void share_load(const Touch &touch, double normal_force, Vector &push, Vector &moment);
  static void add_load(Totals &totals, int side, const Vector &point, const Vector &push,
                       const Vector &moment);
  template <class Action> void sweep(const pdem_step &step, bool keeps_records, Action on_tile);
  bool add_contact(int i, Touch &touch, const pdem_step &step);
  void check_new_contact(int i, const Touch &touch, const Vector &velocity, double h);
  void apply(const Contacts &contacts, pdem_step &step);
  double *remember(int i, const Touch &touch);
  const Totals &totals();

  std::unique_ptr<Surface> surface_;
  pdem_spec spec_{};
  ContactLayer *layer_ = nullptr;
  std::vector<std::optional<pdem_law>> laws_; // by type
  std::vector<pdem_layout> fields_;           // by type: those of its law, in the store's records
  std::vector<std::string> logged_;
  bool sides_checked_ = false;
  bool lends_energy_ = false; // to pe, for one minimization
  bigint particles_ = 0;      // at the last step

  std::vector<int> candidates_; // by type
  double travel_ = 0;           // of the surface since they were listed
  double speed_ = 0;            // of its fastest point in the box
  double normal_speed_ = 0;     // the highest speed at which its shape changed in this step
  Clearances clearances_;
  bool keeps_clearances_ = false;
  PartnerStore next_store_;
  std::unique_ptr<pdem_contact_tile> tile_;
  std::vector<Touch> found_, touches_;

  std::vector<FixWall *> walls_;            // all, in the order in which they act
  int index_ = 0;                           // among them
  bool relisted_ = true;                    // the candidates have changed since shared_ was made
  std::vector<std::pair<int, int>> shared_; // in the first wall: a particle, and a wall near it
  std::vector<Range> settled_at_;           // by owned particle
  std::vector<Touch> settled_;
  std::deque<std::vector<double>> inherited_; // the records that other walls have handed over
  NearWalls near_;
  Seams seams_;

  Totals own_totals_{}, totals_{};
  Totals received_{}; // its shares of the contacts of other walls
  bool reduced_ = false;
  std::array<int, ENERGY + 2> extensive_{};
  std::unique_ptr<pdem_contact_forecast> forecast_; // for a servo
};

} // namespace powerdem
