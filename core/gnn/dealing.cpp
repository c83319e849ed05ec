#include "gnn/dealing.h"

#include <cmath>

#include "base/error.h"

namespace triplelab::gnn {
namespace {

int shareOf(int total, double share) { return static_cast<int>(std::lround(total * share)); }

// Moves `count` of the things to a part, at even steps along their order, and returns the others.
std::vector<int> takeEvenly(std::span<const int> order, int count, Part part, std::vector<Part>& parts) {
  const int64_t total = countOf(order);
  const auto takenBefore = [&](int i) { return (int64_t{i} * count + total / 2) / total; };
  std::vector<int> others;
  for (int i = 0; i < total; ++i) {
    if (takenBefore(i + 1) > takenBefore(i)) {
      parts[order[i]] = part;
    } else {
      others.push_back(order[i]);
    }
  }
  return others;
}

// Things with equal labels keep their order.
void sortByLabel(std::vector<int>& order, std::span<const float> labels) {
  std::vector<int> placeOf(labels.size());
  for (int place = 0; place < countOf(order); ++place) placeOf[order[place]] = place;
  std::ranges::sort(order, {}, [&](int thing) { return std::pair(labels[thing], placeOf[thing]); });
}

}  // namespace

Dealer::Dealer(const Options& options, const char* things) : options_(options), things_(things) {}

PerStage<int> Dealer::countsFor(int total) const {
  const bool inFolds = options_.is("split", "k-fold");
  const int folds = options_.integer("folds");
  if (inFolds && total < folds)
    fail(ErrorCode::InvalidData, "There are ", total, " ", things_, ", too few for ", folds, " folds.");
  const int valid = shareOf(total, options_.number("valid"));
  const int test = inFolds ? divideUp(total - options_.integer("fold") + 1, folds)
                           : shareOf(total, options_.number("test"));
  const auto refuse = [&](const char* part) {
    fail(ErrorCode::InvalidData, "Splitting ", total, " ", things_, " by these shares leaves none for ", part,
         ". Give more data, or other shares.");
  };
  if (valid == 0 && options_.number("valid") > 0) refuse("validation");
  if (test == 0 && options_.number("test") > 0) refuse("testing");
  if (valid + test >= total) refuse("training");
  return {{total - valid - test, valid, test}};
}

std::vector<Part> Dealer::dealFixed(std::span<const int> order, std::span<const float> stated) const {
  std::vector<Part> parts(stated.size(), kNoPart);
  std::vector<int> training;
  for (const int thing : order) {
    parts[thing] = statedPart(stated[thing]);
    if (parts[thing] == Part::Train) training.push_back(thing);
  }
  // The epoch must not be chosen on the test part, so training gives up some of its own.
  if (std::ranges::find(parts, Part::Valid) == parts.end())
    training = takeEvenly(training, shareOf(countOf(training), options_.number("valid")), Part::Valid, parts);
  if (training.empty())
    fail(ErrorCode::InvalidData, "The data's own split has no ", things_, " to train on.");
  return parts;
}

std::vector<Part> Dealer::deal(std::span<const float> labels, std::span<const float> stated) const {
  std::vector<int> order =
      Random(static_cast<uint64_t>(options_.number("splitSeed")), Stream::Split).permutation(countOf(labels));
  std::erase_if(order, [&](int thing) { return std::isnan(labels[thing]); });
  if (options_.is("split", "fixed")) return dealFixed(order, stated);
  if (options_.flag("stratified")) sortByLabel(order, labels);

  const PerStage<int> counts = countsFor(countOf(order));
  std::vector<Part> parts(labels.size(), kNoPart);
  for (const int thing : order) parts[thing] = Part::Train;
  if (options_.is("split", "k-fold")) {
    const int folds = options_.integer("folds");
    for (int i = options_.integer("fold") - 1; i < countOf(order); i += folds) parts[order[i]] = Part::Test;
    std::erase_if(order, [&](int thing) { return parts[thing] == Part::Test; });
  } else {
    order = takeEvenly(order, counts[Part::Test], Part::Test, parts);
  }
  takeEvenly(order, counts[Part::Valid], Part::Valid, parts);
  return parts;
}

std::vector<Part> Dealer::cut(std::span<const int> order) const {
  const int total = countOf(order);
  const PerStage<int> counts = countsFor(total);
  // Each fold starts where the one before it ends.
  const int earlierFolds = options_.is("split", "k-fold") ? options_.integer("fold") - 1 : 0;
  const int folds = options_.integer("folds");
  int place = earlierFolds * (total / folds) + std::min(earlierFolds, total % folds);
  std::vector<Part> parts(total);
  for (const Part part : {Part::Test, Part::Valid, Part::Train}) {
    for (int i = 0; i < counts[part]; ++i) parts[order[place++ % total]] = part;
  }
  return parts;
}

}  // namespace triplelab::gnn
