//! Long numbers and power tables, at shapes that are hard to share among threads.

use warpmod::{Backend, Cpu, LongModulus, Numbers, PerRow, PowTable, Unsigned};

use crate::table::{Table, agree, noise, repeat};

#[derive(Clone, Copy)]
enum Storage {
    /// The count and the length.
    ByNumber(usize, usize),
    ByLimb(usize, usize),
    /// The count, and the length of each number from its index.
    Ragged(usize, fn(usize) -> usize),
}
use Storage::{ByLimb, ByNumber, Ragged};

/// A name, the numbers, and how many moduli there are.
type Shape = (&'static str, Storage, usize);

const ONE_AMONG_MANY: Storage = Ragged((1 << 21) + 1, |i| if i == 1 << 20 { 1 << 24 } else { 16 });
/// Each doubling of the length, from 4 limbs to 2^21, has an equal share of the limbs.
const EVERY_SIZE: Storage = Ragged(1 << 20, |i| 4 << (i | 1 << 19).trailing_zeros());

/// These run for each pair of widths.
const MAIN_SHAPES: [Shape; 3] = [
    ("one number of 2^26", ByNumber(1, 1 << 26), 1),
    ("2^21 numbers of 16 and one of 2^24", ONE_AMONG_MANY, 1),
    ("one number of 2^24, 2 moduli", ByNumber(1, 1 << 24), 2),
];

const OTHER_SHAPES: [Shape; 10] = [
    ("1000 numbers of 2^16", ByNumber(1000, 1 << 16), 1),
    ("numbers of every size", EVERY_SIZE, 1),
    ("2 numbers of 2^25, by limb", ByLimb(2, 1 << 25), 1),
    ("100 numbers of 2^19, by limb", ByLimb(100, 1 << 19), 1),
    ("2^23 numbers of 4, 2 moduli", ByNumber(1 << 23, 4), 2),
    ("2^20 numbers of 64, 2 moduli", ByNumber(1 << 20, 64), 2),
    ("numbers of every size, 16 moduli", EVERY_SIZE, 16),
    ("one number of 2^22, 256 moduli", ByNumber(1, 1 << 22), 256),
    ("2 numbers of 2^21, by limb, 256 moduli", ByLimb(2, 1 << 21), 256),
    ("one number of 2^12, 2^16 moduli", ByNumber(1, 1 << 12), 1 << 16),
];

/// A shape's buffers on a back end.
struct Batch<B: Backend, L: Unsigned, T: Unsigned> {
    storage: Storage,
    limbs: B::Owned<L>,
    offsets: B::Owned<u64>,
    moduli: B::Owned<LongModulus<T>>,
    only_modulus: Option<LongModulus<T>>,
    remainders: usize,
}

impl<L: Unsigned, T: Unsigned> Batch<Cpu, L, T> {
    fn new(storage: Storage, moduli: usize) -> Self {
        let mut offsets = vec![0];
        let (count, limbs) = match storage {
            ByNumber(count, length) | ByLimb(count, length) => (count, count * length),
            Ragged(count, length) => {
                (0..count).for_each(|i| offsets.push(offsets[i] + length(i) as u64));
                (count, offsets[count] as usize)
            }
        };
        let limbs =
            noise(limbs).map(|x| L::from(x >> (64 - 8 * size_of::<L>())).unwrap()).collect();
        let modulus = |i| LongModulus::new(T::max_value() - T::from(2 * i + 58).unwrap()).unwrap();
        let (only_modulus, remainders) = ((moduli == 1).then(|| modulus(0)), count * moduli);
        let moduli = (0..moduli).map(modulus).collect();
        Self { storage, limbs, offsets, moduli, only_modulus, remainders }
    }

    fn results(&self, on: Cpu) -> Vec<T> {
        let mut output = vec![T::zero(); self.remainders];
        self.enqueue(&on, &mut output);
        output
    }
}

impl<B: Backend, L: Unsigned, T: Unsigned> Batch<B, L, T> {
    fn enqueue(&self, on: &B, output: &mut B::Owned<T>) {
        let numbers = match self.storage {
            ByNumber(count, _) => Numbers::by_number(on, &self.limbs, count),
            ByLimb(count, _) => Numbers::by_limb(on, &self.limbs, count),
            Ragged(..) => Numbers::with_offsets(on, &self.limbs, &self.offsets),
        };
        let check = match self.only_modulus {
            Some(q) => numbers.unwrap().enqueue_remainders(q, output),
            None => numbers.unwrap().enqueue_remainders(PerRow(&self.moduli), output),
        };
        drop(check.unwrap());
    }
}

fn name_of<L, T>(place: &str, shape: &str) -> String {
    format!("{place}, {shape}, u{} limbs, {}-bit q", 8 * size_of::<L>(), 8 * size_of::<T>())
}

/// Rates count limbs times moduli.
pub fn cpu_rows(table: &mut Table) {
    table.heading("Hard shapes, on all threads", &["warpmod"]);
    for (name, storage, moduli) in MAIN_SHAPES {
        let (name, batch) =
            (name_of::<u64, u64>("cpu", name), &Batch::<_, u64, u64>::new(storage, moduli));
        let cpus = [Cpu::new(), Cpu::new().single_threaded()];
        agree(&name, &batch.results(cpus[0]), &batch.results(cpus[1]));
        let [mut all, mut one] = cpus.map(|cpu| {
            let mut output = vec![0; batch.remainders];
            repeat(move || batch.enqueue(&cpu, &mut output))
        });
        table.row(
            &name,
            batch.limbs.len() * moduli,
            &mut [&mut all],
            &mut [("one thread", &mut one)],
        );
    }

    let build = |cpu| PowTable::build(&cpu, u64::MAX - 58, 1..=10_000, 1..=1000).unwrap();
    let (name, cpus) = ("cpu, building 10^7 pairs", [Cpu::new(), Cpu::new().single_threaded()]);
    let [shared, alone] = cpus.map(|cpu| Vec::from_iter(build(cpu).pairs(1 << 60)));
    agree(name, &shared, &alone);
    let [mut all, mut one] = cpus.map(|cpu| repeat(move || drop(build(cpu))));
    table.row(name, 10_000_000, &mut [&mut all], &mut [("one thread", &mut one)]);
}

#[cfg(feature = "gpu")]
pub use on_gpu::gpu_rows;

#[cfg(feature = "gpu")]
mod on_gpu {
    use warpmod::{Gpu, Method};

    use super::*;
    use crate::gpu::enqueue;

    fn upload<L: Unsigned, T: Unsigned>(gpu: &Gpu, host: &Batch<Cpu, L, T>) -> Batch<Gpu, L, T> {
        Batch {
            storage: host.storage,
            limbs: gpu.upload(&host.limbs).unwrap(),
            offsets: gpu.upload(&host.offsets).unwrap(),
            moduli: gpu.upload(&host.moduli).unwrap(),
            only_modulus: host.only_modulus,
            remainders: host.remainders,
        }
    }

    /// The peer copies as many bytes as the row reads and writes. With many moduli the arithmetic is
    /// the limit instead, and the row's own rate is what counts.
    fn row<L: Unsigned, T: Unsigned>(table: &mut Table, gpu: &Gpu, (name, storage, moduli): Shape) {
        let (name, host) = (name_of::<L, T>("gpu", name), Batch::<_, L, T>::new(storage, moduli));
        let (batch, expected) = (&upload(gpu, &host), host.results(Cpu::new()));
        let [mut fp64, mut integer] = [Method::Fp64, Method::Integer].map(|method| {
            let (on, mut output) =
                (gpu.clone().with_method(method), gpu.zeros(expected.len()).unwrap());
            batch.enqueue(&on, &mut output);
            agree(&name, &gpu.download(&output).unwrap(), &expected);
            enqueue(gpu, move || batch.enqueue(&on, &mut output))
        });
        let bytes =
            size_of_val(&*host.limbs) + size_of_val(&*host.offsets) + size_of_val(&*expected);
        let [from, mut to] = [(); 2].map(|()| gpu.zeros::<u8>(bytes / 2).unwrap());
        let mut copy = enqueue(gpu, || gpu.stream().memcpy_dtod(&from, &mut to).unwrap());
        let work = host.limbs.len() * moduli;
        table.row(&name, work, &mut [&mut fp64, &mut integer], &mut [("a copy", &mut copy)]);
    }

    /// Rates count the table's pairs.
    fn answers(table: &mut Table, gpu: &Gpu) {
        let powers = PowTable::build(gpu, u64::MAX - 58, 1..=1 << 20, 0..10).unwrap();
        for (name, value) in [("a few pairs", 1 << 12), ("2^20 pairs", 1)] {
            let name = format!("gpu, {name} from a table of 10^7");
            let copied = || Vec::from_iter(powers.copy_to(&Cpu::new()).unwrap().pairs(value));
            agree(&name, &powers.pairs(value).unwrap(), &copied());
            let mut ours = repeat(|| drop(powers.pairs(value).unwrap()));
            let peer = &mut repeat(|| drop(copied()));
            table.row(&name, powers.len(), &mut [&mut ours], &mut [("copying the table", peer)]);
        }

        // This row counts the values that are asked about. One in 2^16 is a hit.
        let (name, len) = ("gpu, the hits among 2^26 values", 1 << 26);
        let powers = PowTable::build(gpu, u64::MAX - 58, 1..=2000, 3..=100).unwrap();
        let values = Vec::from_iter(noise(len).map(|x| if x >> 48 == 0 { 1 << 12 } else { x }));
        let (values, mut handles) = (gpu.upload(&values).unwrap(), gpu.zeros(len).unwrap());
        let mut by_handles = || {
            powers.find(&values, &mut handles).unwrap();
            let all = gpu.download(&handles).unwrap();
            Vec::from_iter((0..len).filter(|&i| all[i] != warpmod::Handle::ABSENT))
        };
        agree(name, &powers.hits(&values).unwrap(), &by_handles());
        let mut ours = repeat(|| drop(powers.hits(&values).unwrap()));
        let peer = &mut repeat(|| drop(by_handles()));
        table.row(name, len, &mut [&mut ours], &mut [("`find` and a download", peer)]);
    }

    /// Rates count limbs times moduli.
    pub fn gpu_rows(table: &mut Table, gpu: &Gpu) {
        table.heading("Long numbers at hard shapes", &["FP64", "Integer"]);
        for shape in MAIN_SHAPES {
            row::<u32, u64>(table, gpu, shape);
            row::<u64, u32>(table, gpu, shape);
        }
        for shape in MAIN_SHAPES.into_iter().chain(OTHER_SHAPES) {
            row::<u32, u32>(table, gpu, shape);
            row::<u64, u64>(table, gpu, shape);
        }
        row::<u32, u32>(table, gpu, ("one number of 10 * 2^26", ByNumber(1, 10 << 26), 1));
        table.heading("Answers from a GPU's power table", &["warpmod"]);
        answers(table, gpu);
    }
}
