#include <stdio.h>

int main(void) {
    long long sum = 0;
    for (long long number; scanf("%lld", &number) == 1;) sum += number;
    printf("%lld\n", sum);
}
