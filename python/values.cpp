// What the Python package calls: the constructors of the C++ types, found by the types' names.
// It uses the headers, since the C ABI's files would bring every array loop into the build.
#include <cstring>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <warpmod/division/fast_mod_div.hpp>
#include <warpmod/division/strided_layout.hpp>
#include <warpmod/modular/dynamic_fold.hpp>
#include <warpmod/modular/prime_field.hpp>
#include <warpmod/modular/shoup_ring.hpp>

using namespace warpmod;

namespace {

/// A value's bytes, or a refusal.
struct outcome {
  warpmod_status status = WARPMOD_OK;
  std::string bytes{};

  template <class Part>
  outcome& append(const Part* parts, size_t count) {
    bytes.append(reinterpret_cast<const char*>(parts), count * sizeof(Part));
    return *this;
  }
};

template <class Value>
outcome made(const Value& value) {
  return outcome{}.append(&value, 1);
}

/// A divisor or a ring, from one integer of type T.
template <class Value, class T>
outcome make_value(const int128* arguments) {
  const auto x = detail::resize<T>(arguments[0]);
  const warpmod_status status = Value::check(x);
  return status == WARPMOD_OK ? made(Value(x)) : outcome{status};
}

template <class T>
outcome make_fold(const int128* arguments) {
  const auto k = detail::resize<int64_t>(arguments[0]);
  const auto c = detail::resize<T>(arguments[1]);
  const warpmod_status status = detail::check_fold<T>(k, c);
  return status == WARPMOD_OK ? made(dynamic_fold<T>(k, c)) : outcome{status};
}

template <class T>
outcome make_multiplier(const int128* arguments) {
  const auto m = detail::resize<T>(arguments[1]);
  const warpmod_status status = shoup_ring<T>::check(m);
  return status == WARPMOD_OK ? made(shoup_ring<T>(m).multiplier(arguments[0])) : outcome{status};
}

/// A layout of any capacity and any number of operands. The arguments are its capacity, operands,
/// rank and whether the last axis is fastest, then the extents, then each operand's strides.
template <class Index, class Offset>
outcome make_layout(const int128* arguments) {
  const auto next = [&] { return (arguments++)->low; };
  const uint64_t capacity = next();
  const uint64_t operands = next();
  const uint64_t rank = next();
  const dimension_order order = next() != 0 ? last_fastest : first_fastest;
  std::vector<dim_list> lists;
  std::vector<int64_t> values(rank);
  while (lists.size() < 1 + operands) {
    for (int64_t& value : values) value = static_cast<int64_t>(next());
    lists.emplace_back(values);
  }

  const detail::layout_request<> request{lists[0], &lists[1], static_cast<int>(operands)};
  const warpmod_status status =
      detail::check_layout<Index, Offset>(request, 0, static_cast<int>(capacity));
  if (status != WARPMOD_OK) return {status};
  std::vector<detail::axis_state_t<Index>> axes(capacity);
  std::vector<warpmod_weight> weights(operands * capacity);
  const warpmod_shape shape =
      detail::fill_layout(request, order, static_cast<int>(capacity), axes.data(), weights.data());
  return made(shape).append(axes.data(), axes.size()).append(weights.data(), weights.size());
}

/// Every constructor, by the name of its type.
struct constructors {
  std::map<std::string, outcome (*)(const int128*)> by_name;

  constructors() {
    add_divisors<uint8_t, int8_t, uint16_t, int16_t, uint32_t, int32_t, uint64_t, int64_t, uint128,
                 int128>();
    add_layouts<uint32_t>(), add_layouts<int32_t>();
    add_layouts<uint64_t>(), add_layouts<int64_t>();
    add_rings<uint32_t>(), add_rings<uint64_t>();
  }

  /// As in "uint32_t" and "int128".
  template <class T>
  static std::string name() {
    return (detail::has_sign<T> ? "int" : "uint") + std::to_string(8 * sizeof(T)) +
           (detail::is_128<T> ? "" : "_t");
  }

  template <class... T>
  void add_divisors() {
    ((by_name["fast_mod_div<" + name<T>() + ">"] = make_value<fast_mod_div<T>, T>), ...);
  }

  /// A layout's name leaves out the rank and the operands.
  template <class Index>
  void add_layouts() {
    const std::string start = "strided_layout<" + name<Index>() + ", ";
    by_name[start + "uint32_t>"] = make_layout<Index, uint32_t>;
    by_name[start + "int32_t>"] = make_layout<Index, int32_t>;
    by_name[start + "uint64_t>"] = make_layout<Index, uint64_t>;
    by_name[start + "int64_t>"] = make_layout<Index, int64_t>;
  }

  template <class T>
  void add_rings() {
    const std::string of_t = "<" + name<T>() + ">";
    by_name["fast_modulus" + of_t] = make_value<fast_modulus<T>, T>;
    by_name["prime_field" + of_t] = make_value<prime_field<T>, T>;
    by_name["montgomery_ring" + of_t] = make_value<montgomery_ring<T>, T>;
    by_name["fp64_ring" + of_t] = make_value<fp64_ring<T>, T>;
    by_name["dynamic_fold" + of_t] = make_fold<T>;
    by_name["fixed_multiplier" + of_t] = make_multiplier<T>;
    add_shoup_rings<T>(std::make_integer_sequence<int, 15>{});
  }

  /// With slacks of 2 and up.
  template <class T, int... Extra>
  void add_shoup_rings(std::integer_sequence<int, Extra...> /*extra*/) {
    const std::string start = "shoup_ring<" + name<T>() + ", ";
    ((by_name[start + std::to_string(2 + Extra) + ">"] = make_value<shoup_ring<T, 2 + Extra>, T>),
     ...);
  }
};

}  // namespace

/// Returns the reason for a refusal. Otherwise it returns null, and points `bytes` at the new
/// value, which lasts until this thread's next call. The caller has checked that each argument fits
/// its type.
extern "C" const char* warpmod_construct(const char* type, const int128* arguments,
                                         const char** bytes, size_t* size) {
  static const constructors known;
  thread_local outcome last;
  const auto found = known.by_name.find(type);
  if (found == known.by_name.end()) return reason(WARPMOD_BAD_ARGUMENT);
  last = found->second(arguments);
  *bytes = last.bytes.data();
  *size = last.bytes.size();
  return last.status == WARPMOD_OK ? nullptr : reason(last.status);
}
