//! CUDA graphs.

use warpmod::cudarc::driver::sys::{CUgraphInstantiate_flags, CUstreamCaptureMode};
use warpmod::cudarc::driver::{CudaContext, LaunchConfig, PushKernelArg};
use warpmod::gpu::Kept;
use warpmod::{
    Backend, Error, FastModDiv, FastModulus, Gpu, Handle, Ntt, PowTable, Result, RnsBasis,
    Wrapping, op,
};

use crate::gpu::{another_stream, gpu};

const RELAXED: CUstreamCaptureMode = CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED;

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, words: &str) {
    let error = outcome.err();
    assert!(matches!(error, Some(Error::Graph(text)) if text.contains(words)), "{error:?}");
}

fn halve() -> op::Div<FastModDiv<u32>> {
    op::Div(FastModDiv::new(2).unwrap())
}

fn plan(gpu: &Gpu, primes: &[u32]) -> Ntt<u32, Gpu> {
    Ntt::build(gpu, primes, 4, Wrapping::Cyclic).unwrap()
}

fn on_another_thread<R: Send>(work: impl FnOnce() -> R + Send) -> R {
    std::thread::scope(|scope| scope.spawn(work).join().unwrap())
}

#[test]
#[ignore = "needs a GPU"]
fn a_graph_outlives_everything_else_on_any_stream() {
    for gpu in [Gpu::open(0).unwrap(), gpu()] {
        let table = PowTable::build(&gpu, 65521u32, 1..=100, 1..=10).unwrap();
        let (reader, m) = (Gpu::open(0).unwrap(), FastModulus::new(1000u32).unwrap());
        let kept = (
            table,
            gpu.upload(&[200u32, 8]).unwrap(),
            gpu.zeros(2).unwrap(),
            gpu.zeros(1).unwrap(),
        );
        let graph = gpu.capture(kept, |gpu, (table, values, handles, sum)| {
            gpu.map_in_place(halve(), &mut *values)?;
            table.find(values, handles)?;
            m.dot_into(gpu, values, values, sum)
        });
        drop(gpu);
        let run = move || {
            let mut graph = graph.unwrap();
            (0..3).for_each(|_| graph.launch().unwrap());
            graph.into_kept()
        };
        let (table, values, handles, sum) = std::thread::spawn(run).join().unwrap();
        assert_eq!([values, sum].map(|x| reader.download(&x).unwrap()), [vec![25, 1], vec![626]]);
        let found: Vec<Handle> = reader.download(&handles).unwrap();
        let host = table.copy_to(&warpmod::Cpu::new()).unwrap();
        assert!(host.pairs_at(found[0]).eq([(5, 2), (25, 1)]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn each_launch_reports_its_own_rejections() {
    let gpu = gpu();
    let (mut n, d) = (gpu.upload(&[64u32, 64]).unwrap(), gpu.upload(&[2u32, 0]).unwrap());
    let mut graph = gpu
        .capture((&mut n, d), |gpu, (n, d)| gpu.map_in_place(op::NewtonDiv, (&mut **n, &*d)))
        .unwrap();
    assert_eq!(graph.launch(), Err(Error::ZeroDivisorAt(1)));
    gpu.stream().memcpy_htod(&[4u32, 4], &mut graph.kept_mut().1).unwrap();
    assert_eq!(graph.launch(), Ok(()));

    graph.kept_mut().1 = gpu.upload(&[1, 1]).unwrap();
    assert_refused(graph.launch(), "replaced");
    drop(graph);
    assert_eq!(gpu.download(&n).unwrap(), [8, 16]);
}

#[test]
#[ignore = "needs a GPU"]
fn what_a_replay_could_not_keep_is_refused() {
    let gpu = gpu();
    let [mut kept, mut other] = [(); 2].map(|()| gpu.upload(&[8u32]).unwrap());
    assert_refused(
        gpu.capture(&mut kept, |_, _| gpu.map_in_place(halve(), &mut other)),
        "only the buffers",
    );
    assert_refused(gpu.capture(&mut kept, |gpu, _| gpu.upload(&[1u8]).map(drop)), "upload");
    assert_refused(gpu.capture(&mut kept, |gpu, kept| gpu.download(kept).map(drop)), "download");
    assert_refused(gpu.capture(&mut kept, |gpu, _| gpu.zeros::<u8>(1).map(drop)), "allocate");
    let nested = gpu.capture(&mut kept, |gpu, _| gpu.capture(&mut other, |_, _| Ok(())).map(drop));
    assert_refused(nested, "already");
    let copy = gpu.capture(&mut kept, |gpu, _| {
        let fresh = gpu.stream().alloc_zeros::<u8>(1)?;
        drop(fresh);
        Ok(())
    });
    assert_refused(copy, "allocations");
    let panicking =
        std::panic::AssertUnwindSafe(|| gpu.capture(&mut kept, |_, _| panic!()).is_ok());
    assert!(std::panic::catch_unwind(panicking).is_err());

    gpu.map_in_place(halve(), &mut kept).unwrap();
    assert_eq!([kept, other].map(|x| gpu.download(&x).unwrap()), [[4], [8]]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_graph_can_hold_a_users_kernel() {
    for gpu in [Gpu::open(0).unwrap(), gpu()] {
        let module = gpu.compile(r#"extern "C" __global__ void run(unsigned* x) { *x += 100; }"#);
        let kept = (module.unwrap().load_function("run").unwrap(), gpu.upload(&[20u32]).unwrap());
        let graph = gpu.capture(kept, |gpu, (kernel, values)| {
            let one =
                LaunchConfig { grid_dim: (1, 1, 1), block_dim: (1, 1, 1), shared_mem_bytes: 0 };
            // SAFETY: the kernel updates one word, and the graph keeps both.
            unsafe { gpu.stream().launch_builder(kernel).arg(&mut *values).launch(one) }?;
            gpu.map_in_place(halve(), values)
        });
        let mut graph = graph.unwrap();
        (0..2).for_each(|_| graph.launch().unwrap());
        assert_eq!(gpu.download(&graph.kept().1).unwrap(), [80]);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn capturing_by_hand_takes_the_unsafe_step_of_turning_off_event_tracking() {
    let context = CudaContext::new(0).unwrap();
    let gpu = Gpu::new(another_stream(&context)).unwrap();
    // SAFETY: this handle has one stream.
    unsafe { context.disable_event_tracking() };
    let mut values = gpu.upload(&[800u32]).unwrap();
    gpu.load::<u32, _, _>(&halve()).unwrap();

    gpu.stream().begin_capture(RELAXED).unwrap();
    assert_refused(gpu.upload(&[1u8]), "upload");
    gpu.map_in_place(halve(), &mut values).unwrap();
    // SAFETY: this is the default.
    unsafe { context.enable_event_tracking() };
    assert_refused(gpu.map_in_place(halve(), &mut values), "Gpu::capture");
    let graph = gpu.stream().end_capture(CUgraphInstantiate_flags(0)).unwrap().unwrap();
    (0..3).for_each(|_| graph.launch().unwrap());
    assert_eq!(gpu.download(&values).unwrap(), [100]);
}

#[test]
#[ignore = "needs a GPU"]
fn other_threads_cannot_use_a_captures_gpu_or_buffers() {
    for gpu in [Gpu::open(0).unwrap(), gpu()] {
        let [data, shared, mut own] = [(); 3].map(|()| gpu.upload(&[8u32; 4]).unwrap());
        let kept = (plan(&gpu, &[17]), data, &shared);
        let graph = gpu.capture(kept, |inner, (plan, data, shared)| {
            on_another_thread(|| {
                assert_refused(inner.map_in_place(halve(), &mut *data), "only the thread");
                assert_refused(inner.map_in_place(halve(), &mut own), "only the thread");
                assert_refused(inner.upload(&[1u8]), "only the thread");
                assert_refused(
                    gpu.map_in_place(halve(), &mut data.slice_mut(1..)),
                    "only the thread",
                );
                assert_refused(gpu.download(data), "only the thread");
                assert_refused(plan.forward(&mut *data), "only the thread");

                // What the graph only reads is still anyone's to read.
                gpu.map(halve(), *shared, &mut own).unwrap();
                plan.forward(&mut own).unwrap();
            });
            inner.map_in_place(halve(), data)
        });
        let mut graph = graph.unwrap();
        graph.launch().unwrap();
        assert_eq!(gpu.download(&graph.kept().1).unwrap(), [4; 4]);
        assert_eq!(gpu.download(&own).unwrap(), [16, 0, 0, 0]);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_captures_stream_gives_no_way_around_its_checks() {
    let (gpu, mut escaped) = (gpu(), None);
    let graph = gpu.capture(gpu.upload(&[8u32]).unwrap(), |inner, data| {
        let stream = inner.stream();
        assert!(stream.context().is_event_tracking());
        assert_refused(Gpu::new(stream.clone()), "your own kernels");
        on_another_thread(|| {
            assert_refused(Gpu::new(stream.clone()), "your own kernels");
            let mut fresh = another_stream(stream.context()).alloc_zeros::<u32>(1).unwrap();
            assert_refused(inner.map_in_place(halve(), &mut fresh), "only the thread");
        });
        escaped = Some((inner.clone(), stream.clone()));
        inner.map_in_place(halve(), data)
    });
    let mut graph = graph.unwrap();
    graph.launch().unwrap();
    let (mut data, (inner, stream)) = (graph.into_kept(), escaped.unwrap());

    // Afterwards they are an ordinary `Gpu` and an ordinary stream.
    assert_eq!(inner.stream(), gpu.stream());
    inner.map_in_place(halve(), &mut data).unwrap();
    drop(inner);
    Gpu::new(stream).unwrap().map_in_place(halve(), &mut data).unwrap();
    assert_eq!(gpu.download(&data).unwrap(), [1]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_graph_refuses_anything_replaced_whatever_its_address() {
    fn refuses<K: Kept>(gpu: &Gpu, kept: K, replace: impl Fn(&K) -> K) {
        let kept = (kept, gpu.upload(&[8u32]).unwrap());
        let graph = gpu.capture(kept, |gpu, (_, data)| gpu.map_in_place(halve(), data));
        let mut graph = graph.unwrap();
        graph.launch().unwrap();
        // The second would take the address of the original, if that had been freed.
        for _ in 0..2 {
            graph.kept_mut().0 = replace(&graph.kept().0);
            assert_refused(graph.launch(), "replaced");
        }
    }
    let gpu = &gpu();
    refuses(gpu, plan(gpu, &[17]), |_| plan(gpu, &[41]));
    refuses(gpu, plan(gpu, &[17]), Ntt::in_natural_order);
    refuses(gpu, plan(gpu, &[17, 41]), |plan| plan.with_primes(0..1).unwrap());
    let table = |modulus: u32| PowTable::build(gpu, modulus, 1..=100, 1..=10).unwrap();
    refuses(gpu, table(65521), |_| table(65519));
    let basis = |moduli: [u32; 2]| RnsBasis::build(gpu, &moduli).unwrap();
    refuses(gpu, basis([3, 5]), |_| basis([7, 11]));
    let module = || gpu.compile(r#"extern "C" __global__ void run() {}"#).unwrap();
    refuses(gpu, module(), |_| module());
    refuses(gpu, module().load_function("run").unwrap(), |_| {
        module().load_function("run").unwrap()
    });

    // A clone is the same plan.
    let kept = (plan(gpu, &[17]), gpu.upload(&[1u32; 4]).unwrap());
    let mut graph = gpu.capture(kept, |_, (plan, data)| plan.forward(data)).unwrap();
    graph.kept_mut().0 = graph.kept().0.clone();
    graph.launch().unwrap();
    assert_eq!(gpu.download(&graph.kept().1).unwrap(), [4, 0, 0, 0]);
}

#[test]
#[ignore = "needs a GPU"]
fn drops_on_another_thread_leave_a_capture_alone() {
    let others = [Gpu::open(0).unwrap(), gpu()].map(|other| {
        let (plan, mut data) = (plan(&other, &[17]), other.upload(&[1u32; 4]).unwrap());
        plan.forward(&mut data).unwrap();
        let graph = other.capture(data, |gpu, data| gpu.map_in_place(halve(), data)).unwrap();
        (plan, graph, PowTable::build(&other, 65521u32, 1..=100, 1..=10).unwrap(), other)
    });
    let gpu = gpu();
    let graph = gpu.capture(gpu.upload(&[8u32]).unwrap(), |gpu, data| {
        gpu.map_in_place(halve(), &mut *data)?;
        on_another_thread(move || drop(others));
        gpu.map_in_place(halve(), data)
    });
    let mut graph = graph.unwrap();
    graph.launch().unwrap();
    assert_eq!(gpu.download(graph.kept()).unwrap(), [2]);
}
