// Where the source's inline tags go in a translation that is being typed.
#pragma once

#include "learning/completion/prefix.h"

namespace paramatch::learning::completion {

// The tags between two words stand on either side of the space.
struct DueTags {
  Text closing, opening;
};

class SourceTags {
 public:
  explicit SourceTags(const Segment& source);

  bool empty() const { return tags_.empty(); }
  // Those that `written` lacks, and that belong before the word that comes next.
  DueTags before(int word, const Prefix& prefix, TextView written, Evidence& evidence) const;
  // The rest of a tag, if `written` ends in the beginning of one that it lacks.
  Text rest_of_begun(TextView written) const;

 private:
  struct Tag {
    Text text;
    int at;               // the source token that follows it
    int partner = -1;     // the tag that it closes, or that closes it
    bool clings = false;  // to the word before it

    bool closes() const { return text[1] == U'/'; }
  };

  std::vector<Tag> tags_;
};

}  // namespace paramatch::learning::completion
