// A device_ntt against the host's plan, on streams, in a graph and inside a kernel. It needs a GPU.
#include <random>
#include <thread>

#include <warpmod/warpmod.hpp>

#include "../../examples/common.cuh"

using namespace warpmod;

template <class T>
class on_device {
 public:
  explicit on_device(const std::vector<T>& words) : count_(words.size()) {
    check(cudaMalloc(&words_, count_ * sizeof(T)));
    check(cudaMemcpy(words_, words.data(), count_ * sizeof(T), cudaMemcpyDefault));
    check(cudaStreamSynchronize(nullptr));
  }
  on_device(const on_device&) = delete;
  on_device& operator=(const on_device&) = delete;
  ~on_device() { cudaFree(words_); }

  [[nodiscard]] T* get() const { return words_; }

  [[nodiscard]] bool holds(const std::vector<T>& expected) const {
    std::vector<T> found(count_);
    check(cudaMemcpy(found.data(), words_, count_ * sizeof(T), cudaMemcpyDefault));
    return found == expected;
  }

 private:
  T* words_ = nullptr;
  size_t count_;
};

/// Most are reduced.
template <class T>
std::vector<T> random_words(const ntt<T>& plan, size_t polynomials, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<T> words(polynomials * plan.primes().size() * plan.points());
  for (size_t i = 0; i < words.size(); ++i) {
    const uint64_t prime = plan.primes()[i / plan.points() % plan.primes().size()];
    words[i] = static_cast<T>(i % 10007 == 1 ? random() : random() % prime);
  }
  return words;
}

template <class T>
void agree(const ntt<T>& host, const device_ntt<T>& device, size_t polynomials) {
  auto a = random_words(host, polynomials, 1);
  auto b = random_words(host, polynomials, 2);
  const on_device<T> x(a);
  const on_device<T> y(b);
  device.multiply(x.get(), y.get(), polynomials);
  host.multiply(a.data(), b.data(), polynomials);
  require(y.holds(b), "a forward transform");
  require(x.holds(a), "a product");
  device.inverse(x.get(), y.get(), polynomials);
  host.inverse(a.data(), b.data(), polynomials);
  require(y.holds(b) && x.holds(a), "an inverse into another array");
}

template <class T>
void agree_at(int levels, const std::vector<int>& widths, size_t polynomials) {
  const uint64_t points = uint64_t{1} << levels;
  std::vector<uint64_t> primes;
  primes.reserve(widths.size());
  for (const int bits : widths) {
    primes.push_back(bits == 64 ? goldilocks::modulus() : ntt_primes(bits, points, 1)[0]);
  }
  const wrapping wrap = levels % 3 == 0 ? cyclic : negacyclic;
  const ntt<T> host(primes, points, wrap);
  const device_ntt<T> device(primes, points, wrap, nullptr, fp64);
  agree(host, device, polynomials);
  if (levels > 17) return;
  agree(host.with_primes(1, 2).in_natural_order(), device.with_primes(1, 2).in_natural_order(), 1);
}

void every_size() {
  std::vector<std::thread> threads;
  for (int levels = 1; levels <= 21; ++levels) {
    const size_t polynomials = levels < 12 ? (5000 >> levels) + 1 : levels < 18 ? 2 : 1;
    threads.emplace_back([=] { agree_at<uint32_t>(levels, {30, 31, 32}, polynomials); });
    threads.emplace_back([=] { agree_at<uint64_t>(levels, {50, 60, 62, 63, 64}, polynomials); });
  }
  // These do not fit in L2.
  threads.emplace_back([] { agree_at<uint32_t>(13, {31, 31, 31}, 700); });
  threads.emplace_back([] { agree_at<uint64_t>(16, {50, 50, 60}, 60); });
  threads.emplace_back([] { agree_at<uint64_t>(19, {50}, 9); });
  threads.emplace_back([] { agree_at<uint64_t>(23, {50}, 1); });
  threads.emplace_back([] { agree_at<uint32_t>(25, {31}, 1); });
  for (std::thread& thread : threads) thread.join();
}

void threads_streams_and_graphs_share_a_plan() {
  const ntt<uint32_t> host(ntt_primes(31, 16384, 2), 16384, negacyclic);
  const device_ntt<uint32_t> device(host.primes(), 16384, negacyclic);
  const size_t polynomials = 300;
  auto values = random_words(host, polynomials, 3);
  host.forward(values.data(), polynomials);

  const auto round_trips = [&](bool as_graph) {
    const on_device<uint32_t> data(values);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    if (as_graph) check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < 20; ++i) {
      device.inverse(data.get(), polynomials, stream);
      device.forward(data.get(), polynomials, stream);
    }
    if (as_graph) {
      cudaGraph_t graph = nullptr;
      cudaGraphExec_t ready = nullptr;
      check(cudaStreamEndCapture(stream, &graph));
      check(cudaGraphInstantiate(&ready, graph));
      check(cudaGraphLaunch(ready, stream));
    }
    check(cudaStreamSynchronize(stream));
    require(data.holds(values), "round trips beside other streams'");
  };
  std::thread others[] = {std::thread(round_trips, false), std::thread(round_trips, false)};
  round_trips(false);
  for (std::thread& thread : others) thread.join();
  round_trips(true);
}

template <int Points>
__global__ void in_a_block(ntt_view<uint64_t> plan, uint64_t* data, bool is_forward) {
  __shared__ ntt_tile<uint64_t, Points> tile;
  uint64_t* const own = data + size_t{blockIdx.x} * Points;
  for (uint32_t i = threadIdx.x; i < Points; i += blockDim.x) tile[i] = own[i];
  is_forward ? plan.forward(tile, blockIdx.x) : plan.inverse(tile, blockIdx.x);
  for (uint32_t i = threadIdx.x; i < Points; i += blockDim.x) own[i] = tile[i];
}

template <int Points>
void blocks_of_any_size() {
  const ntt<uint64_t> host({ntt_primes(50, Points, 1)[0], ntt_primes(60, Points, 1)[0]}, Points,
                           negacyclic);
  const device_ntt<uint64_t> device(host.primes(), Points, negacyclic);
  auto values = random_words(host, 1, 4);
  const on_device<uint64_t> data(values);
  for (const int threads : {1, 100, 256}) {
    in_a_block<Points><<<2, threads>>>(device.view(), data.get(), true);
    host.forward(values.data(), 1);
    require(data.holds(values), "a block's transform");
    in_a_block<Points><<<2, threads>>>(device.view(), data.get(), false);
    host.inverse(values.data(), 1);
    require(data.holds(values), "a block's inverse");
  }
}

int main() {
  blocks_of_any_size<64>();
  blocks_of_any_size<4096>();
  threads_streams_and_graphs_share_a_plan();
  every_size();
  std::puts("device transforms: ok");
}
