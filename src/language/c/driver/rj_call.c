// Turns JSON into C's arrays and back.
#include "rj_call.h"

#include <stdlib.h>
#include <string.h>

void *rj_zeroed(unsigned long size) { return calloc(1, size); }

__attribute__((constructor(101))) static void greet_early(void) { rj_greet(); }

static void take_one(const struct rj_kind *kind, void *place) {
    // Every supported processor keeps an integer's low bytes first.
    union {
        rj_magnitude integer;
        void *pointer;
        float single;
        double real;
        long double extended;
    } value = {0};
    if (kind->form == 'f') {
        const double real = rj_take_real();
        if (kind->size == sizeof(float)) value.single = (float)real;
        else if (kind->size == sizeof(double)) value.real = real;
        else value.extended = real;
    } else if (kind->form == 's') {
        unsigned long length;
        const char *const text = rj_take_text(&length);
        value.pointer = memcpy(malloc(length + 1), text, length + 1);
    } else if (kind->form == 'n') {
        value.pointer = rj_take_node(&kind->nodes);
    } else if (kind->form == 'b' || kind->form == 'c') {
        value.integer = kind->form == 'b' ? rj_take_bool() : (unsigned char)rj_take_letter();
    } else {
        const rj_bool is_signed = kind->form == 'i';
        const rj_magnitude most = ~(rj_magnitude)0 >> (8 * (sizeof most - kind->size) + is_signed);
        rj_bool negative;
        const rj_magnitude number = rj_take_integer(&negative, most, is_signed ? most + 1 : 0);
        value.integer = negative ? 0 - number : number;
    }
    memcpy(place, &value, kind->size);
}

static void take_at(const struct rj_kind *kind, int depth, struct rj_value *value) {
    if (depth == 0) {
        take_one(kind, value->place);
        return;
    }
    const size_t size = depth == 1 ? kind->size : sizeof(void *);
    char *items = NULL;
    size_t count = 0;
    for (rj_open_array(); rj_more(); ++count) {
        if ((count & (count - 1)) == 0) {
            items = realloc(items, (2 * count + 1) * size);
            if (depth > 1) value->sizes = realloc(value->sizes, (2 * count + 1) * sizeof(int));
        }
        struct rj_value item = {.place = items + count * size};
        take_at(kind, depth - 1, &item);
        if (depth > 1) value->sizes[count] = item.rows;
    }
    // No room is left over, so that a sanitizer sees a read past the end.
    *(void **)value->place = count ? realloc(items, count * size) : malloc(1);
    value->rows = (int)count;
    value->columns = value->sizes ? value->sizes[0] : 0;
}

struct rj_value rj_take(struct rj_kind kind, int depth) {
    if (!rj_more()) rj_mismatch("another argument");
    struct rj_value value = {.place = malloc(kind.size + sizeof(void *))};
    take_at(&kind, depth, &value);
    return value;
}

struct rj_value rj_begin(int unmeasured) {
    struct rj_value result = {0};
    if (unmeasured) {
        const struct rj_value lengths = rj_take(RJ_SCALAR(int), 1);
        result.sizes = *(int **)lengths.place;
        result.rows = unmeasured == 1 ? result.sizes[0] : lengths.rows;
    }
    if (rj_more()) rj_mismatch("no more arguments");
    rj_begin_call();
    return result;
}

void rj_end(int gives_back) {
    rj_end_call();
    if (gives_back) rj_put("[");
}

static void give_one(const struct rj_kind *kind, void *place) {
    if (kind->form == 'f') {
        const rj_bool is_single = kind->size == sizeof(float), is_double = kind->size == sizeof(double);
        rj_put_real(is_single ? *(float *)place : is_double ? *(double *)place : (double)*(long double *)place, is_single);
    } else if (kind->form == 's') {
        const char *const text = *(char **)place;
        if (text) rj_put_text(text, strlen(text));
        else rj_put("null");
    } else if (kind->form == 'n') {
        rj_put_node(&kind->nodes, *(void **)place);
    } else if (kind->form == 'b') {
        rj_put(*(char *)place ? "true" : "false");
    } else if (kind->form == 'c') {
        rj_put_text(place, 1);
    } else {
        const rj_bool negative = kind->form == 'i' && ((signed char *)place)[kind->size - 1] < 0;
        rj_magnitude number = negative ? ~(rj_magnitude)0 : 0;
        memcpy(&number, place, kind->size);
        rj_put_integer(negative ? 0 - number : number, negative);
    }
}

void rj_give(struct rj_kind kind, int depth, struct rj_value value) {
    if (depth == 0) {
        give_one(&kind, value.place);
        return;
    }
    char *const items = *(char **)value.place;
    rj_put("[");
    for (int at = 0; items && at < value.rows; ++at) {
        const struct rj_value item = {
            .place = items + (size_t)at * (depth == 1 ? kind.size : sizeof(void *)),
            .rows = depth > 1 && value.sizes ? value.sizes[at] : 0,
        };
        if (at) rj_put(",");
        rj_give(kind, depth - 1, item);
    }
    rj_put("]");
}
