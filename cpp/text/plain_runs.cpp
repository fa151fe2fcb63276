#include "text/plain_runs.h"

#include <algorithm>

namespace paramatch {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_letter(char c) { return is_capital(c) || (c >= 'a' && c <= 'z'); }
bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }
bool may_join_words(char c) { return c == '.' || c == ',' || c == ':' || c == ';' || c == '\''; }

}  // namespace

std::optional<std::vector<Piece>> split_plain_run(std::string_view run, const PlainShapes& shapes) {
  if (shapes.empty()) return std::nullopt;
  std::vector<Piece> pieces;
  for (std::size_t at = 0, end; at < run.size(); at = end) {
    const char first = run[at];
    auto goes_on = is_letter(first) ? is_letter : is_digit;
    for (end = at + 1; is_alphanumeric(first) && end < run.size() && goes_on(run[end]);) ++end;
    if (end < run.size() && is_alphanumeric(run[end]) &&
        (is_alphanumeric(first) ||
         (may_join_words(first) && at > 0 && is_alphanumeric(run[at - 1])))) {
      return std::nullopt;
    }

    const std::string cased(run.substr(at, end - at));
    char own_shape = is_digit(first) ? shape::kNumber : shape::kWord;
    if (!is_alphanumeric(first)) {
      const auto known = shapes.find(first);
      if (known == shapes.end()) return std::nullopt;
      own_shape = known->second;
    }
    std::string folded = cased;
    for (char& c : folded) c = is_capital(c) ? char(c - 'A' + 'a') : c;
    const Initial initial = is_capital(first)  ? Initial::kCapital
                            : is_letter(first) ? Initial::kLower
                                               : Initial::kUncased;
    pieces.push_back({{narrow(at), narrow(end)}, own_shape, initial, std::move(folded), cased});
  }
  return pieces;
}

}  // namespace paramatch
