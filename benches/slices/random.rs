//! Random fills at the usual shapes and at extreme ones. On the CPU the peer is the textbook's
//! generator with the standard library's functions, and on a GPU it is a memset.

use std::f64::consts::TAU;
use std::hint::black_box;

use warpmod::{Cpu, Mrg32k3a, NormalDraws};

use crate::table::{Table, agree, repeat};

/// MRG32k3a as L'Ecuyer defines it.
struct Textbook([i64; 6]);

impl Textbook {
    const MODULI: [i64; 2] = [4_294_967_087, 4_294_944_443];

    fn new() -> Self {
        Self([12345; 6])
    }

    fn next(&mut self) -> f64 {
        let ([m1, m2], s) = (Self::MODULI, self.0);
        let x = (1_403_580 * s[1] - 810_728 * s[0]).rem_euclid(m1);
        let y = (527_612 * s[5] - 1_370_589 * s[3]).rem_euclid(m2);
        self.0 = [s[1], s[2], x, s[4], s[5], y];
        (if x > y { x - y } else { x - y + m1 }) as f64
    }

    fn fill_open(&mut self, values: &mut [f64]) {
        values.fill_with(|| self.next() * 2.328306549295728e-10);
    }

    fn fill_normal_f64(&mut self, values: &mut [f64]) {
        for pair in values.chunks_mut(2) {
            let [u, v] = [(); 2].map(|()| self.next() * 2.328306549837829e-10);
            let (radius, (sine, cosine)) = ((-2.0 * u.ln()).sqrt(), (TAU * v).sin_cos());
            pair.iter_mut().zip([sine, cosine]).for_each(|(to, x)| *to = radius * x);
        }
    }

    fn fill_normal_f32(&mut self, values: &mut [f32]) {
        for pair in values.chunks_mut(2) {
            let [u, v] = [(); 2].map(|()| (self.next() * 2.328306549837829e-10) as f32);
            let (radius, (sine, cosine)) = ((-2.0 * u.ln()).sqrt(), (TAU as f32 * v).sin_cos());
            pair.iter_mut().zip([sine, cosine]).for_each(|(to, x)| *to = radius * x);
        }
    }
}

/// `ours` and `theirs` each go on with a stream. Their first values must agree within `error`.
fn cpu_row<T: Copy + Default + Into<f64>>(
    table: &mut Table,
    (name, len, error): (&str, usize, f64),
    mut ours: impl FnMut(&mut Mrg32k3a, &mut [T]),
    theirs: fn(&mut Textbook, &mut [T]),
) {
    let name = format!("cpu, {name}, {len} at a time");
    let (mut generator, mut textbook) = (Mrg32k3a::default(), Textbook::new());
    let [mut a, mut b] = [(); 2].map(|()| vec![T::default(); len]);
    ours(&mut generator, &mut a);
    theirs(&mut textbook, &mut b);
    let near = |(&x, &y): (&T, &T)| if (x.into() - y.into()).abs() <= error { y } else { x }.into();
    let wanted = Vec::from_iter(b.iter().map(|&y| y.into()));
    agree::<f64>(&name, &Vec::from_iter(a.iter().zip(&b).map(near)), &wanted);
    table.row(
        &name,
        len,
        &mut [&mut repeat(|| ours(&mut generator, black_box(&mut a)))],
        &mut [("textbook", &mut repeat(|| theirs(&mut textbook, black_box(&mut b))))],
    );
}

pub fn cpu_rows(table: &mut Table) {
    table.heading("Random draws on one thread", &["warpmod"]);
    let cpu = Cpu::new().single_threaded();
    let (mut floats, mut doubles) = (NormalDraws::new(), NormalDraws::new());
    for len in [1, 33, 1 << 16, 10 << 16] {
        let open = |g: &mut Mrg32k3a, to: &mut [f64]| g.fill_open(&cpu, to).unwrap();
        cpu_row(table, ("filling with open f64", len, 0.0), open, Textbook::fill_open);
        let normal = |g: &mut _, to: &mut [f32]| floats.fill(g, &cpu, to).unwrap();
        cpu_row(table, ("filling with normal f32", len, 1e-5), normal, Textbook::fill_normal_f32);
        let normal = |g: &mut _, to: &mut [f64]| doubles.fill(g, &cpu, to).unwrap();
        cpu_row(table, ("filling with normal f64", len, 1e-14), normal, Textbook::fill_normal_f64);
        (floats, doubles) = Default::default();
    }
    let singly = |g: &mut _, to: &mut [f64]| to.fill_with(|| doubles.next(g));
    cpu_row(table, ("single normal f64", 1000, 1e-14), singly, Textbook::fill_normal_f64);

    let mut textbook = Textbook::new();
    let mut hundred_draws = repeat(|| (0..100).for_each(|_| _ = black_box(textbook.next())));
    let far = || _ = black_box(Mrg32k3a::new(1, black_box(u64::MAX), black_box(u64::MAX)));
    table.row(
        "cpu, the longest set-up",
        1,
        &mut [&mut repeat(far)],
        &mut [("100 textbook draws", &mut hundred_draws)],
    );
}

#[cfg(feature = "gpu")]
pub use gpu::rows as gpu_rows;

#[cfg(feature = "gpu")]
mod gpu {
    use std::cell::RefCell;

    use warpmod::cudarc::driver::{CudaViewMut, ValidAsZeroBits};
    use warpmod::{Backend, Cpu, Draw, Gpu, Method, Mrg32k3a, NormalDraws};

    use crate::gpu::enqueue;
    use crate::table::{Table, agree};

    /// Fills `len` values, from `offset` into a buffer. `last(skipped, values)` gives the CPU's last
    /// ones, which must agree within `error`.
    fn row<T: Draw + ValidAsZeroBits + Into<f64>>(
        (table, gpu): (&mut Table, &Gpu),
        (name, len, offset, error): (&str, usize, usize, f64),
        fill: impl Fn(&Gpu, &mut CudaViewMut<T>),
        last: impl Fn(u64, &mut [T]),
    ) {
        let buffer = &RefCell::new(gpu.zeros::<T>(offset + len).unwrap());
        let mut expected = vec![T::default(); len.min(1000)];
        let skipped = len - expected.len();
        last(skipped as u64, &mut expected);
        let expected = Vec::from_iter(expected.into_iter().map(Into::<f64>::into));
        let clear = || gpu.stream().memset_zeros(&mut *buffer.borrow_mut()).unwrap();
        let [mut fp64, mut integer] = [Method::Fp64, Method::Integer].map(|method| {
            let (with_method, fill) = (gpu.clone().with_method(method), &fill);
            let step = move || fill(&with_method, &mut buffer.borrow_mut().slice_mut(offset..));
            clear();
            step();
            let found =
                gpu.stream().clone_dtoh(&buffer.borrow().slice(offset + skipped..)).unwrap();
            let near =
                |(x, &y): (T, &f64)| if (x.into() - y).abs() <= error { y } else { x.into() };
            agree(name, &Vec::from_iter(found.into_iter().zip(&expected).map(near)), &expected);
            enqueue(gpu, step)
        });
        let memset = &mut enqueue(gpu, clear);
        table.row(name, len, &mut [&mut fp64, &mut integer], &mut [("a memset", memset)]);
    }

    fn normal_row<T: warpmod::FloatDraw + ValidAsZeroBits + Into<f64>>(
        on: (&mut Table, &Gpu),
        shape: (&str, usize, usize, f64),
    ) {
        let start = || (Mrg32k3a::default(), NormalDraws::<T>::new());
        let fill = |gpu: &Gpu, to: &mut CudaViewMut<T>| {
            let (mut generator, mut normal) = start();
            normal.fill(&mut generator, gpu, to).unwrap();
        };
        row(on, shape, fill, |skipped, to| {
            let (mut generator, mut normal) = start();
            normal.skip(&mut generator, skipped);
            normal.fill(&mut generator, &Cpu::new(), to).unwrap();
        });
    }

    pub fn rows(table: &mut Table, gpu: &Gpu) {
        table.heading("Random fills on a GPU", &["FP64", "Integer"]);
        for (shape, len, offset) in [
            ("2^28", 1 << 28, 0),
            ("2^28 - 1, misaligned", (1 << 28) - 1, 1),
            ("10 * 2^28", 10 << 28, 0),
            ("2^20", 1 << 20, 0),
            ("1001", 1001, 0),
        ] {
            let name = |draws| format!("gpu, filling with {draws}, {shape}");
            row::<f32>(
                (table, gpu),
                (&name("open f32"), len, offset, 0.0),
                |gpu, to| Mrg32k3a::default().fill_open(gpu, to).unwrap(),
                |skipped, to| Mrg32k3a::new(0, 0, skipped).fill_open(&Cpu::new(), to).unwrap(),
            );
            normal_row::<f32>((table, gpu), (&name("normal f32"), len, offset, 1e-5));
            normal_row::<f64>((table, gpu), (&name("normal f64"), len, offset, 1e-14));
        }
    }
}
