#include "text/plain_runs.h"

#include <algorithm>

#include "text/scanner.h"

namespace paramatch {
namespace {

bool is_alphanumeric(char c) { return ascii_letter(c) || ascii_digit(c); }
// Curled apostrophes do, and any other mark beyond ASCII is left to the splitter too.
bool may_join_words(std::string_view mark) {
  return mark.size() > 1 || std::string_view(".,:;'").find(mark[0]) != mark.npos;
}

// Letters and digits in any order, or groups of digits such as "25.6.2021".
Piece word_at_front(std::string_view text) {
  const auto digit_at = [&](std::size_t at) { return at < text.size() && ascii_digit(text[at]); };
  std::size_t end = 0;
  while (digit_at(end) || (end > 0 && digit_at(end + 1) && (text[end] == '.' || text[end] == ',')))
    ++end;
  const std::size_t digits = end;
  while (end < text.size() && is_alphanumeric(text[end])) ++end;
  const Initial initial = ascii_upper(text[0])    ? Initial::kCapital
                          : ascii_letter(text[0]) ? Initial::kLower
                                                  : Initial::kUncased;
  const std::string cased(text.substr(0, end));
  Piece word{
      {0, narrow(end)}, end == digits ? shape::kNumber : shape::kWord, initial, cased, cased};
  for (char& c : word.folded) c = ascii_upper(c) ? char(c - 'A' + 'a') : c;
  return word;
}

}  // namespace

bool split_plain_run(std::string_view run, const PlainMarks& marks, std::vector<Piece>& pieces) {
  pieces.clear();
  if (marks.empty()) return false;
  bool follows_word = false;
  for (std::uint32_t chars = 0; !run.empty(); chars = pieces.back().chars.end) {
    const bool is_word = is_alphanumeric(run[0]);
    if (is_word) {
      run.remove_prefix(pieces.emplace_back(word_at_front(run)).cased.size());
    } else {
      const auto mark =
          std::ranges::find_if(marks, [&](const auto& one) { return run.starts_with(one.first); });
      if (mark == marks.end()) return false;
      run.remove_prefix(mark->first.size());
      if (follows_word && !run.empty() && is_alphanumeric(run[0]) && may_join_words(mark->first))
        return false;
      pieces.push_back(mark->second);
    }
    pieces.back().chars = {chars, chars + pieces.back().chars.size()};
    follows_word = is_word;
  }
  return true;
}

}  // namespace paramatch
