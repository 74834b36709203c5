#pragma once

#include <stdio.h>
#include <stdlib.h>

/* Which case is being checked, where there are many. */
static int current_case;

#define EXPECT(condition)                                                               \
  do {                                                                                  \
    if (!(condition)) {                                                                 \
      printf("%s:%d: case %d: not %s\n", __FILE__, __LINE__, current_case, #condition); \
      exit(1);                                                                          \
    }                                                                                   \
  } while (0)
