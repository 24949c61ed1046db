//! Transforms, against direct evaluation and schoolbook products.

use proptest::prelude::*;
use warpmod::Wrapping::{self, Cyclic, Negacyclic};
use warpmod::{Backend, Error, Ntt, PrimeField, Unsigned, is_prime, ntt_primes};

use crate::common::{for_some, noise, wrap};
use crate::modular::pow;

const GOLDILOCKS: u64 = 0xffff_ffff_0000_0001;

fn mul(a: u64, b: u64, p: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(p)) as u64
}

fn evaluate<T: Unsigned>(coefficients: &[T], x: u64, p: u64) -> u64 {
    let step = |sum: u128, &c: &T| (sum * u128::from(x) + u128::from(c.into())) % u128::from(p);
    coefficients.iter().rev().fold(0, step) as u64
}

/// Coefficient `k` of a product.
fn schoolbook<T: Unsigned>(a: &[T], b: &[T], k: usize, p: u64, wrapping: Wrapping) -> u64 {
    let terms = a.iter().enumerate().map(|(i, &x)| {
        let term = mul(x.into(), b[(k + a.len() - i) % a.len()].into(), p);
        u128::from(if i > k && wrapping == Negacyclic { p - term } else { term })
    });
    (terms.sum::<u128>() % u128::from(p)) as u64
}

/// The prime next to 2^bits, on either side, that has the roots for this size.
pub fn prime_near(bits: u32, is_above: bool, levels: u32) -> u64 {
    if !is_above {
        return ntt_primes::<u64>(bits, 1 << levels, 1).unwrap()[0];
    }
    (0..).map(|k| (1 << bits) + (k << (levels + 1)) + 1).find(|&p| is_prime(p)).unwrap()
}

/// One on each side of every threshold between arithmetics, and the least that has the roots.
fn telling_primes<T: Unsigned>(levels: u32) -> Vec<T> {
    let bits = 8 * size_of::<T>() as u32;
    let thresholds: &[u32] = if bits == 32 { &[30, 31] } else { &[50, 60, 62] };
    let sides =
        thresholds.iter().flat_map(|&at| [false, true].map(|side| prime_near(at, side, levels)));
    let ends = [prime_near(levels + 1, true, levels), prime_near(bits, false, levels)];
    sides.chain(ends).chain((bits == 64).then_some(GOLDILOCKS)).map(|p| wrap(p.into())).collect()
}

/// What a polynomial's words are.
#[derive(Clone, Copy, Debug)]
pub enum Words {
    Random,
    Unreduced,
    /// All p - 1, which makes every sum as large as it can be.
    Top,
    /// p - 1 where the index has an odd number of the seed's bits, and 0 elsewhere. Then the
    /// differences are as large as they can be too.
    Pattern,
}

pub const EVERY_KIND: [Words; 4] = [Words::Random, Words::Unreduced, Words::Top, Words::Pattern];

fn polynomials<T: Unsigned>(primes: &[T], n: usize, kinds: &[Words], seed: u64) -> Vec<T> {
    let word = |(i, random): (usize, u64)| {
        let p: u64 = primes[i / n % primes.len()].into();
        match kinds[i / n / primes.len()] {
            Words::Random => random % p,
            Words::Unreduced => [random, p, u64::MAX][i % 3],
            Words::Top => p - 1,
            Words::Pattern => u64::from((i as u64 & seed).count_ones() % 2) * (p - 1),
        }
    };
    (0..kinds.len() * primes.len() * n).zip(noise(seed)).map(|at| wrap(word(at).into())).collect()
}

/// Every call of a plan, on a polynomial of each of `kinds`.
pub fn check<T: Unsigned, B: Backend>(
    on: &B,
    plan: &Ntt<T, B>,
    is_natural: bool,
    kinds: &[Words],
    seed: u64,
) {
    let plan = if is_natural { plan.in_natural_order() } else { plan.clone() };
    let (primes, roots, n, wrapping) =
        (plan.primes(), plan.roots(), plan.points(), plan.wrapping());
    let [a, b] = [seed, !seed].map(|seed| polynomials(&primes, n, kinds, seed));
    let after = |input: &[T], work: &dyn Fn(&mut B::Owned<T>) -> warpmod::Result<()>| {
        let mut buffer = on.upload(input).unwrap();
        work(&mut buffer).unwrap();
        on.download(&buffer).unwrap()
    };
    let on_backend = |words: &[T]| on.upload(words).unwrap();

    let values = after(&a, &|x| plan.forward(x));
    let back = after(&b, &|x| plan.inverse_into(&on_backend(&values), x));
    let interpolated = after(&a, &|x| plan.inverse(x));
    let product = after(&b, &|x| plan.multiply_transformed(x, &on_backend(&values)));
    if n <= 1 << 13 {
        assert!(after(&b, &|x| plan.forward_into(&on_backend(&a), x)) == values);
        assert!(after(&a, &|x| plan.multiply(x, &mut on_backend(&b))) == product);
        assert!(after(&a, &|x| plan.multiply(&mut on_backend(&b), x)) == values);
        assert!(
            after(&a, &|x| plan.square(x)) == after(&a, &|x| plan.multiply(x, &mut on_backend(&a)))
        );
        let unreduced = after(&b, &|x| plan.multiply_transformed(x, &on_backend(&a)));
        assert!(unreduced == after(&b, &|x| plan.multiply(x, &mut on_backend(&interpolated))));
    }

    // A wrong output anywhere would spoil the round trip, so a few direct ones are enough.
    let mut places = noise(seed).map(|x| x as usize % n);
    for (t, start) in (0..a.len()).step_by(n).enumerate() {
        let (p, root): (u64, u64) =
            (primes[t % primes.len()].into(), roots[t % primes.len()].into());
        let [a, b, values, back, interpolated, product] =
            [&a, &b, &values, &back, &interpolated, &product].map(|all| &all[start..start + n]);
        let case = format!("{plan:?}, transform {t}");
        assert!(back.iter().zip(a).all(|(&x, &y)| x.into() == y.into() % p), "{case}");
        assert!([values, interpolated, product].concat().iter().all(|&x| x.into() < p), "{case}");
        for i in places.by_ref().take(if n <= 256 { 8 } else { 2 }) {
            let place =
                if is_natural { i } else { i.reverse_bits() >> (n.leading_zeros() + 1) } as u64;
            let x =
                pow(root.into(), if wrapping == Cyclic { place } else { 2 * place + 1 }, p.into())
                    as u64;
            assert_eq!(values[i].into(), evaluate(a, x, p), "{case}");
            assert_eq!(evaluate(interpolated, x, p), a[i].into() % p, "{case}");
            assert_eq!(product[i].into(), schoolbook(a, b, i, p, wrapping), "{case}");
        }
    }
}

fn at_size<T: Unsigned>(on: &impl Backend, primes: &[T], levels: u32, kinds: &[Words]) {
    let turn = levels as usize + size_of::<T>() / 8;
    let plan = Ntt::build(on, primes, 1 << levels, [Cyclic, Negacyclic][turn % 2]).unwrap();
    check(on, &plan, turn.is_multiple_of(3), kinds, 0x5a5a_5a5a + u64::from(levels));
}

/// A GPU compiles kernels for each size and arithmetic, so only these sizes get every prime.
fn every_threshold(on: &impl Backend) {
    for (levels, kinds) in [(7, &EVERY_KIND[..]), (13, &EVERY_KIND[1..3])] {
        at_size(on, &telling_primes::<u32>(levels), levels, kinds);
        at_size(on, &telling_primes::<u64>(levels), levels, kinds);
    }
}

fn sizes_within_a_tile(on: &impl Backend) {
    for levels in 1..=12 {
        // More polynomials than one block takes.
        let kinds = Vec::from_iter(EVERY_KIND.into_iter().cycle().take((4096 >> levels) + 3));
        at_size(on, &telling_primes::<u32>(levels)[2..3], levels, &kinds);
        at_size(on, &[0, 2].map(|i| telling_primes::<u64>(levels)[i]), levels, &kinds);
    }
}

fn sizes_past_a_tile(on: &impl Backend) {
    for levels in 14..=21 {
        let kinds = &EVERY_KIND[..if levels <= 16 { 3 } else { 1 }];
        at_size(on, &telling_primes::<u32>(levels)[2..3], levels, kinds);
        if levels <= 17 {
            at_size(on, &[prime_near(60, false, levels)], levels, &kinds[..1]);
            at_size(
                on,
                &[prime_near(if levels % 2 == 1 { 50 } else { 60 }, false, levels)],
                levels,
                kinds,
            );
        }
    }
}

fn own_roots_and_ranges_of_primes(on: &impl Backend) {
    let primes = telling_primes::<u64>(7);
    let cases = (0..primes.len(), 1..=primes.len(), any::<[bool; 2]>(), any::<u64>());
    for_some(24, cases, |(first, count, [is_cyclic, is_natural], seed)| {
        let (wrapping, order) = if is_cyclic { (Cyclic, 128) } else { (Negacyclic, 256) };
        let root = |&p: &u64| {
            let least = PrimeField::new(p).unwrap().least_root_of_unity(order).unwrap();
            pow(least.into(), seed | 1, p.into()) as u64
        };
        let roots = Vec::from_iter(primes.iter().map(root));
        let range = first..primes.len().min(first + count);
        let whole = Ntt::with_roots(&warpmod::Cpu::new(), &primes, 128, wrapping, &roots).unwrap();
        let plan = whole.copy_to(on).unwrap().with_primes(range.clone()).unwrap();
        assert_eq!(
            (plan.primes(), plan.roots()),
            (primes[range.clone()].into(), roots[range].into())
        );
        check(on, &plan, is_natural, &EVERY_KIND, seed);
    });
}

fn refusals_name_the_value(on: &impl Backend) {
    let refusal =
        |primes: &[u32], points, wrapping| Ntt::build(on, primes, points, wrapping).unwrap_err();
    assert_eq!(refusal(&[17, 33], 4, Cyclic), Error::NotPrime(33));
    assert_eq!(refusal(&[17], 16, Negacyclic), Error::NoRootOfUnity { prime: 17, order: 32 });
    for points in [0, 1, 12, 1 << 28] {
        assert_eq!(refusal(&[17], points, Cyclic), Error::BadPoints(points as u64));
    }
    assert!(refusal(&[], 4, Cyclic).to_string().contains("at least one prime"));
    let with = |roots: &[u32]| Ntt::with_roots(on, &[17, 97], 4, Cyclic, roots);
    assert_eq!(with(&[4, 96]).unwrap_err(), Error::BadRoot { root: 96, order: 4, prime: 97 });
    assert_eq!(with(&[4]).unwrap_err(), Error::Length { expected: 2, found: 1 });

    let plan = with(&[4, 22]).unwrap();
    assert_eq!(
        plan.with_primes(1..3).unwrap_err(),
        Error::BadPrimeRange { range: 1..3, primes: 2 }
    );
    let [mut none, mut one, mut uneven] = [0, 8, 12].map(|len| on.upload(&vec![5; len]).unwrap());
    assert_eq!(plan.forward(&mut none), Ok(()));
    assert_eq!(
        plan.forward(&mut uneven),
        Err(Error::UnevenPoints { len: 12, points: 4, width: 2 })
    );
    assert_eq!(plan.multiply(&mut uneven, &mut one), Err(Error::Length { expected: 12, found: 8 }));
    assert_eq!(on.download(&one).unwrap(), [5; 8]);
}

on_every_backend!(
    every_threshold,
    sizes_within_a_tile,
    sizes_past_a_tile,
    own_roots_and_ranges_of_primes,
    refusals_name_the_value,
);

#[test]
fn the_usual_roots_are_those_of_the_prime_field() {
    let field = PrimeField::new(GOLDILOCKS).unwrap();
    let root = |wrapping| Ntt::new(&[GOLDILOCKS], 64, wrapping).unwrap().roots()[0];
    assert_eq!(Ok(root(Cyclic)), field.root_of_unity(64));
    assert_eq!(Ok(root(Negacyclic)), field.least_root_of_unity(128));
}

#[cfg(feature = "gpu")]
mod on_a_gpu {
    use warpmod::cudarc::driver::{CudaSlice, LaunchConfig, PushKernelArg};

    use super::*;
    use crate::gpu::gpu;

    macro_rules! huge {
        ($($name:ident: $levels:literal, $prime:expr;)*) => {$(
            #[test]
            #[ignore = "needs a GPU"]
            fn $name() {
                at_size(&gpu(), &[$prime], $levels, &[Words::Random]);
            }
        )*};
    }

    huge! {
        huge_22: 22, prime_near(50, false, 22);
        huge_23: 23, prime_near(60, false, 23);
        huge_24: 24, 2013265921u32;
        huge_25: 25, GOLDILOCKS;
        huge_26: 26, 2013265921u32;
        huge_27: 27, 3221225473u32;
    }

    #[test]
    #[ignore = "needs a GPU"]
    fn threads_and_a_graph_share_a_plan() {
        let gpu = gpu();
        let plan = Ntt::build(&gpu, &[2013265921u32], 1 << 14, Cyclic).unwrap();
        let words = polynomials(&plan.primes(), 1 << 14, &[Words::Random; 600], 1); // Past L2.
        let mut expected = words.clone();
        plan.copy_to(&warpmod::Cpu::new()).unwrap().forward(&mut expected).unwrap();
        let there_and_back =
            |data: &mut CudaSlice<u32>| plan.forward(data).and_then(|()| plan.inverse(data));

        std::thread::scope(|scope| {
            for as_graph in [false, false, true] {
                let (plan, words, expected) = (&plan, &words, &expected);
                scope.spawn(move || {
                    let own = crate::gpu::gpu();
                    let mut data = own.upload(words).unwrap();
                    if as_graph {
                        let graph =
                            own.capture((plan, &mut data), |_, (_, data)| there_and_back(data));
                        graph.unwrap().launch().unwrap();
                    }
                    (0..5).for_each(|_| there_and_back(&mut data).unwrap());
                    plan.forward(&mut data).unwrap();
                    assert!(own.download(&data).unwrap() == *expected);
                });
            }
        });
    }

    #[test]
    #[ignore = "needs a GPU"]
    fn a_view_is_an_argument_to_a_users_kernel() {
        let source = r#"
            #include <warpmod/warpmod.hpp>
            extern "C" __global__ void run(warpmod::ntt_view<unsigned> plan, unsigned* data) {
              __shared__ warpmod::ntt_tile<unsigned, 512> tile;
              data += 512 * blockIdx.x;
              for (int i = threadIdx.x; i < 512; i += blockDim.x) tile[i] = data[i];
              plan.forward(tile, blockIdx.x);
              for (int i = threadIdx.x; i < 512; i += blockDim.x) data[i] = tile[i];
            }"#;
        let gpu = gpu();
        let whole = Ntt::new(&telling_primes::<u32>(9), 512, Negacyclic).unwrap();
        let plan = whole.copy_to(&gpu).unwrap().with_primes(1..4).unwrap();
        let mut words = polynomials(&plan.primes(), 512, &[Words::Unreduced], 1);
        let (mut data, view) = (gpu.upload(&words).unwrap(), plan.view().unwrap());
        let kernel = gpu.compile(source).unwrap().load_function("run").unwrap();
        let grid = LaunchConfig { grid_dim: (3, 1, 1), block_dim: (96, 1, 1), shared_mem_bytes: 0 };
        // SAFETY: the arguments are the kernel's, and `data` has 512 words for each block.
        unsafe { gpu.stream().launch_builder(&kernel).arg(&view).arg(&mut data).launch(grid) }
            .unwrap();
        whole.with_primes(1..4).unwrap().forward(&mut words).unwrap();
        assert_eq!(gpu.download(&data).unwrap(), words);
    }
}
