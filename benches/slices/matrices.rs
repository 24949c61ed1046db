//! Products of matrices. Rates count products of words.

use warpmod::{Cpu, FastModulus, MatrixWord, Word};

use crate::table::{Table, agree, noise, repeat};

fn factors<E: Word>(m: u64, [rows, inner, columns]: [usize; 3]) -> (Vec<E>, Vec<E>) {
    let mut a = Vec::from_iter(noise(inner * (rows + columns)).map(|x| E::from_low_bits(x % m)));
    let b = a.split_off(rows * inner);
    (a, b)
}

fn name_of(place: &str, m: u64, [rows, inner, columns]: [usize; 3]) -> String {
    format!("{place}, {rows} x {inner} x {columns}, {}-bit m", m.ilog2() + 1)
}

/// The peer transposes b, and is exact only because its sums fit 128 bits.
fn cpu_row<E: MatrixWord + Word>(table: &mut Table, modulus: u64, shape: [usize; 3]) {
    let (m, name) = (FastModulus::new(modulus).unwrap(), name_of("cpu", modulus, shape));
    let ((a, b), [rows, inner, columns]) = (factors::<E>(modulus, shape), shape);
    let ours = |c: &mut [E]| m.matmul(&Cpu::new().single_threaded(), &a, &b, c, shape).unwrap();
    let theirs = |c: &mut [E]| {
        let down = |column| b.iter().skip(column).step_by(columns).copied();
        let b = Vec::from_iter((0..columns).flat_map(down));
        for (row, entries) in a.chunks(inner).zip(c.chunks_mut(columns)) {
            for (column, entry) in b.chunks(inner).zip(entries) {
                let wide = |&x: &E| u128::from(Into::<u64>::into(x));
                let sum: u128 = row.iter().zip(column).map(|(x, y)| wide(x) * wide(y)).sum();
                *entry = E::from_low_bits(m.reduce(sum));
            }
        }
    };
    let [mut c, mut d] = [(); 2].map(|()| vec![E::zero(); rows * columns]);
    ours(&mut c);
    theirs(&mut d);
    agree(&name, &c, &d);
    let (ours, theirs) = (&mut repeat(|| ours(&mut c)), &mut repeat(|| theirs(&mut d)));
    table.row(&name, rows * inner * columns, &mut [ours], &mut [("128-bit sums", theirs)]);
}

pub fn cpu_rows(table: &mut Table) {
    table.heading("`matmul` on one thread", &["warpmod"]);
    for shape in [[1024; 3], [200; 3], [8, 1000, 1000], [1000, 1000, 1]] {
        cpu_row::<u16>(table, 65521, shape);
        cpu_row::<u32>(table, 2013265921, shape);
        cpu_row::<u64>(table, (1 << 59) - 55, shape);
    }
}

#[cfg(feature = "gpu")]
pub fn gpu_rows(table: &mut Table, gpu: &warpmod::Gpu) {
    use warpmod::{Backend, Gpu, PreparedMatrix, Side};

    use crate::gpu::enqueue;

    fn row<E: MatrixWord + Word>(table: &mut Table, gpu: &Gpu, modulus: u64, n: usize) {
        let (m, name) = (FastModulus::new(modulus).unwrap(), name_of("gpu", modulus, [n; 3]));
        let ((a, b), mut first_row) = (factors::<E>(modulus, [n; 3]), vec![E::zero(); n]);
        m.matmul(&Cpu::new(), &a[..n], &b, &mut first_row, [1, n, n]).unwrap();
        let [a, b] = [a, b].map(|words| gpu.upload(&words).unwrap());
        let prepared = PreparedMatrix::build(gpu, m, Side::Right, &b, [n, n]).unwrap();
        let [mut c, mut d] = [(); 2].map(|()| gpu.zeros::<E>(n * n).unwrap());
        m.matmul(gpu, &a, &b, &mut c, [n; 3]).unwrap();
        agree(&name, &gpu.download(&c).unwrap()[..n], &first_row);
        let ours = &mut enqueue(gpu, || m.matmul(gpu, &a, &prepared, &mut c, [n; 3]).unwrap());
        let whole = &mut enqueue(gpu, || m.matmul(gpu, &a, &b, &mut d, [n; 3]).unwrap());
        table.row(&name, n * n * n, &mut [ours], &mut [("unprepared", whole)]);
    }

    table.heading("`matmul` on a GPU", &["b prepared"]);
    for n in [4096, 300] {
        row::<u16>(table, gpu, 65521, n);
        row::<u32>(table, gpu, 2013265921, n);
        row::<u64>(table, gpu, 1152921504606584833, n);
    }
}
