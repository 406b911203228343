// protocol.rs describes the protocol. Only stdio is used, since a solution's global named `read`,
// `write` or `time` takes the place of that function in the whole program.
#include "rj_wire.hpp"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

namespace rj_driver {
namespace {

FILE *requests;
FILE *replies;
char *line;
size_t line_capacity;
char *at;

int requests_read;

void say(const char *word) {
    put(word);
    reply();
}

long long reading(clockid_t clock) {
    timespec moment;
    clock_gettime(clock, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
}

char unescape() {
    const char *const letters = "bfnrt";
    const char letter = *at++;
    if (letter == 'u') {
        // Only control characters arrive in this form.
        const char digits[] = {at[2], at[3], 0};
        at += 4;
        return static_cast<char>(strtol(digits, nullptr, 16));
    }
    const char *const known = strchr(letters, letter);
    return known ? "\b\f\n\r\t"[known - letters] : letter;
}

}  // namespace

void greet() {
    if (replies) return;
    requests = fdopen(3, "r");
    replies = fdopen(4, "w");
    setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    say("ready 1");
}

bool receive() {
    greet();
    if (requests_read++ == 0) say("pause");
    if (getdelim(&line, &line_capacity, '\n', requests) <= 0) return false;
    at = strrchr(line, '\t') + 1;
    return true;
}

void tell_clock(const char *word) {
    if (requests_read == 1) say(word);
}

void mismatch(const char *wanted) {
    fprintf(stderr, "the case does not fit the parameters of the function: it takes %s at `%.40s`\n", wanted, at);
    exit(1);
}

void open_array() {
    if (*at != '[') mismatch("an array");
    ++at;
}

bool more() {
    if (*at == ']') {
        ++at;
        return false;
    }
    if (*at == ',') ++at;
    return true;
}

double take_real() {
    char *end;
    const double number = strtod(at, &end);
    if (end == at) mismatch("a number");
    at = end;
    return number;
}

Magnitude take_integer(bool &negative, Magnitude most_above, Magnitude most_below) {
    negative = *at == '-';
    const Magnitude most = negative ? most_below : most_above;
    Magnitude number = 0;
    char *end = at + negative;
    for (; *end >= '0' && *end <= '9'; ++end) {
        const unsigned digit = static_cast<unsigned>(*end - '0');
        if (digit > most || number > (most - digit) / 10) mismatch("a smaller integer than the one");
        number = number * 10 + digit;
    }
    if (end[0] == '.' && end[1] == '0') end += 2;
    if (end == at || (*end != ',' && *end != ']')) mismatch("an integer");
    at = end;
    return number;
}

bool take_null() {
    const bool is_null = *at == 'n';
    if (is_null) at += 4;
    return is_null;
}

bool take_bool() {
    if (*at != 't' && *at != 'f') mismatch("a bool");
    const bool truth = *at == 't';
    at += truth ? 4 : 5;
    return truth;
}

const char *take_text(unsigned long &length) {
    if (*at != '"') mismatch("a string");
    char *const text = ++at;
    length = 0;
    for (char next = *at++; next != '"'; next = *at++) text[length++] = next == '\\' ? unescape() : next;
    return text;
}

long long now() { return reading(CLOCK_MONOTONIC); }
long long cpu_used() { return reading(CLOCK_PROCESS_CPUTIME_ID); }

void put(const char *json) { fputs(json, replies); }
void put_integer(Magnitude number, bool negative) {
    char text[48];
    char *first = text + sizeof text;
    *--first = 0;
    do *--first = static_cast<char>('0' + number % 10);
    while (number /= 10);
    if (negative) *--first = '-';
    put(first);
}

// A float is written with the fewest digits that identify it, so that 0.1f reads as 0.1.
void put_real(double number, bool single) {
    char text[32];
    for (int digits = single ? 6 : 17; digits <= 17; ++digits) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtof(text, nullptr) == static_cast<float>(number)) break;
    }
    put(text);
    // A whole double stays a double, since a tolerance applies to it.
    if (!strpbrk(text, ".en")) put(".0");
}

void put_text(const char *text, unsigned long length) {
    fputc('"', replies);
    for (const char *end = text + length; text != end; ++text) {
        const unsigned char next = static_cast<unsigned char>(*text);
        if (next < ' ' || next == '"' || next == '\\') {
            fprintf(replies, "\\u%04x", next);
        } else {
            fputc(next, replies);
        }
    }
    fputc('"', replies);
}

void reply() {
    fflush(stdout);
    fputc('\n', replies);
    fflush(replies);
}

void finish() { exit(0); }

}  // namespace rj_driver

// Never reached. It is here for a solution that has no `main` of its own.
__attribute__((weak)) int main() { return 0; }
