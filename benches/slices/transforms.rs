//! Negacyclic transforms through the crate: on one CPU thread beside tfhe-ntt, and on a GPU.

use warpmod::{Ntt, Unsigned, Wrapping, ntt_primes};

use crate::table::{Table, agree, noise};

fn words<T: Unsigned>(len: usize, below: T) -> Vec<T> {
    noise(len).map(|x| T::from(x % below.into()).unwrap()).collect()
}

type Step<'a, T> = &'a dyn Fn(&mut [T]);

/// `forward` and `inverse` are the peer's. Its inverse does not divide by n, so that is a third step.
fn beside<T: Unsigned>(
    table: &mut Table,
    (prime, points): (T, usize),
    [forward, inverse, divide]: [Step<T>; 3],
) {
    use crate::table::repeat;

    // The polynomial x shows which root the peer uses.
    let mut x = vec![T::zero(); points];
    x[1] = T::one();
    forward(&mut x);
    let cpu = warpmod::Cpu::new().single_threaded();
    let plan = Ntt::with_roots(&cpu, &[prime], points, Wrapping::Negacyclic, &x[..1]).unwrap();
    let (mut ours, mut theirs) = (words(points, prime), words(points, prime));

    for is_forward in [true, false] {
        let bits = 64 - prime.into().leading_zeros();
        let way = if is_forward { "forward" } else { "inverse" };
        let name = format!("cpu, transform of {points} points, {bits}-bit, {way}");
        let our_step =
            |x: &mut Vec<T>| if is_forward { plan.forward(x) } else { plan.inverse(x) }.unwrap();
        let steps: &[_] = if is_forward { &[forward] } else { &[inverse, divide] };
        let their_step = |x: &mut Vec<T>| steps.iter().for_each(|step| step(x));
        theirs.copy_from_slice(&ours);
        our_step(&mut ours);
        their_step(&mut theirs);
        agree(&name, &ours, &theirs);
        let peer = &mut repeat(|| their_step(&mut theirs));
        table.row(
            &name,
            points,
            &mut [&mut repeat(|| our_step(&mut ours))],
            &mut [("tfhe-ntt", peer)],
        );
    }
}

pub fn cpu_rows(table: &mut Table) {
    macro_rules! rows {
        ($plan:ty, $primes:expr, $points:expr) => {
            for prime in $primes {
                let plan = <$plan>::try_new($points, prime).unwrap();
                beside(
                    table,
                    (prime, $points),
                    [&|x| plan.fwd(x), &|x| plan.inv(x), &|x| plan.normalize(x)],
                );
            }
        };
    }
    table.heading("Transforms on one thread", &["Ours"]);
    for points in [2048, 65536] {
        let narrow = [30, 31].map(|bits| ntt_primes::<u32>(bits, points, 1).unwrap()[0]);
        let wide = [50, 60].map(|bits| ntt_primes::<u64>(bits, points, 1).unwrap()[0]);
        rows!(tfhe_ntt::prime32::Plan, narrow, points);
        rows!(tfhe_ntt::prime64::Plan, wide.into_iter().chain([0xffff_ffff_0000_0001]), points);
    }
}

#[cfg(feature = "gpu")]
pub fn gpu_rows(table: &mut Table, gpu: &warpmod::Gpu) {
    table.heading("Transforms from Rust", &["FP64", "Integer"]);
    for (levels, polynomials) in [(16, 42), (16, 1), (10, 2688), (17, 21)] {
        on_gpu::<u32>(table, gpu, 31, levels, polynomials);
        on_gpu::<u64>(table, gpu, 50, levels, polynomials);
    }
}

#[cfg(feature = "gpu")]
fn on_gpu<T: Unsigned>(
    table: &mut Table,
    gpu: &warpmod::Gpu,
    bits: u32,
    levels: u32,
    polynomials: usize,
) {
    use warpmod::{Backend, Method};

    use crate::gpu::enqueue;

    let name = format!("gpu, transforms, {} x 2^{levels}, {bits}-bit", 24 * polynomials);
    let primes = ntt_primes::<T>(bits, 1 << levels, 24).unwrap();
    let host = Ntt::new(&primes, 1 << levels, Wrapping::Negacyclic).unwrap();
    let mut first = words(24 << levels, primes[23]);
    let input = gpu.upload(&first.repeat(polynomials)).unwrap();
    host.forward(&mut first).unwrap();

    let [mut fp64, mut integer] = [Method::Fp64, Method::Integer].map(|method| {
        let plan = host.copy_to(&gpu.clone().with_method(method)).unwrap();
        let mut data = gpu.zeros(input.len()).unwrap();
        plan.forward_into(&input, &mut data).unwrap();
        agree(&name, &gpu.stream().clone_dtoh(&data.slice(..first.len())).unwrap(), &first);
        enqueue(gpu, move || plan.forward(&mut data).unwrap())
    });
    let mut other = gpu.zeros::<T>(input.len()).unwrap();
    let mut copy = enqueue(gpu, || gpu.stream().memcpy_dtod(&input, &mut other).unwrap());
    table.row(&name, input.len(), &mut [&mut fp64, &mut integer], &mut [("a copy", &mut copy)]);
}
