// The input and output of the C and C++ drivers. They are compiled apart from the solution, whose
// globals may clash with anything that a standard header declares.
#pragma once

#ifdef __cplusplus
typedef bool rj_bool;
#else
typedef _Bool rj_bool;
#endif
#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 rj_magnitude;
#else
typedef unsigned long long rj_magnitude;
#endif

// A list's or a tree's node, by the offsets of its members.
struct rj_nodes {
    void *(*make)(unsigned long size);
    unsigned long size, value, links, link[2];
};

// Reads one call's arguments, makes it between `rj_begin_call` and `rj_end_call`, and writes its result.
struct rj_method {
    const char *name;
    void (*step)(void);
};

// Opens the streams and says that the runtime has started, unless that is done.
void rj_greet(void);
void rj_tell_clock(const char *word);

// Waits for a request. False when there are no more.
rj_bool rj_receive(void);
void rj_open_array(void);
// True if another element follows; otherwise steps past the end of the array.
rj_bool rj_more(void);
rj_magnitude rj_take_integer(rj_bool *negative, rj_magnitude most_above, rj_magnitude most_below);
rj_bool rj_take_null(void);
double rj_take_real(void);
rj_bool rj_take_bool(void);
const char *rj_take_text(unsigned long *length);
char rj_take_letter(void);
void *rj_take_node(const struct rj_nodes *nodes);
__attribute__((noreturn)) void rj_mismatch(const char *wanted);

// The nanoseconds on a core between these two.
void rj_start_timer(void);
long long rj_stop_timer(void);

void rj_put(const char *json);
void rj_put_integer(rj_magnitude number, rj_bool negative);
void rj_put_real(double number, rj_bool single);
void rj_put_text(const char *text, unsigned long length);
void rj_put_node(const struct rj_nodes *nodes, void *node);
void rj_reply(void);
__attribute__((noreturn)) void rj_finish(void);

// Answers requests one call at a time. A function is a list of one method with an empty name.
__attribute__((noreturn)) void rj_serve(const struct rj_method *methods);
void rj_begin_call(void);
void rj_end_call(void);
