#include <stddef.h>

long long solution(int numbers[], size_t numbers_len) {
    long long total = 0;
    for (size_t at = 0; at < numbers_len; at++) total += numbers[at];
    return total;
}
