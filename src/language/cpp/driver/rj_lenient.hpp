// With the library that Programmers uses, any standard header brings these too, and so accepted
// functions forget them. They come before the source only once it has failed to build without.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
