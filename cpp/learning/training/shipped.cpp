#include "learning/training/shipped.h"

namespace paramatch::learning {
namespace {

constexpr int kThousandths[] = {
#include "learning/training/shipped_forests.inc"
};

}  // namespace

const ShippedForests& shipped_forests() {
  static const ShippedForests all = [] {
    ShippedForests forests;
    std::span<const int> rest = kThousandths;
    for (Forest& forest : forests) forest = Forest::from_thousandths(rest);
    return forests;
  }();
  return all;
}

}  // namespace paramatch::learning
