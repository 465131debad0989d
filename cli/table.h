#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.h"

namespace skilld::cli {

// Rows in aligned columns, each row on one line. On a terminal the last column is cut to fit.
class Table {
 public:
  struct Cell {
    std::string text;  // Empty prints as "-", so that the columns can still be told apart.
    Tone tone = Tone::kPlain;
  };

  Table(std::initializer_list<std::string_view> headings);

  // Takes one cell for each heading.
  void Add(std::vector<Cell> row);

  void Print(Console& console) const;

 private:
  std::vector<size_t> widths_;
  std::vector<std::vector<Cell>> rows_;
};

// Labels and their values, one below the other. Nothing is cut, so commands can be pasted from it.
class Fields {
 public:
  explicit Fields(size_t indent = 0) : indent_(indent) {}

  // An empty value is left out. Its further lines are indented like its first.
  void Add(std::string_view label, std::string_view value);

  bool empty() const { return fields_.empty(); }

  void Print(Console& console) const;

 private:
  size_t indent_;
  size_t label_width_ = 0;
  std::vector<std::pair<std::string, std::string>> fields_;
};

}  // namespace skilld::cli
