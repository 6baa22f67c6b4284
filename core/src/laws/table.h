/* Every normal law, by the name of its file. The first serves when no other is named. */
#ifndef POWERDEM_LAWS_TABLE_H
#define POWERDEM_LAWS_TABLE_H

#define NORMAL_LAWS(ROW) ROW(power_law) ROW(curve) ROW(plastic) ROW(jkr) ROW(dmt) ROW(liquid)

#endif
