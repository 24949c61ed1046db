//! `is_prime` against a sieve, and against Miller and Rabin's test with bases that settle 64 bits.

use proptest::collection::vec;
use warpmod::{Backend, op};

use crate::common::{edgy, for_all, map};
use crate::modular::pow;

fn passes(n: u64, base: u64) -> bool {
    let (twos, m) = ((n - 1).trailing_zeros(), n.into());
    let squares =
        std::iter::successors(Some(pow(base.into(), (n - 1) >> twos, m)), |x| Some(x * x % m));
    squares.take(twos as usize).enumerate().any(|(i, x)| x == m - 1 || (i, x) == (0, 1))
}

fn reference(n: u64) -> bool {
    let bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    bases.contains(&n) || n > 37 && n % 2 == 1 && bases.iter().all(|&base| passes(n, base))
}

fn check(on: &impl Backend, numbers: &[u64]) {
    assert_eq!(
        map(on, op::IsPrime, [numbers]),
        Vec::from_iter(numbers.iter().map(|&n| reference(n)))
    );
    let small = Vec::from_iter(numbers.iter().filter_map(|&n| u32::try_from(n).ok()));
    assert_eq!(
        map(on, op::IsPrime, [&small]),
        Vec::from_iter(small.iter().map(|&n| reference(n.into())))
    );
}

fn small_numbers(on: &impl Backend) {
    let mut sieve = vec![true; 300_000];
    sieve[..2].fill(false);
    for p in 2..550 {
        sieve.iter_mut().skip(p * p).step_by(p).for_each(|flag| *flag = false);
    }
    assert!(map(on, op::IsPrime, [&Vec::from_iter(0..300_000u32)]) == sieve);
    assert_eq!(map(on, op::IsPrime, [&[-7, i64::MIN, 7]]), [false, false, true]);
}

fn runs_of_large_numbers(on: &impl Backend) {
    for_all(vec(edgy::<u64>(), 2), |starts| {
        check(on, &Vec::from_iter(starts.iter().flat_map(|n| (0..60).map(|i| n.wrapping_sub(i)))));
    });
}

fn pseudoprimes(on: &impl Backend) {
    // The least strong pseudoprimes to the first k prime bases, the squares of the Wieferich primes,
    // and the prime divisors of Sinclair's bases.
    #[rustfmt::skip]
    check(on, &[
        2047, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383, 341550071728321,
        3825123056546413051, 4759123141, 1093 * 1093, 3511 * 3511, 13, 19, 73, 193, 407521, 299210837,
    ]);
    // Products p(2p - 1) of primes often pass base 2, and leave the verdict to the Lucas test.
    let factors =
        [1u64 << 10, 1 << 20, 1 << 25, 3_000_000_000].into_iter().flat_map(|p| p..p + 50_000);
    let products = factors.filter(|p| p % 4 == 1).map(|p| p * (2 * p - 1));
    let liars = Vec::from_iter(products.filter(|&n| passes(n, 2)));
    assert!(liars.len() > 20);
    assert!(!map(on, op::IsPrime, [&liars]).contains(&true));
}

on_every_backend!(small_numbers, runs_of_large_numbers, pseudoprimes);
