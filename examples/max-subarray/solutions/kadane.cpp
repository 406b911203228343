#include <algorithm>
#include <iostream>
#include <limits>

int main() {
    int n;
    std::cin >> n;
    long long best = std::numeric_limits<long long>::min(), current = 0;
    for (long long number; n-- > 0 && std::cin >> number;) {
        current = std::max(number, current + number);
        best = std::max(best, current);
    }
    std::cout << best << "\n";
}
