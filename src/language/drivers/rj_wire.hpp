// The driver's input and output. They are compiled apart from the solution, whose globals may
// clash with anything that a standard header declares.
#pragma once

namespace rj_driver {

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Magnitude;
#else
typedef unsigned long long Magnitude;
#endif

// Opens the streams and says that the runtime has started, unless that is done.
void greet();
void tell_clock(const char *word);

// Waits for a request. False when there are no more.
bool receive();
void open_array();
// True if another element follows; otherwise steps past the end of the array.
bool more();
Magnitude take_integer(bool &negative, Magnitude most_above, Magnitude most_below);
bool take_null();
double take_real();
bool take_bool();
const char *take_text(unsigned long &length);
[[noreturn]] void mismatch(const char *wanted);

long long now();
long long cpu_used();
void put(const char *json);
void put_integer(Magnitude number, bool negative);
void put_real(double number, bool single);
void put_text(const char *text, unsigned long length);
void reply();
[[noreturn]] void finish();

}  // namespace rj_driver
