// Included after a solution, to call it. It includes no standard header, and so knows strings
// and containers by their members.
#pragma once

#include "rj_wire.hpp"

namespace rj_driver {

template <class T> struct Plain { using Type = T; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<T &> : Plain<T> {};
template <class T> struct Plain<T &&> : Plain<T> {};
template <class T> T &sample();
// Through a struct, since clang takes all uses of a plain alias for one type.
template <class...> struct Nothing { using Type = void; };
template <class... T> using Valid = typename Nothing<T...>::Type;

// Never defined, so that the compiler's first complaint names the type. hints.rs looks for it.
template <class T> struct rj_cannot_pass;

// `In` reads an argument, and `Out` writes a result.
template <class T, class = void> struct In : rj_cannot_pass<T> {};
template <class T, class = void> struct Out : rj_cannot_pass<T> {};

template <class T> struct Integer {
    static T take() {
        constexpr bool is_signed = T(-1) < T(0);
        constexpr Magnitude most = ~Magnitude(0) >> (8 * (sizeof(Magnitude) - sizeof(T)) + is_signed);
        bool negative;
        const Magnitude number = take_integer(negative, most, is_signed ? most + 1 : 0);
        return static_cast<T>(negative ? 0 - number : number);
    }
    static void give(T number) {
        const bool negative = number < T(1) && number != T(0);
        put_integer(negative ? 0 - static_cast<Magnitude>(number) : static_cast<Magnitude>(number), negative);
    }
};

template <class T> struct Real {
    static T take() { return static_cast<T>(take_real()); }
    static void give(T number) { put_real(static_cast<double>(number), sizeof(T) < sizeof(double)); }
};

template <class T> struct Truth {
    static T take() { return take_bool(); }
    static void give(T truth) { put(truth ? "true" : "false"); }
};

template <class T> struct Letter {
    static T take() {
        unsigned long length;
        const char *const text = take_text(length);
        if (length != 1) mismatch("one ASCII character");
        return *text;
    }
    static void give(T letter) { put_text(&letter, 1); }
};

#define RJ_SCALAR(Way, ...)                              \
    template <> struct In<__VA_ARGS__> : Way<__VA_ARGS__> {}; \
    template <> struct Out<__VA_ARGS__> : Way<__VA_ARGS__> {};
#define RJ_INTEGERS(kind) RJ_SCALAR(Integer, signed kind) RJ_SCALAR(Integer, unsigned kind)

RJ_INTEGERS(char) RJ_INTEGERS(short) RJ_INTEGERS(int) RJ_INTEGERS(long) RJ_INTEGERS(long long)
RJ_SCALAR(Real, float) RJ_SCALAR(Real, double) RJ_SCALAR(Real, long double)
RJ_SCALAR(Truth, bool) RJ_SCALAR(Letter, char)
#ifdef __SIZEOF_INT128__
RJ_SCALAR(Integer, __int128_t) RJ_SCALAR(Integer, __uint128_t)
#endif

// A string has a `push_back` and a `begin` too, so it is told from a list by its `traits_type`.
template <class T, class = void> struct Shape { using List = void; };
template <class T> struct Shape<T, Valid<typename T::traits_type>> { using Text = void; };

template <class T> struct In<T, Valid<typename Shape<T>::Text, decltype(T("", 0))>> {
    static T take() {
        unsigned long length;
        const char *const text = take_text(length);
        return T(text, length);
    }
};

template <class T> struct Out<T, Valid<typename Shape<T>::Text, decltype(T("", 0))>> {
    static void give(const T &text) { put_text(text.data(), text.size()); }
};

template <class T>
struct In<T, Valid<typename Shape<T>::List, decltype(sample<T>().push_back(sample<typename T::value_type>()))>>
    : In<typename T::value_type> {
    static T take() {
        T items;
        for (open_array(); more();) items.push_back(In<typename T::value_type>::take());
        return items;
    }
};

template <class T>
struct Out<T, Valid<typename Shape<T>::List, decltype(sample<T>().empty()), typename T::const_iterator>>
    : Out<typename T::value_type> {
    static void give(const T &items) {
        const char *separator = "";
        put("[");
        for (const auto &item : items) {
            put(separator);
            Out<typename T::value_type>::give(item);
            separator = ",";
        }
        put("]");
    }
};

template <class T> struct In<T, Valid<decltype(sample<T>().has_value())>> : In<typename T::value_type> {
    static T take() { return take_null() ? T() : T(In<typename T::value_type>::take()); }
};

template <class T> struct Out<T, Valid<decltype(sample<T>().has_value())>> : Out<typename T::value_type> {
    static void give(const T &value) { value.has_value() ? Out<typename T::value_type>::give(*value) : put("null"); }
};

template <class... Parameters> struct Arguments {
    void take() {
        if (more()) mismatch("no more arguments");
    }
    template <class Function, class... Ready> decltype(auto) apply(Function function, Ready &&...ready) {
        return function(static_cast<Ready &&>(ready)...);
    }
};

template <class First, class... Others> struct Arguments<First, Others...> {
    typename Plain<First>::Type first;
    Arguments<Others...> others;
    void take() {
        if (!more()) mismatch("another argument");
        first = In<decltype(first)>::take();
        others.take();
    }
    // An argument taken by value is moved, so that no copy is timed.
    template <class Function, class... Ready> decltype(auto) apply(Function function, Ready &&...ready) {
        return others.apply(function, static_cast<Ready &&>(ready)..., static_cast<First &&>(first));
    }
};

template <class Result, class... Parameters> int serve(Result (*function)(Parameters...)) {
    static_assert((sizeof(Out<typename Plain<Result>::Type>) + ... + sizeof(In<typename Plain<Parameters>::Type>)) > 0);
    struct Call {
        Arguments<Parameters...> arguments;
        typename Plain<Result>::Type result;
        Call *next;
    };
    // Keeps the compiler from moving the work out from between the readings of the clock.
    Result (*volatile opaque)(Parameters...) = function;
    while (receive()) {
        Call *calls = nullptr;
        open_array();
        for (Call **last = &calls; more(); last = &(*last)->next) {
            *last = new Call();
            open_array();
            (*last)->arguments.take();
        }
        tell_clock("resume");
        const long long cpu_before = cpu_used();
        now();
        const long long start = now();
        for (Call *call = calls; call; call = call->next) call->result = call->arguments.apply(opaque);
        const long long passed = now() - start, cpu = cpu_used() - cpu_before;
        const long long took = passed < cpu ? passed : cpu;
        tell_clock("pause");
        Out<long long>::give(took);
        put(" [");
        while (Call *const call = calls) {
            Out<decltype(call->result)>::give(call->result);
            calls = call->next;
            put(calls ? "," : "");
            delete call;
        }
        put("]");
        reply();
    }
    finish();
}

// Among overloads, takes the one with as many parameters as the problem has. Failing that, a lambda.
template <class Result, RJ_TYPES> auto choose(Result (*function)(RJ_PARAMETERS), int) { return function; }
template <class Function> auto choose(Function function, long) { return +function; }

// Runs before the solution's own globals are built, since that is part of loading it. Mach-O keeps
// that order only within one file, so this cannot stand beside `greet`.
__attribute__((constructor(101))) static void greet_early() { greet(); }

// The last global of the file is built after all of the solution's, and before any `main`.
[[maybe_unused]] static const int served = rj_driver::serve(rj_driver::choose(::RJ_FUNCTION, 0));

}  // namespace rj_driver
