//! Device buffers. Large rows stand beside a copy that moves as many bytes, so their ratio is the
//! share of the memory's bandwidth. The first results of each are checked against the CPU's.

use std::fmt::Debug;

use warpmod::cudarc::driver::{CudaSlice, LaunchConfig, PushKernelArg};
use warpmod::{
    Backend, Cpu, Element, FastModDiv, FastModulus, Gpu, LongModulus, Mrg32k3a, Numbers, Op,
    PerRow, Plain, PowTable, Unsigned, Word, op,
};

use crate::table::{Table, noise};

const GIB: usize = 1 << 30;
const CHECKED: usize = 4096;

struct Bench<'a> {
    table: &'a mut Table,
    gpu: &'a Gpu,
    copy: [CudaSlice<u8>; 2],
}

/// Work that enqueues `step` many times, and then waits.
fn enqueue(gpu: &Gpu, mut step: impl FnMut()) -> impl FnMut(u64) {
    move |times| {
        (0..times).for_each(|_| step());
        gpu.stream().synchronize().unwrap();
    }
}

impl Bench<'_> {
    /// `bytes` of nonzero noise, which repeats every few megabytes.
    fn buffer<T: Word>(&self, bytes: usize) -> CudaSlice<T> {
        let word = |x: u64| T::from(x >> (64 - T::max_value().count_ones()) | 1).unwrap();
        let part = self.gpu.upload(&Vec::from_iter(noise(1 << 20).map(word))).unwrap();
        let mut all = self.gpu.zeros(bytes / size_of::<T>()).unwrap();
        for start in (0..all.len()).step_by(part.len()) {
            self.gpu
                .stream()
                .memcpy_dtod(&part, &mut all.slice_mut(start..start + part.len()))
                .unwrap();
        }
        all
    }

    fn head<T: Plain>(&self, buffer: &CudaSlice<T>, range: std::ops::Range<usize>) -> Vec<T> {
        self.gpu.stream().clone_dtoh(&buffer.slice(range)).unwrap()
    }

    /// `step` handles `elements`, and reads and writes `bytes` in all.
    fn row(&mut self, name: &str, elements: usize, bytes: usize, step: impl FnMut()) {
        let (gpu, [from, to]) = (self.gpu, &mut self.copy);
        let mut copy =
            enqueue(gpu, || gpu.stream().memcpy_dtod(&from.slice(..bytes / 2), to).unwrap());
        self.table.row(
            &format!("gpu, {name}"),
            elements,
            &mut enqueue(gpu, step),
            &mut [("a copy", &mut copy)],
        );
    }

    /// An operation on views that start `skip` elements into arrays of 1 GiB.
    fn map<T: Word, R, O, const N: usize>(&mut self, name: &str, op: O, skip: usize)
    where
        R: Element + PartialEq + Debug,
        O: Op<Gpu, T, N, 1, Output = R> + Op<Cpu, T, N, 1> + Copy,
    {
        let (gpu, len) = (self.gpu, GIB / size_of::<T>());
        let (inputs, mut output) =
            ([(); N].map(|()| self.buffer::<T>(GIB)), gpu.zeros(len).unwrap());
        let views = inputs.each_ref().map(|input| input.slice(skip..));
        let step = |output: &mut CudaSlice<R>| {
            drop(gpu.enqueue(op, views.each_ref(), &mut output.slice_mut(skip..)).unwrap())
        };
        step(&mut output);
        let mut expected = vec![R::default(); CHECKED];
        Cpu::new()
            .map(op, [&self.head(&inputs[0], skip..skip + CHECKED); N], &mut expected)
            .unwrap();
        assert_eq!(self.head(&output, skip..skip + CHECKED), expected);
        self.row(name, len, N * GIB + len * size_of::<R>(), || step(&mut output));
    }

    fn element_wise(&mut self) {
        let (m32, m64) =
            (FastModulus::new(u32::MAX - 1).unwrap(), FastModulus::new((1u64 << 60) - 2).unwrap());
        self.map::<u8, _, _, 1>("u8 `/`", op::Div(FastModDiv::new(7u8).unwrap()), 0);
        self.map::<i16, _, _, 1>(
            "i16 `div_floor`",
            op::DivFloor(FastModDiv::new(-7i16).unwrap()),
            0,
        );
        self.map::<u32, _, _, 1>("u32 `/`", op::Div(FastModDiv::new(7u32).unwrap()), 0);
        self.map::<u32, _, _, 1>("u32 `/`, unaligned", op::Div(FastModDiv::new(7u32).unwrap()), 1);
        self.map::<u8, _, _, 1>("u8 `/`, unaligned", op::Div(FastModDiv::new(7u8).unwrap()), 1);
        self.map::<u64, _, _, 1>("u64 `%`", op::Rem(FastModDiv::new(1u64 << 40 | 1).unwrap()), 0);
        self.map::<i64, _, _, 1>(
            "i64 `mod_floor`",
            op::ModFloor(FastModDiv::new(-7i64).unwrap()),
            0,
        );
        self.map::<u32, _, _, 2>("u32 `/`, no set-up", op::NewtonDiv, 0);
        self.map::<i64, _, _, 2>("i64 `%`, no set-up", op::NewtonRem, 0);
        self.map::<u32, _, _, 1>("u32 `reduce`", op::Reduce(m32), 0);
        self.map::<u32, _, _, 2>("u32 `add`", op::Add(m32), 0);
        self.map::<u32, _, _, 2>("u32 `mul`", op::Mul(m32), 0);
        self.map::<u64, _, _, 1>("u64 `reduce`", op::Reduce(m64), 0);
        self.map::<u64, _, _, 2>("u64 `add`", op::Add(m64), 0);
        self.map::<u64, _, _, 2>("u64 `mul`", op::Mul(m64), 0);

        let (gpu, a, mut b) = (self.gpu, self.buffer::<u64>(GIB), self.buffer::<u64>(GIB));
        let moduli = gpu.upload(&[m64; 2048]).unwrap();
        self.row("u64 `mul`, a modulus a row", a.len(), 3 * GIB, || {
            gpu.map_in_place(op::Mul(PerRow(&moduli)), (&mut b, &a)).unwrap()
        });
        let mut sum = gpu.zeros(1).unwrap();
        self.row("u64 `dot`", a.len(), 2 * GIB, || m64.dot_into(gpu, &a, &b, &mut sum).unwrap());
    }

    fn long_numbers<L: Unsigned, T: Unsigned>(&mut self, length: usize) {
        let (gpu, limbs, q) = (
            self.gpu,
            self.buffer::<L>(2 * GIB),
            LongModulus::new(T::max_value() - T::one()).unwrap(),
        );
        let count = limbs.len() / length;
        let (limbs, mut output) = (limbs.slice(..count * length), gpu.zeros::<T>(count).unwrap());
        let offsets =
            gpu.upload(&Vec::from_iter((0..=count).map(|i| (i * length) as u64))).unwrap();
        let expected = q.remainder(&gpu.stream().clone_dtoh(&limbs.slice(..length)).unwrap());
        for storage in ["by limb", "by number", "with offsets"] {
            let step = |output: &mut CudaSlice<T>| {
                let numbers = match storage {
                    "by limb" => Numbers::by_limb(gpu, &limbs, count),
                    "by number" => Numbers::by_number(gpu, &limbs, count),
                    _ => Numbers::with_offsets(gpu, &limbs, &offsets),
                };
                drop(numbers.unwrap().enqueue_remainders(q, output).unwrap());
            };
            step(&mut output);
            assert!(storage == "by limb" || self.head(&output, 0..1) == [expected]);
            let bytes =
                2 * GIB + count * (size_of::<T>() + if storage == "with offsets" { 8 } else { 0 });
            let name = format!(
                "{length} u{} limbs, {}-bit q, {storage}",
                8 * size_of::<L>(),
                8 * size_of::<T>()
            );
            self.row(&name, limbs.len(), bytes, || step(&mut output));
        }
    }

    /// The peer takes a `%` for each limb and modulus, a thread for each number.
    fn many_moduli(&mut self) {
        let source = r#"
            extern "C" __global__ void run(const unsigned* limbs, const unsigned* moduli, unsigned* out) {
              const unsigned long long count = gridDim.x * blockDim.x, i = blockIdx.x * blockDim.x + threadIdx.x;
              unsigned long long r = 0;
              const unsigned q = moduli[blockIdx.y];
              for (int k = 63; k >= 0; --k) r = (r << 32 | limbs[k * count + i]) % q;
              out[blockIdx.y * count + i] = r;
            }"#;
        let (gpu, count) = (self.gpu, 1 << 18);
        let kernel = gpu.compile(source).unwrap().load_function("run").unwrap();
        let (limbs, plain) =
            (self.buffer::<u32>(count * 256), Vec::from_iter(noise(256).map(|x| x as u32)));
        let moduli = gpu
            .upload(&Vec::from_iter(plain.iter().map(|&q| LongModulus::new(q).unwrap())))
            .unwrap();
        let plain = gpu.upload(&plain).unwrap();
        let [mut found, mut expected] = [(); 2].map(|()| gpu.zeros::<u32>(count * 256).unwrap());
        let shape = LaunchConfig {
            grid_dim: (count as u32 / 256, 256, 1),
            block_dim: (256, 1, 1),
            shared_mem_bytes: 0,
        };
        let ours = |out: &mut CudaSlice<u32>| {
            Numbers::by_limb(gpu, &limbs, count).unwrap().remainders(PerRow(&moduli), out).unwrap()
        };
        let theirs = |out: &mut CudaSlice<u32>| {
            // SAFETY: the arguments are the kernel's, and the grid matches their lengths.
            unsafe {
                gpu.stream().launch_builder(&kernel).arg(&limbs).arg(&plain).arg(out).launch(shape)
            }
            .map(drop)
            .unwrap()
        };
        ours(&mut found);
        theirs(&mut expected);
        assert!(gpu.download(&found).unwrap() == gpu.download(&expected).unwrap());
        let peers: &mut [(_, crate::table::Work)] =
            &mut [("`%`", &mut enqueue(gpu, || theirs(&mut expected)))];
        self.table.row(
            "gpu, 2048-bit numbers, 256 moduli",
            count * 64 * 256,
            &mut enqueue(gpu, || ours(&mut found)),
            peers,
        );
    }

    fn tables_and_draws(&mut self) {
        let (gpu, len) = (self.gpu, GIB / 4);
        let table = PowTable::build(gpu, 65521u32, 1..=100, 1..=10).unwrap();
        let (mut values, mut handles) = (self.buffer::<u32>(GIB), gpu.zeros(len).unwrap());
        gpu.map_in_place(op::Reduce(table.modulus()), &mut values).unwrap();
        self.row("look-ups, the 65521 table", len, 2 * GIB, || {
            table.find(&values, &mut handles).unwrap()
        });

        let (mut generator, mut bytes) = (Mrg32k3a::default(), gpu.zeros::<u8>(GIB).unwrap());
        let mut doubles = gpu.zeros::<f64>(len / 2).unwrap();
        let mut memset = enqueue(gpu, || gpu.stream().memset_zeros(&mut bytes).unwrap());
        let mut ours = enqueue(gpu, || generator.fill(gpu, &mut values).unwrap());
        self.table.row("gpu, filling with u32", len, &mut ours, &mut [("a memset", &mut memset)]);
        let mut ours = enqueue(gpu, || Mrg32k3a::default().fill(gpu, &mut doubles).unwrap());
        self.table.row(
            "gpu, filling with f64",
            len / 2,
            &mut ours,
            &mut [("a memset", &mut memset)],
        );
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
        for len in [1, 1000, 1_000_000, 1_000_000_000u32] {
            let [n, mut found, mut expected] =
                [(); 3].map(|()| gpu.zeros::<u32>(len as usize).unwrap());
            let mut bare = enqueue(gpu, || {
                let mut launch = gpu.stream().launch_builder(&kernel);
                // SAFETY: the arguments are the kernel's, and both buffers have `len` elements.
                unsafe {
                    launch
                        .arg(&n)
                        .arg(&mut expected)
                        .arg(&7u32)
                        .arg(&len)
                        .launch(LaunchConfig::for_num_elems(len))
                }
                .unwrap();
            });
            let mut ours = enqueue(gpu, || gpu.map(op::Div(d), &n, &mut found).unwrap());
            self.table.row(
                &format!("gpu, a call on {len} u32"),
                len as usize,
                &mut ours,
                &mut [("a bare launch", &mut bare)],
            );
        }
    }
}

pub fn rows(table: &mut Table, gpu: &Gpu) {
    let start = std::time::Instant::now();
    gpu.load::<u16, _, _>(&op::Div(FastModDiv::new(7u16).unwrap())).unwrap();
    let first = start.elapsed();
    gpu.load::<u64, _, _>(&op::Pow(FastModulus::new(7u64).unwrap())).unwrap();
    println!(
        "Compiling the first kernel took {first:.0?}, and then u64 `pow` {:.0?}",
        start.elapsed() - first
    );

    let mut bench = Bench { table, gpu, copy: [(); 2].map(|()| gpu.zeros(2 * GIB).unwrap()) };
    bench.small_batches();
    bench.element_wise();
    for length in [4, 20, 64, 4096] {
        bench.long_numbers::<u32, u32>(length);
        bench.long_numbers::<u64, u64>(length);
    }
    bench.long_numbers::<u32, u64>(64);
    bench.long_numbers::<u64, u32>(32);
    bench.many_moduli();
    bench.tables_and_draws();
}
