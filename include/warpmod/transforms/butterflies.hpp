// Butterflies: the steps of a number-theoretic transform, in the arithmetic that suits each
// modulus.
//
//     lazy_butterflies<Bits>      m < 2^30, 2^31, 2^60 or 2^62
//     fp64_butterflies            m < 2^50    for cards with fast FP64
//     goldilocks_butterflies      m = 2^64 - 2^32 + 1
//     montgomery_butterflies<T>   any odd m
//
// Each has a `word` for memory, a `value` for work in progress, a `twiddle` for the prepared factor
// w, and these members:
//
//     prepare(w)           any integer to a twiddle
//     from(x)  to(a)       any integer to a value, and a value to a word in [0, m)
//     assume_reduced(x)    as `from`, for a word in [0, m)
//     forward(x, y, w)     x, y = x + w y, x - w y       (Cooley and Tukey)
//     inverse(x, y, w)     x, y = x + y, (x - y) w       (Gentleman and Sande)
//     times(a, w)          a value times a twiddle
//     mul(a, b)            a value times one that is fresh from `from` or `assume_reduced`
//
// A value may be lazy: off from its residue by a few times m. Any chain of `forward` is safe, and
// so is any chain of `inverse`; to go from the first to the second, pass each value through `times`
// or `mul`. A last argument of `false` leaves out a butterfly's reduction, where `bounds` shows
// that there is room.
#pragma once

#include <warpmod/transforms/fp64_butterflies.hpp>
#include <warpmod/transforms/lazy_butterflies.hpp>
#include <warpmod/transforms/reduced_butterflies.hpp>
