//! The crate's slices and scalars beside their peers, through criterion. It ends with a table of
//! ratios. Give a filter, such as `cargo bench --features peers -- cpu`, to time some rows only. The others are still
//! set up and checked, unless `WARPMOD_TOPICS` leaves them out, as in `WARPMOD_TOPICS=long,gpu-long`.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg_attr(not(feature = "gpu"), allow(dead_code, reason = "most shapes are for a GPU"))]
mod long;
mod matrices;
mod random;
mod residues;
mod scalars;
mod shapes;
mod table;
mod transforms;

use table::Table;

fn main() {
    let mut table = Table::new();
    let chosen = std::env::var("WARPMOD_TOPICS").ok();
    let mut topic = |name: &str, rows: &dyn Fn(&mut Table)| {
        if chosen.as_ref().is_none_or(|names| names.split(',').any(|one| one == name)) {
            rows(&mut table);
        }
    };
    topic("slices", &cpu::rows);
    topic("scalars", &scalars::rows);
    topic("long", &long::cpu_rows);
    topic("matrices", &matrices::cpu_rows);
    topic("random", &random::cpu_rows);
    topic("residues", &residues::rows);
    topic("shapes", &|table| shapes::rows(table, &warpmod::Cpu::new()));
    topic("transforms", &transforms::cpu_rows);
    #[cfg(feature = "gpu")]
    match warpmod::Gpu::open(0) {
        Ok(device) => {
            topic("gpu-arrays", &|table| gpu::rows(table, &device));
            topic("gpu-long", &|table| long::gpu_rows(table, &device));
            topic("gpu-matrices", &|table| matrices::gpu_rows(table, &device));
            topic("gpu-random", &|table| random::gpu_rows(table, &device));
            topic("gpu-shapes", &|table| shapes::rows(table, &device));
            topic("gpu-transforms", &|table| transforms::gpu_rows(table, &device));
        }
        Err(why) => println!("No GPU rows, because {why}"),
    }
    table.print();
}
