#include "index/postings.h"

namespace paramatch {

void Postings::Builder::add(std::uint64_t key) {
  std::uint32_t id = keys_.insert(key, counts_.size()), entry = narrow(entry_ends_.size());
  if (id == counts_.size())
    counts_.push_back(0), runs_.push_back(0), last_entries_.push_back(kAbsent);
  const std::uint32_t last = std::exchange(last_entries_[id], entry);
  if (last == entry) return;
  runs_[id] += last / kSectionEntries != entry / kSectionEntries;
  ++counts_[id];
  ids_.push_back(id);
}

Postings Postings::Builder::finish() && {
  Postings postings;
  postings.entries_ = entry_ends_.size();
  postings.keys_ = std::move(keys_);
  std::size_t words = 0, listed = 0;
  for (std::size_t id = 0; id < counts_.size(); ++id) {
    const bool dense = postings.is_dense(counts_[id]);
    postings.places_.push_back({narrow(dense ? words : listed), counts_[id], runs_[id]});
    dense ? words += bitmap_words(postings.entries_) : listed += counts_[id] + runs_[id];
  }
  postings.bitmaps_.resize(words / kBlockWords);
  Bits* bitmaps = reinterpret_cast<Bits*>(postings.bitmaps_.data());
  postings.lists_.resize(listed);
  std::vector<EntryList::Writer> writers;
  for (const Place place : postings.places_)
    writers.push_back(postings.is_dense(place.count)
                          ? EntryList::Writer()
                          : EntryList::Writer(&postings.lists_[place.offset], place.runs));
  std::size_t at = 0;
  for (std::uint32_t entry = 0; entry < entry_ends_.size(); ++entry) {
    for (; at < entry_ends_[entry]; ++at) {
      const Place place = postings.places_[ids_[at]];
      if (postings.is_dense(place.count)) {
        set_entry(bitmaps + place.offset, entry);
      } else {
        writers[ids_[at]].add(entry);
      }
    }
  }
  postings.list_low_keys();
  return postings;
}

void Postings::list_low_keys() {
  constexpr std::size_t kEntriesForKey = 2;
  keys_.for_each([&](std::uint64_t key, std::uint32_t id) {
    if (key >= entries_ / kEntriesForKey) return;
    if (key >= by_low_key_.size()) by_low_key_.resize(key + 1);
    by_low_key_[key] = places_[id];
  });
  by_low_key_.shrink_to_fit();
}

Postings::Place Postings::place_of(std::uint64_t key) const {
  if (key < by_low_key_.size()) return by_low_key_[key];
  const std::uint32_t id = keys_.find(key);
  return id == kAbsent ? Place{} : places_[id];
}

Posting Postings::find(std::uint64_t key) const { return posting_at(place_of(key)); }

std::vector<Posting> Postings::find_each(std::span<const std::uint64_t> keys) const {
  for (const std::uint64_t key : keys)
    key < by_low_key_.size() ? prefetch(&by_low_key_[key]) : keys_.expect_find(key);
  std::vector<Posting> postings(keys.size());
  for (std::size_t k = 0; k < keys.size(); ++k) {
    const Place place = place_of(keys[k]);
    postings[k] = posting_at(place);
    // Not the null list of a bitmap: an address that is not mapped costs a page walk every time.
    prefetch(lists_.data(), is_dense(place.count) ? 0 : place.offset);
  }
  return postings;
}

Posting Postings::posting_at(Place place) const {
  if (place.count == 0) return {};
  if (is_dense(place.count))
    return {reinterpret_cast<const Bits*>(bitmaps_.data()) + place.offset, {}, place.count};
  return {nullptr, list_at(place), place.count};
}

void Postings::save(ArchiveWriter& out) const {
  out.array(places_);
  out.array(bitmaps_);
  out.array(lists_);
  keys_.save(out);
}

void Postings::load(ArchiveReader& in, std::size_t entries) {
  entries_ = entries;
  in.array(places_);
  in.array(bitmaps_);
  in.array(lists_);
  keys_.load(in, places_.size());
  for (const Place place : places_) {
    const std::size_t offset = place.offset;
    expect(is_dense(place.count) ? offset + bitmap_words(entries) <= bitmaps_.size() * kBlockWords
                                 : offset + place.count + place.runs <= lists_.size() &&
                                       list_at(place).is_sound(place.count, entries),
           "posting");
  }
  list_low_keys();
}

}  // namespace paramatch
