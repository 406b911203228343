// Built as C or as C++. protocol.rs describes the protocol. Only stdio is used, since a solution's
// global named `read`, `write` or `time` takes the place of that function in the whole program.
#include "rj_wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static FILE *requests;
static FILE *replies;
static char *line;
static size_t line_capacity;
static char *at;
static int requests_read;

static void say(const char *word) {
    rj_put(word);
    rj_reply();
}

void rj_greet(void) {
    if (replies) return;
    requests = fdopen(3, "r");
    replies = fdopen(4, "w");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    say("ready 1");
}

rj_bool rj_receive(void) {
    rj_greet();
    if (requests_read++ == 0) say("pause");
    if (getdelim(&line, &line_capacity, '\n', requests) <= 0) return 0;
    at = strrchr(line, '\t') + 1;
    return 1;
}

void rj_tell_clock(const char *word) {
    if (requests_read == 1) say(word);
}

void rj_mismatch(const char *wanted) {
    fprintf(stderr, "the case does not fit the parameters of the function: it takes %s at `%.40s`\n", wanted, at);
    exit(1);
}

void rj_open_array(void) {
    if (*at != '[') rj_mismatch("an array");
    ++at;
}

rj_bool rj_more(void) {
    if (*at == ']') {
        ++at;
        return 0;
    }
    if (*at == ',') ++at;
    return 1;
}

double rj_take_real(void) {
    char *end;
    const double number = strtod(at, &end);
    if (end == at) rj_mismatch("a number");
    at = end;
    return number;
}

rj_magnitude rj_take_integer(rj_bool *negative, rj_magnitude most_above, rj_magnitude most_below) {
    *negative = *at == '-';
    const rj_magnitude most = *negative ? most_below : most_above;
    rj_magnitude number = 0;
    char *end = at + *negative;
    for (; *end >= '0' && *end <= '9'; ++end) {
        const unsigned digit = (unsigned)(*end - '0');
        if (digit > most || number > (most - digit) / 10) rj_mismatch("a smaller integer than the one");
        number = number * 10 + digit;
    }
    if (end[0] == '.' && end[1] == '0') end += 2;
    if (end == at || (*end != ',' && *end != ']')) rj_mismatch("an integer");
    at = end;
    return number;
}

rj_bool rj_take_null(void) {
    const rj_bool is_null = *at == 'n';
    if (is_null) at += 4;
    return is_null;
}

rj_bool rj_take_bool(void) {
    if (*at != 't' && *at != 'f') rj_mismatch("a bool");
    const rj_bool truth = *at == 't';
    at += truth ? 4 : 5;
    return truth;
}

static char unescape(void) {
    const char *const letters = "bfnrt";
    const char letter = *at++;
    if (letter == 'u') {
        // Only control characters arrive in this form.
        const char digits[] = {at[2], at[3], 0};
        at += 4;
        return (char)strtol(digits, NULL, 16);
    }
    const char *const known = strchr(letters, letter);
    return known ? "\b\f\n\r\t"[known - letters] : letter;
}

const char *rj_take_text(unsigned long *length) {
    if (*at != '"') rj_mismatch("a string");
    char *const text = ++at;
    *length = 0;
    for (char next = *at++; next != '"'; next = *at++) text[(*length)++] = next == '\\' ? unescape() : next;
    text[*length] = 0;
    return text;
}

char rj_take_letter(void) {
    unsigned long length;
    const char *const text = rj_take_text(&length);
    if (length != 1) rj_mismatch("one ASCII character");
    return *text;
}

void rj_put(const char *json) { fputs(json, replies); }

void rj_put_integer(rj_magnitude number, rj_bool negative) {
    char text[48];
    char *first = text + sizeof text;
    *--first = 0;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    if (negative) *--first = '-';
    rj_put(first);
}

// A float is written with the fewest digits that identify it, so that 0.1f reads as 0.1.
void rj_put_real(double number, rj_bool single) {
    char text[32];
    for (int digits = single ? 6 : 17; digits <= 17; ++digits) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, NULL) == (float)number) break;
    }
    rj_put(text);
    // A whole double stays a double, since a tolerance applies to it.
    if (!strpbrk(text, ".en")) rj_put(".0");
}

void rj_put_text(const char *text, unsigned long length) {
    fputc('"', replies);
    for (const char *end = text + length; text != end; ++text) {
        const unsigned char next = (unsigned char)*text;
        if (next < ' ' || next == '"' || next == '\\') {
            fprintf(replies, "\\u%04x", next);
        } else {
            fputc(next, replies);
        }
    }
    fputc('"', replies);
}

void rj_reply(void) {
    fflush(stdout);
    fputc('\n', replies);
    fflush(replies);
}

void rj_finish(void) { exit(0); }

struct queue {
    void **items;
    size_t count;
};

// It grows whenever its count is a power of two.
static void push(struct queue *queue, void *node) {
    if ((queue->count & (queue->count - 1)) == 0) {
        queue->items = (void **)realloc(queue->items, (2 * queue->count + 1) * sizeof node);
    }
    queue->items[queue->count++] = node;
}

static int *value_of(const struct rj_nodes *nodes, void *node) { return (int *)(void *)((char *)node + nodes->value); }

static void **link_of(const struct rj_nodes *nodes, void *node, size_t link) {
    return (void **)(void *)((char *)node + nodes->link[link]);
}

void *rj_take_node(const struct rj_nodes *nodes) {
    static struct queue last;
    if (rj_take_null()) return NULL;
    if (*at != '[') {
        const int value = (int)rj_take_real();
        for (size_t index = 0; index < last.count; ++index) {
            if (*value_of(nodes, last.items[index]) == value) return last.items[index];
        }
        return NULL;
    }
    rj_open_array();
    last.count = 0;
    for (size_t slot = 0; rj_more(); ++slot) {
        if (rj_take_null()) continue;
        void *const node = nodes->make(nodes->size);
        *value_of(nodes, node) = (int)rj_take_real();
        if (slot > last.count * nodes->links) rj_mismatch("a tree in which each node has a parent");
        if (slot > 0) *link_of(nodes, last.items[(slot - 1) / nodes->links], (slot - 1) % nodes->links) = node;
        push(&last, node);
    }
    return last.count ? last.items[0] : NULL;
}

static int by_address(const void *first, const void *second) { return memcmp(first, second, sizeof(void *)); }

static size_t distinct(struct queue queue) {
    void **const sorted = (void **)memcpy(malloc(queue.count * sizeof(void *)), queue.items, queue.count * sizeof(void *));
    qsort(sorted, queue.count, sizeof(void *), by_address);
    size_t count = 1;
    for (size_t index = 1; index < queue.count; ++index) count += sorted[index] != sorted[index - 1];
    free(sorted);
    return count;
}

void rj_put_node(const struct rj_nodes *nodes, void *node) {
    struct queue all = {NULL, 0};
    push(&all, node);
    size_t depth = 0, level_end = 0, end = 0, next_check = 64;
    for (size_t index = 0; index < all.count; ++index) {
        if (index == level_end) ++depth, level_end = all.count;
        if (index == next_check) {
            // Trees may share their branches, but no path is longer than the count of nodes.
            if (depth > distinct(all) + 1) {
                rj_put("\"rj cycle\"");
                return;
            }
            next_check *= 2;
        }
        if (!all.items[index]) continue;
        end = index + 1;
        for (size_t link = 0; link < nodes->links; ++link) push(&all, *link_of(nodes, all.items[index], link));
    }
    rj_put("[");
    for (size_t index = 0; index < end; ++index) {
        if (index) rj_put(",");
        if (all.items[index]) fprintf(replies, "%d", *value_of(nodes, all.items[index]));
        else rj_put("null");
    }
    rj_put("]");
    free(all.items);
}

static long long reading(clockid_t clock) {
    struct timespec moment;
    clock_gettime(clock, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
}

static long long cpu_before, start;

void rj_start_timer(void) {
    cpu_before = reading(CLOCK_PROCESS_CPUTIME_ID);
    reading(CLOCK_MONOTONIC);
    start = reading(CLOCK_MONOTONIC);
}

long long rj_stop_timer(void) {
    const long long passed = reading(CLOCK_MONOTONIC) - start, cpu = reading(CLOCK_PROCESS_CPUTIME_ID) - cpu_before;
    return passed < cpu ? passed : cpu;
}

static long long took;
static int calls_made;
static const char *separator;

void rj_begin_call(void) {
    if (calls_made == 0) rj_tell_clock("resume");
    rj_start_timer();
}

void rj_end_call(void) {
    took += rj_stop_timer();
    // No word to the clock can come once the reply has begun.
    if (calls_made++ == 0 && at[0] == ']' && at[1] == '\n') rj_tell_clock("pause");
    rj_put(separator);
    separator = ",";
}

static void call_methods(const struct rj_method *methods) {
    separator = calls_made ? ",[" : "[[";
    while (rj_more()) {
        unsigned long length;
        const char *const name = rj_take_text(&length);
        const struct rj_method *method = methods;
        while (method->name && strcmp(method->name, name) != 0) ++method;
        if (!method->name) {
            fprintf(stderr, "the class has no method `%s`\n", name);
            exit(1);
        }
        rj_more();
        rj_open_array();
        method->step();
    }
    rj_put("]");
}

void rj_serve(const struct rj_method *methods) {
    while (rj_receive()) {
        took = calls_made = 0;
        separator = "[";
        for (rj_open_array(); rj_more();) {
            rj_open_array();
            if (*methods->name) call_methods(methods);
            else methods->step();
        }
        fprintf(replies, "] %lld", took);
        rj_reply();
    }
    rj_finish();
}

// Never reached. It is here for a solution that has no `main` of its own.
__attribute__((weak)) int main(void) { return 0; }
