// Included after a C solution, for the code that calls it.
#pragma once

#include "rj_wire.h"

// What an array holds: `form` is i, u, f, b or c for a scalar, s for a string, and n for a node.
struct rj_kind {
    char form;
    unsigned long size;
    struct rj_nodes nodes;
};

// `place` points to the value, which for an array is a pointer. `sizes` has the length of each row.
struct rj_value {
    void *place;
    int rows, columns, *sizes;
};

#define RJ_FORM(T) \
    _Generic((T)0, char: 'c', _Bool: 'b', float: 'f', double: 'f', long double: 'f', default: (T)-1 < (T)1 ? 'i' : 'u')
#define RJ_SCALAR(T) ((struct rj_kind){.form = RJ_FORM(T), .size = sizeof(T)})
#define RJ_TEXT ((struct rj_kind){.form = 's', .size = sizeof(char *)})
#define RJ_NODES(T, count, first, second) \
    ((struct rj_kind){'n', sizeof(T *), {rj_zeroed, sizeof(T), __builtin_offsetof(T, val), count, \
                                         {__builtin_offsetof(T, first), __builtin_offsetof(T, second)}}})

void *rj_zeroed(unsigned long size);
struct rj_value rj_take(struct rj_kind kind, int depth);
// Gives room for the result. If that has `unmeasured` levels of array, their lengths are the last argument.
struct rj_value rj_begin(int unmeasured);
void rj_end(int gives_back);
void rj_give(struct rj_kind kind, int depth, struct rj_value value);
