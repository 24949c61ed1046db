//! Device buffers. Large rows stand beside a copy that moves as many bytes, so their ratio is the
//! share of the memory's bandwidth. Each method's results are checked against the CPU's.

use std::cell::RefCell;
use std::time::Instant;

use warpmod::cudarc::driver::{CudaSlice, LaunchConfig, PushKernelArg};
use warpmod::{
    Backend, Cpu, Element, FastModDiv, FastModulus, Gpu, Handle, LongModulus, Method, Mrg32k3a,
    Numbers, Op, Order, PerRow, Plain, PowTable, StridedLayout, Unsigned, Word, op,
};

use crate::table::{Table, Work, agree, noise};

const GIB: usize = 1 << 30;
const CHECKED: usize = 4096;

struct Bench<'a> {
    table: &'a mut Table,
    gpu: &'a Gpu,
    copy: [CudaSlice<u8>; 2],
}

/// What a row does with one method, and what it must give.
struct Ours<'a, R> {
    step: &'a dyn Fn(&Gpu, &mut CudaSlice<R>),
    output: CudaSlice<R>,
    /// The results from this position on.
    expected: (usize, &'a [R]),
}

/// Work that enqueues `step` many times, and then waits.
pub fn enqueue(gpu: &Gpu, mut step: impl FnMut()) -> impl FnMut(u64) {
    move |times| {
        (0..times).for_each(|_| step());
        gpu.stream().synchronize().unwrap();
    }
}

fn part<T: Plain>(gpu: &Gpu, buffer: &CudaSlice<T>, start: usize, len: usize) -> Vec<T> {
    gpu.stream().clone_dtoh(&buffer.slice(start..start + len)).unwrap()
}

/// Checks and times both methods beside one peer.
fn compare<R: Element + PartialEq>(
    (table, gpu): (&mut Table, &Gpu),
    name: &str,
    elements: usize,
    Ours { step, output, expected: (start, expected) }: Ours<R>,
    peer: (&str, Work),
) {
    let (name, output) = (format!("gpu, {name}"), &RefCell::new(output));
    let [mut fp64, mut integer] = [Method::Fp64, Method::Integer].map(|method| {
        let (with_method, mut first) = (gpu.clone().with_method(method), output.borrow_mut());
        let blank = vec![R::default(); expected.len()];
        gpu.stream().memcpy_htod(&blank, &mut first.slice_mut(start..)).unwrap();
        step(&with_method, &mut first);
        agree(&name, &part(gpu, &first, start, expected.len()), expected);
        enqueue(gpu, move || step(&with_method, &mut output.borrow_mut()))
    });
    table.row(&name, elements, &mut [&mut fp64, &mut integer], &mut [peer]);
}

impl Bench<'_> {
    /// `bytes` of odd noise, which repeats every few megabytes. Each `seed` has its own, and has
    /// fewer bits than the one before, so that it makes interesting divisors.
    fn buffer<T: Word>(&self, bytes: usize, seed: usize) -> CudaSlice<T> {
        let bits = T::max_value().count_ones() - 3 * seed as u32;
        let words = noise((seed + 1) << 20)
            .skip(seed << 20)
            .map(|x| T::from((u128::from(x) << 64 | u128::from(!x)) >> (128 - bits) | 1).unwrap());
        let part = self.gpu.upload(&Vec::from_iter(words)).unwrap();
        let mut all = self.gpu.zeros(bytes / size_of::<T>()).unwrap();
        for start in (0..all.len()).step_by(part.len()) {
            let len = part.len().min(all.len() - start);
            self.gpu.stream().memcpy_dtod(&part.slice(..len), &mut all.slice_mut(start..)).unwrap();
        }
        all
    }

    /// The row handles `elements`, and reads and writes `bytes` in all.
    fn row<R: Element + PartialEq>(
        &mut self,
        name: &str,
        elements: usize,
        bytes: usize,
        ours: Ours<R>,
    ) {
        let (gpu, [from, to]) = (self.gpu, &mut self.copy);
        let mut copy =
            enqueue(gpu, || gpu.stream().memcpy_dtod(&from.slice(..bytes / 2), to).unwrap());
        compare((self.table, gpu), name, elements, ours, ("a copy", &mut copy));
    }

    /// An operation on views that start `skip` elements into arrays of `bytes`.
    fn map<T: Word, R, O, const N: usize>(&mut self, name: &str, op: O, bytes: usize, skip: usize)
    where
        R: Element + PartialEq,
        O: Op<Gpu, T, N, 1, Output = R> + Op<Cpu, T, N, 1> + Copy,
    {
        let (gpu, len) = (self.gpu, bytes / size_of::<T>());
        let inputs: [_; N] = std::array::from_fn(|seed| self.buffer::<T>(bytes, seed));
        let views = inputs.each_ref().map(|input| input.slice(skip..));
        let step = &|gpu: &Gpu, output: &mut CudaSlice<R>| {
            drop(gpu.enqueue(op, views.each_ref(), &mut output.slice_mut(skip..)).unwrap())
        };
        let (start, mut expected) = (len - CHECKED, vec![R::default(); CHECKED]);
        let last = inputs.each_ref().map(|input| part(gpu, input, start, CHECKED));
        Cpu::new().map(op, last.each_ref(), &mut expected).unwrap();
        let ours = Ours { step, output: gpu.zeros(len).unwrap(), expected: (start, &expected) };
        self.row(name, len, N * bytes + len * size_of::<R>(), ours);
    }

    fn element_wise(&mut self) {
        fn by<T: Word>(d: T) -> FastModDiv<T> {
            FastModDiv::new(d).unwrap()
        }
        let (m32, m64) =
            (FastModulus::new(u32::MAX - 4).unwrap(), FastModulus::new((1u64 << 60) - 93).unwrap());
        self.map::<u8, _, _, 1>("u8 `/`", op::Div(by(7u8)), GIB, 0);
        self.map::<i16, _, _, 1>("i16 `div_floor`", op::DivFloor(by(-7i16)), GIB, 0);
        self.map::<u32, _, _, 1>("u32 `/`", op::Div(by(7u32)), GIB, 0);
        self.map::<u32, _, _, 1>("u32 `/`, unaligned", op::Div(by(7u32)), GIB, 1);
        self.map::<u8, _, _, 1>("u8 `/`, unaligned", op::Div(by(7u8)), GIB, 1);
        self.map::<u64, _, _, 1>("u64 `%`", op::Rem(by(1u64 << 40 | 1)), GIB, 0);
        self.map::<i64, _, _, 1>("i64 `mod_floor`", op::ModFloor(by(-7i64)), GIB, 0);
        self.map::<u128, _, _, 1>("u128 `/` 10^18", op::Div(by(10u128.pow(18))), GIB, 0);
        self.map::<u128, _, _, 1>("u128 `%` u64", op::Rem(by(10u64.pow(18))), GIB, 0);
        let rescale = op::DivRoundTiesToEven(by(10i128.pow(4)));
        self.map::<i128, _, _, 1>("i128 `div_round` 10^4", rescale, GIB, 0);
        self.map::<u64, _, _, 2>("u64 `a * b / d`", op::MulDiv(by(u64::MAX - 58)), GIB, 0);
        self.map::<u128, _, _, 2>("u128 `/`, no set-up", op::NewtonDiv, GIB, 0);
        self.map::<u32, _, _, 2>("u32 `/`, no set-up", op::NewtonDiv, GIB, 0);
        self.map::<i64, _, _, 2>("i64 `%`, no set-up", op::NewtonRem, GIB, 0);
        self.map::<u32, _, _, 1>("u32 `reduce`", op::Reduce(m32), GIB, 0);
        self.map::<u32, _, _, 2>("u32 `add`", op::Add(m32), GIB, 0);
        self.map::<u32, _, _, 2>("u32 `mul`", op::Mul(m32), GIB, 0);
        self.map::<u64, _, _, 1>("u64 `reduce`", op::Reduce(m64), GIB, 0);
        self.map::<u64, _, _, 2>("u64 `add`", op::Add(m64), GIB, 0);
        self.map::<u64, _, _, 2>("u64 `mul`", op::Mul(m64), GIB, 0);
        self.map::<u32, _, _, 2>("u32 `pow`", op::Pow(m32), GIB / 8, 0);
        self.map::<u64, _, _, 2>("u64 `pow`", op::Pow(m64), GIB / 8, 0);
        let [narrow, wide] = [0x9e37_79b9, 0x9e37_79b9_7f4a_7c15];
        self.map::<u32, _, _, 1>("u32 `pow`, one exponent", op::PowBy(m32, narrow), GIB / 8, 0);
        self.map::<u64, _, _, 1>("u64 `pow`, one exponent", op::PowBy(m64, wide), GIB / 8, 0);
        self.map::<u64, _, _, 1>("u64 `inverse`", op::Inverse(m64), GIB / 8, 0);
        self.map::<u64, _, _, 1>("u64 `is_prime`", op::IsPrime, GIB / 8, 0);

        let (gpu, a, b) = (self.gpu, self.buffer::<u64>(GIB, 0), self.buffer::<u64>(GIB, 1));
        let [x, y] = [&a, &b].map(|all| part(gpu, all, 0, 1 << 20));
        let moduli = gpu.upload(&[m64; 2048]).unwrap();
        let products = Vec::from_iter((0..CHECKED).map(|i| m64.mul(x[i], y[i])));
        let step = &|gpu: &Gpu, output: &mut _| {
            gpu.map(op::Mul(PerRow(&moduli)), (&a, &b), output).unwrap()
        };
        let ours = Ours { step, output: gpu.zeros(a.len()).unwrap(), expected: (0, &products) };
        self.row("u64 `mul`, a modulus a row", a.len(), 3 * GIB, ours);

        let sum = m64.mul(m64.dot(&Cpu::new(), &x, &y).unwrap(), (a.len() / x.len()) as u64);
        let step = &|gpu: &Gpu, output: &mut _| m64.dot_into(gpu, &a, &b, output).unwrap();
        self.row(
            "u64 `dot`",
            a.len(),
            2 * GIB,
            Ours { step, output: gpu.zeros(1).unwrap(), expected: (0, &[sum]) },
        );
    }

    fn long_numbers<L: Unsigned, T: Unsigned>(&mut self, length: usize) {
        let (gpu, all) = (self.gpu, self.buffer::<L>(2 * GIB, 0));
        let (q, count) = (LongModulus::new(T::max_value() - T::one()).unwrap(), all.len() / length);
        let (limbs, period) = (all.slice(..count * length), part(gpu, &all, 0, 1 << 20));
        let offsets =
            gpu.upload(&Vec::from_iter((0..=count).map(|i| (i * length) as u64))).unwrap();
        for storage in ["by limb", "by number", "with offsets"] {
            let step = &|gpu: &Gpu, output: &mut CudaSlice<T>| {
                let numbers = match storage {
                    "by limb" => Numbers::by_limb(gpu, &limbs, count),
                    "by number" => Numbers::by_number(gpu, &limbs, count),
                    _ => Numbers::with_offsets(gpu, &limbs, &offsets),
                };
                drop(numbers.unwrap().enqueue_remainders(q, output).unwrap());
            };
            let place = |i, k| if storage == "by limb" { k * count + i } else { i * length + k };
            let number =
                |i| Vec::from_iter((0..length).map(|k| period[place(i, k) % period.len()]));
            let expected = Vec::from_iter((count - 64..count).map(|i| q.remainder(&number(i))));
            let bytes =
                2 * GIB + count * (size_of::<T>() + if storage == "with offsets" { 8 } else { 0 });
            let name = format!(
                "{length} u{} limbs, {}-bit q, {storage}",
                8 * size_of::<L>(),
                8 * size_of::<T>()
            );
            let ours =
                Ours { step, output: gpu.zeros(count).unwrap(), expected: (count - 64, &expected) };
            self.row(&name, limbs.len(), bytes, ours);
        }
    }

    /// The peer has a thread for each number and modulus. It sums each limb times its place in three
    /// words, and reduces once.
    fn many_moduli(&mut self) {
        let source = r#"
            extern "C" __global__ void run(const unsigned* limbs, const unsigned* moduli,
                                           const unsigned* places, unsigned* out) {
              const unsigned count = gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
              unsigned low = 0, middle = 0, high = 0;
              #pragma unroll
              for (int k = 0; k < 64; ++k) {
                asm("mad.lo.cc.u32 %0, %3, %4, %0; madc.hi.cc.u32 %1, %3, %4, %1; addc.u32 %2, %2, 0;"
                    : "+r"(low), "+r"(middle), "+r"(high)
                    : "r"(limbs[k * count + i]), "r"(places[blockIdx.y * 64 + k]));
              }
              const unsigned long long q = moduli[blockIdx.y], base = 1ULL << 32;
              out[blockIdx.y * count + i] = ((high * base + middle) % q * base + low) % q;
            }"#;
        let (gpu, count) = (self.gpu, 1 << 18);
        let kernel = gpu.compile(source).unwrap().load_function("run").unwrap();
        let (limbs, plain) =
            (self.buffer::<u32>(count * 256, 0), Vec::from_iter(noise(256).map(|x| x as u32)));
        let moduli = Vec::from_iter(plain.iter().map(|&q| LongModulus::new(q).unwrap()));
        let places = moduli.iter().flat_map(|q| (0..64).map(|k| q.append(1, &vec![0u32; k])));
        let [plain, places] = [plain, places.collect()].map(|words| gpu.upload(&words).unwrap());
        let (moduli, mut output) =
            (gpu.upload(&moduli).unwrap(), gpu.zeros::<u32>(count * 256).unwrap());
        let shape = LaunchConfig {
            grid_dim: (count as u32 / 256, 256, 1),
            block_dim: (256, 1, 1),
            shared_mem_bytes: 0,
        };
        let theirs = |output: &mut CudaSlice<u32>| {
            let mut launch = gpu.stream().launch_builder(&kernel);
            // SAFETY: the arguments are the kernel's, and the grid matches their lengths.
            unsafe { launch.arg(&limbs).arg(&plain).arg(&places).arg(output).launch(shape) }
                .unwrap();
        };
        theirs(&mut output);
        let step = &|gpu: &Gpu, output: &mut _| {
            Numbers::by_limb(gpu, &limbs, count)
                .unwrap()
                .remainders(PerRow(&moduli), output)
                .unwrap()
        };
        let ours = Ours {
            step,
            output: gpu.zeros(output.len()).unwrap(),
            expected: (0, &gpu.download(&output).unwrap()),
        };
        let peer = ("a dot product", &mut enqueue(gpu, || theirs(&mut output)) as Work);
        compare((self.table, gpu), "2048-bit numbers, 256 moduli", count * 64 * 256, ours, peer);
    }

    fn look_ups(&mut self) {
        let (gpu, len) = (self.gpu, GIB / 4);
        let host = PowTable::new(65521u32, 1..=100, 1..=10).unwrap();
        let tables = [Method::Fp64, Method::Integer]
            .map(|method| host.copy_to(&gpu.clone().with_method(method)).unwrap());
        let (mut values, mut expected) = (self.buffer::<u32>(GIB, 0), [Handle::ABSENT; CHECKED]);
        gpu.map_in_place(op::Reduce(host.modulus()), &mut values).unwrap();
        host.find(&part(gpu, &values, 0, CHECKED), &mut expected).unwrap();
        let step = &|gpu: &Gpu, output: &mut _| {
            tables[usize::from(gpu.method() == Method::Integer)].find(&values, output).unwrap()
        };
        let ours = Ours { step, output: gpu.zeros(len).unwrap(), expected: (0, &expected) };
        self.row("look-ups, the 65521 table", len, 2 * GIB, ours);
    }

    fn draws<T: warpmod::Draw + PartialEq>(&mut self, name: &str) {
        let (gpu, len, mut expected) = (self.gpu, GIB / size_of::<T>(), [T::default(); CHECKED]);
        Mrg32k3a::new(0, 0, (len - CHECKED) as u64).fill(&Cpu::new(), &mut expected).unwrap();
        let step = &|gpu: &Gpu, output: &mut _| Mrg32k3a::default().fill(gpu, output).unwrap();
        let ours =
            Ours { step, output: gpu.zeros(len).unwrap(), expected: (len - CHECKED, &expected) };
        let mut memset =
            enqueue(gpu, || gpu.stream().memset_zeros(&mut self.copy[0].slice_mut(..GIB)).unwrap());
        compare((self.table, gpu), name, len, ours, ("a memset", &mut memset));
    }

    /// The peer is a bare cudarc launch of a kernel with `/`.
    fn small_batches(&mut self) {
        let source = r#"
            extern "C" __global__ void run(const unsigned* n, unsigned* q, unsigned d, unsigned len) {
              const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
              if (i < len) q[i] = n[i] / d;
            }"#;
        let (gpu, d) = (self.gpu, FastModDiv::new(7u32).unwrap());
        let kernel = gpu.compile(source).unwrap().load_function("run").unwrap();
        for len in [1, 1000, 1_000_000, 1_000_000_000] {
            let (n, mut output) = (self.buffer::<u32>(4 * len, 0), gpu.zeros::<u32>(len).unwrap());
            let bare = |output: &mut CudaSlice<u32>| {
                let (mut launch, len) = (gpu.stream().launch_builder(&kernel), len as u32);
                launch.arg(&n).arg(output).arg(&7u32).arg(&len);
                // SAFETY: the arguments are the kernel's, and both buffers have `len` elements.
                unsafe { launch.launch(LaunchConfig::for_num_elems(len)) }.unwrap();
            };
            bare(&mut output);
            let start = len.saturating_sub(CHECKED);
            let step = &|gpu: &Gpu, output: &mut _| gpu.map(op::Div(d), &n, output).unwrap();
            let ours = Ours {
                step,
                output: gpu.zeros(len).unwrap(),
                expected: (start, &part(gpu, &output, start, len - start)),
            };
            let peer = ("a bare launch", &mut enqueue(gpu, || bare(&mut output)) as Work);
            compare((self.table, gpu), &format!("a call on {len} u32"), len, ours, peer);
        }
    }
}

/// With an empty cache this is the time to compile them, and in a later process the time to load them.
fn twenty_kernels(gpu: &Gpu) {
    macro_rules! load {
        ($word:ty, $value:expr, $($op:ident),*) => {$(
            gpu.load::<$word, _, _>(&op::$op($value.unwrap())).unwrap();
        )*};
    }
    let start = Instant::now();
    load!(u32, FastModDiv::new(7u32), Div, Rem, DivRem, DivCeil);
    load!(i64, FastModDiv::new(7i64), Div, Rem, DivFloor, RemEuclid);
    load!(u32, FastModulus::new(7u32), Add, Sub, Mul, MulAdd, Pow, Inverse);
    load!(u64, FastModulus::new(7u64), Add, Sub, Mul, MulAdd, Pow, Inverse);
    println!("Loading twenty kernels took {:.0?}", start.elapsed());
}

/// The same, for the largest layout.
fn largest_layout(gpu: &Gpu) {
    let strides = [&[1; 32][..]; 8];
    let layout =
        StridedLayout::<u64, 32, i64, 8>::with_operands(&[2; 32], strides, Order::LastFastest);
    for method in [Method::Fp64, Method::Integer] {
        let (start, offsets) = (Instant::now(), op::Offset(layout.as_ref().unwrap(), 0));
        gpu.clone().with_method(method).load::<u64, _, _>(&offsets).unwrap();
        println!("Loading rank 32 with 8 operands, {method:?}, took {:.2?}", start.elapsed());
    }
}

pub fn rows(table: &mut Table, gpu: &Gpu) {
    twenty_kernels(gpu);
    largest_layout(gpu);
    let mut bench = Bench { table, gpu, copy: [(); 2].map(|()| gpu.zeros(2 * GIB).unwrap()) };
    bench.table.heading("Arrays", &["FP64", "Integer"]);
    bench.small_batches();
    bench.element_wise();
    bench.look_ups();
    bench.draws::<u32>("filling with u32");
    bench.draws::<f64>("filling with f64");

    bench.table.heading("Long numbers", &["FP64", "Integer"]);
    for length in [4, 20, 64, 4096] {
        bench.long_numbers::<u32, u32>(length);
        bench.long_numbers::<u64, u64>(length);
    }
    bench.long_numbers::<u32, u64>(64);
    bench.long_numbers::<u64, u32>(32);
    bench.many_moduli();
}
