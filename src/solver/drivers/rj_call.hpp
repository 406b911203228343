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
template <class...> using Valid = void;

template <class T, class = void> struct Codec {
    static T take() {
        if constexpr (T(0.5) != T(0)) {
            return static_cast<T>(take_real());
        } else {
            const long long number = take_integer();
            if (static_cast<long long>(static_cast<T>(number)) != number) mismatch("a smaller integer than the one");
            return static_cast<T>(number);
        }
    }
    static void give(T number) {
        if constexpr (T(0.5) != T(0)) {
            put_real(static_cast<double>(number), sizeof(T) < sizeof(double));
        } else if constexpr (T(-1) > T(0)) {
            put_unsigned(static_cast<unsigned long long>(number));
        } else {
            put_integer(static_cast<long long>(number));
        }
    }
};

template <> struct Codec<bool> {
    static bool take() { return take_bool(); }
    static void give(bool truth) { put(truth ? "true" : "false"); }
};

template <> struct Codec<char> {
    static char take() {
        unsigned long length;
        const char *const text = take_text(length);
        if (length != 1) mismatch("one character");
        return *text;
    }
    static void give(char letter) { put_text(&letter, 1); }
};

template <class T, class = void> struct Sequence {
    using Item = Codec<typename T::value_type>;
    static T take() {
        T items;
        for (open_array(); more();) items.push_back(Item::take());
        return items;
    }
    static void give(const T &items) {
        const char *separator = "";
        put("[");
        for (const auto &item : items) {
            put(separator);
            Item::give(item);
            separator = ",";
        }
        put("]");
    }
};

template <class T> struct Sequence<T, Valid<decltype(sample<T>().c_str())>> {
    static T take() {
        unsigned long length;
        const char *const text = take_text(length);
        return T(text, length);
    }
    static void give(const T &text) { put_text(text.c_str(), text.size()); }
};

template <class T> struct Codec<T, Valid<typename T::value_type>> : Sequence<T> {};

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
        first = Codec<decltype(first)>::take();
        others.take();
    }
    // An argument taken by value is moved, so that no copy is timed.
    template <class Function, class... Ready> decltype(auto) apply(Function function, Ready &&...ready) {
        return others.apply(function, static_cast<Ready &&>(ready)..., static_cast<First &&>(first));
    }
};

template <class Result, class... Parameters> int serve(Result (*function)(Parameters...)) {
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
        now();
        const long long start = now();
        for (Call *call = calls; call; call = call->next) call->result = call->arguments.apply(opaque);
        put_integer(now() - start);
        put(" [");
        while (Call *const call = calls) {
            Codec<decltype(call->result)>::give(call->result);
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

// The last global of the file is built after all of the solution's, and before any `main`.
[[maybe_unused]] static const int served = rj_driver::serve(rj_driver::choose(::solution, 0));

}  // namespace rj_driver
