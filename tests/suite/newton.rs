//! Division with no set-up, against i128 arithmetic.

use proptest::collection::vec;
use warpmod::{Backend, Cpu, Error, Method, Register, newton_div, op};

use crate::common::{around_multiples, edgy, for_all, map, nonzero, widen, wrap};

/// Each dividend, the multiples of its divisor next to it, and the ends of the range.
pub fn check<T: Register>(on: &impl Backend, cases: &[(T, T)]) {
    let range = [T::min_value(), T::max_value()].map(widen);
    let near = |&(n, d): &(T, T)| {
        around_multiples([widen(n)], widen(d), range).into_iter().map(move |n| (wrap::<T>(n), d))
    };
    let (n, d): (Vec<T>, Vec<T>) = cases.iter().flat_map(near).unzip();
    let each = |f: fn(i128, i128) -> i128| {
        Vec::from_iter(n.iter().zip(&d).map(|(&n, &d)| wrap::<T>(f(widen(n), widen(d)))))
    };
    assert_eq!(map(on, op::NewtonDiv, [&n, &d]), each(|n, d| n / d));
    assert_eq!(map(on, op::NewtonRem, [&n, &d]), each(|n, d| n % d));
}

fn any_pairs<T: Register>(on: &impl Backend) {
    for_all(vec((edgy::<T>(), nonzero::<T>()), 0..40), |cases| check(on, &cases));
}

fn every_type(on: &impl Backend) {
    any_pairs::<u32>(on);
    any_pairs::<i32>(on);
    any_pairs::<u64>(on);
    any_pairs::<i64>(on);
}

fn the_first_zero_divisor_is_named(on: &impl Backend) {
    let (mut n, d) =
        (on.upload(&[45i64, -45, 9, 8]).unwrap(), on.upload(&[7i64, 0, -2, 0]).unwrap());
    let (mut q, mut r) = (on.zeros(4).unwrap(), on.zeros(4).unwrap());
    assert_eq!(on.map(op::NewtonDivRem, (&n, &d), (&mut q, &mut r)), Err(Error::ZeroDivisorAt(1)));
    assert_eq!(
        [on.download(&q).unwrap(), on.download(&r).unwrap()],
        [[6, -45, -4, 8], [3, -45, 1, 8]]
    );
    assert_eq!(on.map_in_place(op::NewtonDiv, (&mut n, &d)), Err(Error::ZeroDivisorAt(1)));
    assert_eq!(on.download(&n).unwrap(), [6, -45, -4, 8]);
}

on_every_backend!(every_type, the_first_zero_divisor_is_named);

#[test]
#[cfg_attr(not(has_models), ignore = "needs a debug build")]
fn models_of_any_reciprocal_within_its_bound() {
    for method in [Method::Integer, Method::Fp64] {
        for error in [-127, -40, 90, 127] {
            every_type(&Cpu::new().modelling(method).with_reciprocal_error(error));
        }
    }
}

#[test]
fn scalars() {
    assert_eq!(newton_div(i32::MIN, -1), Ok((i32::MIN, 0)));
    assert_eq!(newton_div(1u64, 0), Err(Error::ZeroDivisor));
}
