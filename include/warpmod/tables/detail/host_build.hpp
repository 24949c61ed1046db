// Building a power table on the host, in parts that threads may share.
#pragma once

#include <warpmod/tables/detail/pow_table_builder.hpp>

namespace warpmod::detail {

/// `for_each_part(task)` calls `task(i)` for each i below `parts`, on any threads, and waits.
template <class T, class ForEachPart>
struct host_build : pow_table_builder<T> {
  using builder = pow_table_builder<T>;
  using builder::before, builder::digit, builder::digits, builder::passes, builder::table;
  using word = word_t<T>;

  /// What one part keeps between steps.
  struct books {
    uint32_t next[digits];  ///< A count for each digit, and then where its next key goes.
    index_span runs;        ///< The positions that the part mends: whole runs.
    bool is_sorted;
  };

  uint32_t parts;
  books* books_of;
  ForEachPart for_each_part;

  void run() const {
    const int first_pass = this->first_needed_pass();
    make_and_sort(first_pass);
    if (first_pass != 0 && !mend_all(first_pass)) make_and_sort(0);
    for_each_part([&](uint32_t part) {
      this->write_buckets(part_of(table.state().buckets, part), 1);
      this->write_filter(part_of(table.state().filter_words, part), 1);
    });
  }

 private:
  [[nodiscard]] index_span part_of(uint64_t count, uint32_t part) const {
    return {low_half(count * part / parts), low_half(count * (part + 1) / parts)};
  }
  [[nodiscard]] uint32_t start(uint32_t part) const { return part_of(table.size(), part).first; }

  void make_and_sort(int first_pass) const {
    const fast_modulus<T> m(table.modulus());
    const auto to = before(first_pass);
    for_each_part([&](uint32_t part) {
      this->make_keys(m, start(part), start(part + 1), integer, [&](uint32_t number, word key) {
        to.keys[number] = key;
        to.numbers[number] = number;
      });
    });
    for (int pass = first_pass; pass < passes(); ++pass) {
      for_each_part([&](uint32_t part) { count_digits(part, pass); });
      sum_counts();
      for_each_part([&](uint32_t part) { move_keys(part, pass); });
    }
  }

  void count_digits(uint32_t part, int pass) const {
    const word* keys = before(pass).keys;
    books own{};
    for (uint32_t i = start(part), end = start(part + 1); i < end; ++i)
      ++own.next[digit(keys[i], pass)];
    books_of[part] = own;
  }

  void sum_counts() const {
    uint32_t sum = 0;
    for (uint32_t d = 0; d < digits; ++d) {
      for (uint32_t part = 0; part < parts; ++part) {
        const uint32_t count = books_of[part].next[d];
        books_of[part].next[d] = sum;
        sum += count;
      }
    }
  }

  void move_keys(uint32_t part, int pass) const {
    const auto from = before(pass);
    const auto to = before(pass + 1);
    books own = books_of[part];
    for (uint32_t i = start(part), end = start(part + 1); i < end; ++i) {
      const uint32_t position = own.next[digit(from.keys[i], pass)]++;
      to.keys[position] = from.keys[i];
      to.numbers[position] = from.numbers[i];
    }
  }

  /// Whether that leaves all keys in order.
  [[nodiscard]] bool mend_all(int first_pass) const {
    for (uint32_t part = 0; part < parts; ++part) {
      books_of[part].runs = {this->next_run(start(part), first_pass),
                             this->next_run(start(part + 1), first_pass)};
    }
    for_each_part([&](uint32_t part) {
      const index_span runs = books_of[part].runs;
      uint32_t i = runs.first;
      while (i < runs.end && this->mend(i, runs, first_pass)) ++i;
      books_of[part].is_sorted = i == runs.end;
    });
    bool is_sorted = true;
    for (uint32_t part = 0; part < parts; ++part) is_sorted = is_sorted && books_of[part].is_sorted;
    return is_sorted;
  }
};

struct one_part {
  template <class Task>
  void operator()(Task task) const {
    task(0);
  }
};

/// Builds the whole table on this thread.
template <class T>
void build_on_this_thread(const pow_table_builder<T>& builder) {
  typename host_build<T, one_part>::books books{};
  host_build<T, one_part>{builder, 1, &books, {}}.run();
}

}  // namespace warpmod::detail
