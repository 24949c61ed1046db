//! The crate's slices and scalars beside their peers, through criterion. It ends with a table of
//! ratios. Give a filter, such as `cargo bench -- cpu`, to run some rows only.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
mod long;
mod random;
mod residues;
mod scalars;
mod shapes;
mod table;
#[cfg(any(feature = "gpu", feature = "peer-tfhe-ntt"))]
mod transforms;

fn main() {
    let mut table = table::Table::new();
    cpu::rows(&mut table);
    long::cpu_rows(&mut table);
    scalars::rows(&mut table);
    random::cpu_rows(&mut table);
    residues::rows(&mut table);
    shapes::rows(&mut table, &warpmod::Cpu::new());
    #[cfg(feature = "peer-tfhe-ntt")]
    transforms::cpu_rows(&mut table);
    #[cfg(feature = "gpu")]
    match warpmod::Gpu::open(0) {
        Ok(device) => {
            gpu::rows(&mut table, &device);
            random::gpu_rows(&mut table, &device);
            long::gpu_rows(&mut table, &device);
            shapes::rows(&mut table, &device);
            transforms::gpu_rows(&mut table, &device);
        }
        Err(why) => println!("No GPU rows, because {why}"),
    }
    table.print();
}
