// Residue number systems.
//
// Residues are [polynomial][modulus][point]. Any word is taken as its residue, and results are
// reduced. Calls allocate nothing, and are safe from many threads. Copies share their tables. A bad
// argument throws setup_error, as does an output that overlaps its input.
//
// These types are for the host. Those of device_rns_basis.cuh have the same calls, and only they
// take a stream.
#pragma once

#include <warpmod/transforms/detail/rns/owner.hpp>

namespace warpmod {

/// Long numbers below Q as their residues: their remainders by some moduli, whose product is Q. No
/// two moduli may have a common factor. T is uint32_t or uint64_t.
///
/// A long number is `limb_count()` limbs of 64 bits, least significant first. Several follow each
/// other, as [polynomial][point][limb].
///
///     const rns_basis<uint32_t> basis({3, 5, 7});
///     const uint32_t residues[] = {2, 3, 2};
///     uint64_t x;
///     basis.compose(residues, &x);  // 23
///
/// See rns_basis.hpp for the layout of residues.
template <class T, class Tables = detail::host_tables>
class rns_basis {
  using stream_type = typename Tables::stream;

 public:
  /// From any container. Throws setup_error unless it has 1 to 1024 coprime values of T above 0.
  explicit rns_basis(const detail::number_list<T>& moduli, stream_type stream = {})
      : owner_(stream, moduli), moduli_(moduli) {}

  /// In the order that they were given, which is that of the residues.
  [[nodiscard]] const std::vector<uint64_t>& moduli() const noexcept { return moduli_; }

  /// The 64-bit words in each long number, which are as many as Q has.
  [[nodiscard]] uint32_t limb_count() const noexcept { return owner_.limbs(); }

  /// The residues of long numbers, which need not be below Q.
  template <class Points = int, class Polynomials = int>
  auto decompose(const uint64_t* limbs, T* residues, Points points = 1, Polynomials polynomials = 1,
                 stream_type stream = {}) const {
    return decompose(limbs, limb_count(), residues, points, polynomials, stream);
  }

  /// The same, for numbers of `length` limbs each, such as another basis composes.
  template <class Length, class Points = int, class Polynomials = int>
  auto decompose(const uint64_t* limbs, Length length, T* residues, Points points = 1,
                 Polynomials polynomials = 1, stream_type stream = {}) const {
    return owner_.template run<WARPMOD_RNS_DECOMPOSE>(limbs, residues, length, points, polynomials,
                                                      stream);
  }

  /// The long numbers in [0, Q) that have these residues.
  template <class Points = int, class Polynomials = int>
  auto compose(const T* residues, uint64_t* limbs, Points points = 1, Polynomials polynomials = 1,
               stream_type stream = {}) const {
    return owner_.template run<WARPMOD_RNS_COMPOSE>(residues, limbs, limb_count(), points,
                                                    polynomials, stream);
  }

 private:
  detail::rns_owner<T, Tables> owner_;
  std::vector<uint64_t> moduli_;
};

/// Fast base conversion, from residues x[i] modulo q[i] to residues y[j] modulo p[j]:
///
///     y[j] = sum over i of (x[i] / (Q / q[i]) mod q[i]) * (Q / q[i])  mod p[j]
///
/// These are the residues of x + v Q, for one v that is below the number of q[i]: Bajard, Eynard,
/// Hasan and Zucca, "A full RNS variant of FV like somewhat homomorphic encryption schemes" (2016).
template <class T, class Tables = detail::host_tables>
class rns_conversion {
  using stream_type = typename Tables::stream;

 public:
  /// Throws setup_error unless each list is a basis. The two may share moduli.
  rns_conversion(const detail::number_list<T>& from, const detail::number_list<T>& to,
                 stream_type stream = {})
      : owner_(stream, from, to) {}

  /// From `points * polynomials` numbers' residues modulo `from` to those modulo `to`. Both arrays
  /// are [polynomial][modulus][point].
  template <class Points = int, class Polynomials = int>
  auto convert(const T* input, T* output, Points points = 1, Polynomials polynomials = 1,
               stream_type stream = {}) const {
    return owner_.template run<WARPMOD_RNS_CONVERT>(input, output, 0, points, polynomials, stream);
  }

 private:
  detail::rns_owner<T, Tables> owner_;
};

}  // namespace warpmod
