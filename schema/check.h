#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "schema/rule.h"
#include "schema/schema.h"

namespace skilld::schema {

inline constexpr size_t kMaxProblems = 20;

bool IsTypeName(std::string_view name);

// Whether `value` is of one of the rule's types.
bool FitsType(const Rule& rule, const Json& value);

// "text or a number".
std::string TypeWords(const Rule& rule);

// A value for a message; short.
std::string Show(const Json& value);

// Checks values against rules. All its checks share one budget of work, past which everything
// passes.
class Checker {
 public:
  explicit Checker(Allowances allowances) : allowances_(allowances) {}

  std::vector<Problem> Check(const Rule& rule, const Json& value);

 private:
  bool Spend(size_t work);
  void Visit(const Rule& rule, const Json& value);
  void VisitInner(const Rule* rule, const Json& value, const std::string& step);
  void VisitValue(const Rule& rule, const Json& value);
  void VisitChoices(const Rule& rule, const Json& value);
  void VisitNumber(const Rule& rule, const Json& value);
  void VisitText(const Rule& rule, const Json& value);
  void VisitList(const Rule& rule, const Json& value);
  void VisitObject(const Rule& rule, const Json& value);
  void VisitAlternatives(const std::vector<const Rule*>& rules, const Json& value);
  void CheckCount(Rule::Bounds bounds, size_t count, std::string_view unit);
  void Report(std::string what);

  Allowances allowances_;
  size_t budget_ = 4'000'000;
  int depth_ = 0;
  Path path_;
  std::vector<Problem> problems_;
};

}  // namespace skilld::schema
