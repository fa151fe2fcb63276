#pragma once

#include "learning/repair/request.h"

namespace paramatch::learning {

// A unit that was set aside, to be translated from the rest of its memory.
struct HeldOutSegment {
  Request request;
  Text translation;
  const MemorySet* rest;

  // The translation, in the terms that suggestions are compared in.
  Sequence reference() const {
    return whole_words(Segment(translation, kTarget, rest->statistics().vocabulary()).identities());
  }
};

}  // namespace paramatch::learning
