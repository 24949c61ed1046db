// Large allocations on the host. Linux promises memory that it does not have, and kills the program
// that then uses it, so a request is first held against what is free.
#pragma once

#include <cstdint>
#include <fstream>
#include <memory>
#include <new>
#include <string>

namespace warpmod::detail {

inline constexpr uint64_t no_limit = ~uint64_t{0};

/// The number after `key` in a file of such lines, or with no key the file's first word.
inline uint64_t number_in(const std::string& path, const std::string& key, uint64_t otherwise) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && file >> word && word != key;) {
  }
  uint64_t number = 0;
  return file >> number ? number : otherwise;
}

/// The bytes that this process can still take: the least that the machine and each control group
/// around the process leave. A limit that cannot be read does not count. `root` holds proc and sys.
inline uint64_t free_host_bytes(const std::string& root = "") {
  const uint64_t kibibytes = number_in(root + "/proc/meminfo", "MemAvailable:", no_limit);
  uint64_t least = kibibytes == no_limit ? no_limit : kibibytes * 1024;

  // Each line is "number:controllers:path". Version 2 of control groups lists no controllers.
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (getline(groups, number, ':') && getline(groups, controllers, ':') &&
         getline(groups, path)) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && controllers != "memory") continue;
    const std::string top = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory");
    for (std::string folder = top + path; folder.size() >= top.size();
         folder.resize(folder.rfind('/'))) {
      const char* limit_file = is_version_2 ? "/memory.max" : "/memory.limit_in_bytes";
      const uint64_t limit = number_in(folder + limit_file, "", no_limit);
      // Cached files are left out, since the kernel gives those back.
      const uint64_t used =
          number_in(folder + "/memory.stat", is_version_2 ? "anon" : "total_rss", 0);
      const uint64_t left = limit > used ? limit - used : 0;
      if (left < least) least = left;
    }
  }
  return least;
}

/// Whether `bytes` more fit. Asking reads some files, so small requests pass without it.
inline bool host_has_room(uint64_t bytes) {
  constexpr uint64_t unasked = uint64_t{16} << 20;
  return bytes <= unasked || bytes <= free_host_bytes();
}

/// Null if the allocator refuses.
inline std::shared_ptr<void> allocate_on_host(uint64_t bytes) {
  return {::operator new(bytes, std::nothrow), [](void* address) { ::operator delete(address); }};
}

}  // namespace warpmod::detail
