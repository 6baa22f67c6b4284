/* The step from which trees of points are built. */
#ifndef POWERDEM_SHAPES_MEDIAN_SPLIT_H
#define POWERDEM_SHAPES_MEDIAN_SPLIT_H

/* A rough place, which only decides how good a tree is, and the index of what lies there. */
typedef struct split_point {
  float at[3];
  int index;
} split_point;

/* Puts first the count / 2 points that are lowest along the axis of their widest extent. */
void pdem_median_split(split_point *points, int count);

#endif
