// The driver's input and output. They are compiled apart from the solution, whose globals may
// clash with anything that a standard header declares.
#pragma once

namespace rj_driver {

// Waits for a request. False when there are no more.
bool receive();
void open_array();
// True if another element follows; otherwise steps past the end of the array.
bool more();
long long take_integer();
double take_real();
bool take_bool();
const char *take_text(unsigned long &length);
[[noreturn]] void mismatch(const char *wanted);

long long now();
void put(const char *json);
void put_integer(long long number);
void put_unsigned(unsigned long long number);
void put_real(double number, bool single);
void put_text(const char *text, unsigned long length);
void reply();
[[noreturn]] void finish();

}  // namespace rj_driver
