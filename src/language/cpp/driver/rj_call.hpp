// Included after a solution, to call it. It includes no standard header, and so knows strings
// and containers by their members.
#pragma once

#include "rj_wire.h"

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
        constexpr rj_magnitude most = ~rj_magnitude(0) >> (8 * (sizeof(rj_magnitude) - sizeof(T)) + is_signed);
        bool negative;
        const rj_magnitude number = rj_take_integer(&negative, most, is_signed ? most + 1 : 0);
        return static_cast<T>(negative ? 0 - number : number);
    }
    static void give(T number) {
        const bool negative = number < T(1) && number != T(0);
        rj_put_integer(negative ? 0 - static_cast<rj_magnitude>(number) : static_cast<rj_magnitude>(number), negative);
    }
};

template <class T> struct Real {
    static T take() { return static_cast<T>(rj_take_real()); }
    static void give(T number) { rj_put_real(static_cast<double>(number), sizeof(T) < sizeof(double)); }
};

template <class T> struct Truth {
    static T take() { return rj_take_bool(); }
    static void give(T truth) { rj_put(truth ? "true" : "false"); }
};

template <class T> struct Letter {
    static T take() { return rj_take_letter(); }
    static void give(T letter) { rj_put_text(&letter, 1); }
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
        const char *const text = rj_take_text(&length);
        return T(text, length);
    }
};

template <class T> struct Out<T, Valid<typename Shape<T>::Text, decltype(T("", 0))>> {
    static void give(const T &text) { rj_put_text(text.data(), text.size()); }
};

template <class T>
struct In<T, Valid<typename Shape<T>::List, decltype(sample<T>().push_back(sample<typename T::value_type>()))>>
    : In<typename T::value_type> {
    static T take() {
        T items;
        for (rj_open_array(); rj_more();) items.push_back(In<typename T::value_type>::take());
        return items;
    }
};

template <class T>
struct Out<T, Valid<typename Shape<T>::List, decltype(sample<T>().empty()), typename T::const_iterator>>
    : Out<typename T::value_type> {
    static void give(const T &items) {
        const char *separator = "";
        rj_put("[");
        for (const auto &item : items) {
            rj_put(separator);
            Out<typename T::value_type>::give(item);
            separator = ",";
        }
        rj_put("]");
    }
};

template <class T> struct In<T, Valid<decltype(sample<T>().has_value())>> : In<typename T::value_type> {
    static T take() { return rj_take_null() ? T() : T(In<typename T::value_type>::take()); }
};

template <class T> struct Out<T, Valid<decltype(sample<T>().has_value())>> : Out<typename T::value_type> {
    static void give(const T &value) { value.has_value() ? Out<typename T::value_type>::give(*value) : rj_put("null"); }
};

template <class T> auto make_node(int) -> decltype(new T(0)) { return new T(0); }
template <class T> T *make_node(long) { return new T(); }

template <class T, int T::*value, T *T::*...link> struct Nodes {
    static rj_nodes measure() {
        T *const node = make_node<T>(0);
        const auto offset = [node](void *member) { return static_cast<unsigned long>(static_cast<char *>(member) - reinterpret_cast<char *>(node)); };
        const auto make = [](unsigned long) -> void * {
            T *const made = make_node<T>(0);
            ((made->*link = nullptr), ...);
            return made;
        };
        return {make, sizeof(T), offset(&(node->*value)), sizeof...(link), {offset(&(node->*link))...}};
    }
    static const rj_nodes *layout() {
        static const rj_nodes known = measure();
        return &known;
    }
    static T *take() { return static_cast<T *>(rj_take_node(layout())); }
    static void give(T *node) { rj_put_node(layout(), node); }
};

template <class T, class = void> struct Links {};
template <class T> struct Links<T, Valid<Nodes<T, &T::val, &T::left, &T::right>>> { using Way = Nodes<T, &T::val, &T::left, &T::right>; };
template <class T, class = void> struct Chain : Links<T> {};
template <class T> struct Chain<T, Valid<Nodes<T, &T::val, &T::next>>> { using Way = Nodes<T, &T::val, &T::next>; };
template <class T> struct In<T *, Valid<typename Chain<T>::Way>> : Chain<T>::Way {};
template <class T> struct Out<T *, Valid<typename Chain<T>::Way>> : Chain<T>::Way {};

#ifdef RJ_LINKS
#include "rj_linked.hpp"
#endif

template <class Result> struct Returned {
    static_assert(sizeof(Out<typename Plain<Result>::Type>) > 0);
    typename Plain<Result>::Type result;
    template <class Given, class Function> void call(Given &given, Function function) { result = given.apply(function); }
    void give() { Out<decltype(result)>::give(result); }
};

template <> struct Returned<void> {
    template <class Given, class Function> void call(Given &given, Function function) { given.apply(function); }
    void give() { rj_put("null"); }
};

template <class... Parameters> struct Arguments {
    void take() {
        if (rj_more()) rj_mismatch("no more arguments");
    }
    template <class Function, class... Ready> decltype(auto) apply(Function function, Ready &&...ready) {
        return function(static_cast<Ready &&>(ready)...);
    }
};

template <class First, class... Others> struct Arguments<First, Others...> {
    typename Plain<First>::Type first;
    Arguments<Others...> others;
    void take() {
        if (!rj_more()) rj_mismatch("another argument");
        first = In<decltype(first)>::take();
        others.take();
    }
    // An argument taken by value is moved, so that no copy is timed.
    template <class Function, class... Ready> decltype(auto) apply(Function function, Ready &&...ready) {
        return others.apply(function, static_cast<Ready &&>(ready)..., static_cast<First &&>(first));
    }
};

template <class Result, class... Parameters> int serve(Result (*function)(Parameters...)) {
    static_assert((sizeof(Returned<Result>) + ... + sizeof(In<typename Plain<Parameters>::Type>)) > 0);
    struct Call {
        Arguments<Parameters...> arguments;
        Returned<Result> returned;
        Call *next;
    };
    // Keeps the compiler from moving the work out from between the readings of the clock.
    Result (*volatile opaque)(Parameters...) = function;
    while (rj_receive()) {
        Call *calls = nullptr;
        rj_open_array();
        for (Call **last = &calls; rj_more(); last = &(*last)->next) {
            *last = new Call();
            rj_open_array();
            (*last)->arguments.take();
        }
        rj_tell_clock("resume");
        rj_start_timer();
        for (Call *call = calls; call; call = call->next) call->returned.call(call->arguments, opaque);
        const long long took = rj_stop_timer();
        rj_tell_clock("pause");
        Out<long long>::give(took);
        rj_put(" [");
        while (Call *const call = calls) {
            if constexpr (RJ_GIVES_BACK) rj_put("[");
            call->returned.give();
            if constexpr (RJ_GIVES_BACK) {
                rj_put(",");
                Out<decltype(call->arguments.first)>::give(call->arguments.first);
                rj_put("]");
            }
            calls = call->next;
            rj_put(calls ? "," : "");
            delete call;
        }
        rj_put("]");
        rj_reply();
    }
    rj_finish();
}

template <class Result, class... Parameters> void call_once(Result (*function)(Parameters...)) {
    Arguments<Parameters...> arguments;
    Returned<Result> returned;
    arguments.take();
    rj_begin_call();
    returned.call(arguments, function);
    rj_end_call();
    returned.give();
}

template <auto function> void step() { call_once(function); }

template <unsigned long count> int serve_class(const rj_method (&methods)[count]) { rj_serve(methods); }

// Among overloads, takes the one with as many parameters as the problem has. Failing that, a lambda.
template <class Result, RJ_TYPES> auto choose(Result (*function)(RJ_PARAMETERS), int) { return function; }
template <class Function> auto choose(Function function, long) { return +function; }

// Runs before the solution's own globals are built, since that is part of loading it. Mach-O keeps
// that order only within one file, so this cannot stand beside `rj_greet`.
__attribute__((constructor(101))) static void greet_early() { rj_greet(); }

// The last global of the file is built after all of the solution's, and before any `main`.
[[maybe_unused]] static const int served = RJ_START;

}  // namespace rj_driver
