// The free memory of machines and control groups, as their files would show it.
#include <filesystem>
#include <fstream>
#include <random>

#include "check.hpp"

TEST_FN void run(checker& check) {
  namespace fs = std::filesystem;
  const fs::path root =
      fs::temp_directory_path() / ("warpmod" + std::to_string(std::random_device{}()));
  const auto put = [&](const char* name, const char* text) {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  const auto free = [&] { return detail::free_host_bytes(root.string()); };

  CHECK(free() == detail::no_limit);  // With no /proc, the allocator decides.
  put("proc/meminfo", "MemTotal: 90 kB\nMemFree: 5 kB\nMemAvailable:   40 kB\n");
  CHECK(free() == 40960);

  // The tightest group may be any of those around the process.
  put("proc/self/cgroup", "0::/outer/inner\n");
  put("sys/fs/cgroup/outer/inner/memory.max", "max\n");
  put("sys/fs/cgroup/outer/memory.max", "30000\n");
  put("sys/fs/cgroup/outer/memory.stat", "file 25000\nanon 1000\n");
  CHECK(free() == 29000);
  put("sys/fs/cgroup/outer/inner/memory.max", "20000\n");
  CHECK(free() == 20000);
  put("proc/self/cgroup", "0::/\n");
  put("sys/fs/cgroup/memory.max", "10000\n");
  CHECK(free() == 10000);

  put("proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n");
  put("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "5000\n");
  put("sys/fs/cgroup/memory/job/memory.stat", "rss 1\ntotal_rss 6000\n");
  CHECK(free() == 0);
  fs::remove_all(root);

  CHECK(detail::host_has_room(1) &&
        (!fs::exists("/proc/meminfo") || !detail::host_has_room(1ULL << 60)));
}
