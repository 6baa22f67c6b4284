/* A plane that moves so as to carry a given force, with no gain to tune. */
#ifndef POWERDEM_SERVO_H
#define POWERDEM_SERVO_H

#ifdef __cplusplus
extern "C" {
#endif

/* Sums over the plane's contacts. The force pushes the plane away from the grains. */
typedef struct pdem_servo_load {
  double force, stiffness, dashpot;
} pdem_servo_load;

/* What a servo notes in order to tell whether the opposite one is pushing the sample along. It
 * watches for spells of time that are long enough for a sample to stop coasting. */
typedef struct pdem_servo_watch {
  struct {
    double passed; /* the share of it */
    double time;
    double load, overload, opposite_error; /* integrals over time */
    double retreat, pursuit;               /* of this plane, and of the opposite one */
  } spell;
  struct {
    double distance, time;
    double resistance; /* integral over time of what the opposite plane carries beyond this one */
  } stretch;           /* of the way that a greater opposite force carries the sample */
  double lead;         /* by how much that force is the greater */
  double resistance;   /* the mean of the last stretch */
  double stretches;    /* in a row in which the resistance has not grown */
  double speed;        /* at which the last spell carried the sample this way */
  double carried;      /* how far, in spells without a break */
  double steady;       /* spells in a row at one speed */
  double holding;      /* 0, or 1 to 3 as the plane stands still and the sample settles */
  double overload;     /* its mean load then, beyond its target */
  double retried; /* 1 if it has stood still before, and the sample went on as soon as it could */
} pdem_servo_watch;

/* Start from all zeros. Motion towards the grains is positive. Every member is a double. */
typedef struct pdem_servo {
  double target;
  double drift;  /* the speed at which it has learnt that the grains give way */
  double travel; /* in the last step */
  pdem_servo_watch watch;
} pdem_servo;

/* The grains' total mass and mean diameter. */
typedef struct pdem_servo_sample {
  double mass, diameter;
} pdem_servo_sample;

/* A servo that faces this one across a gap. */
typedef struct pdem_servo_opposite {
  pdem_servo servo;
  pdem_servo_load load;
  double gap;
} pdem_servo_opposite;

typedef enum pdem_servo_finding {
  PDEM_SERVO_NOTHING,
  PDEM_SERVO_BEARS_WEIGHT, /* it stands still, and carries a body force beyond its target */
  PDEM_SERVO_OVERPOWERED   /* nothing but itself takes up the opposite servo's greater force */
} pdem_servo_finding;

/* The plane's highest speed. */
double pdem_servo_speed(double force, pdem_servo_sample sample);

/* Sets the servo's travel for a step h. opposite is NULL if there is none. */
pdem_servo_finding pdem_servo_step(pdem_servo *servo, pdem_servo_load load,
                                   const pdem_servo_opposite *opposite, pdem_servo_sample sample,
                                   double h);

#ifdef __cplusplus
}
#endif

#endif
