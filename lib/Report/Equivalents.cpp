//===- Equivalents.cpp - Transfers that should be equally fast ------------===//

#include "Report/Equivalents.h"

#include "Report/Figures.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

using namespace tb;

/// Below this share of the usual rate, a transfer is slow. It lies five
/// standard deviations out where healthy links scatter by 3%.
static constexpr double SlowShare = 0.85;
/// If any of its runs reached this share, it was only disturbed.
static constexpr double HealthyShare = 0.95;

bool Rated::uses(const Part &Sought) const {
  return llvm::any_of(Transfer->Predicted.Parts, [&](PartId Id) {
    return Test->Parts[Id].Name == Sought.Name;
  });
}

/// The parts that all of \p Users use, the narrowest first.
static std::vector<const Part *> sharedParts(ArrayRef<const Rated *> Users) {
  std::vector<const Part *> Shared;
  for (const PartId Id : Users.front()->Transfer->Predicted.Parts) {
    const Part &Each = Users.front()->Test->Parts[Id];
    if (llvm::all_of(Users, [&](const Rated *R) { return R->uses(Each); }))
      Shared.push_back(&Each);
  }
  llvm::sort(Shared, [](const Part *A, const Part *B) {
    return std::tie(A->Form, A->Name) < std::tie(B->Form, B->Name);
  });
  return Shared;
}

/// How many transfers of \p Test use each of its parts.
static std::vector<unsigned> countUsers(const TestResult &Test) {
  std::vector<unsigned> Users(Test.Parts.size());
  for (const TransferResult &Transfer : Test.Transfers)
    for (const PartId Id : Transfer.Predicted.Parts)
      ++Users[Id];
  return Users;
}

/// Equivalents do the same work, over links of the same rates as far as those
/// are known, and have as much company on each kind of part.
static std::string classOf(const TestResult &Test,
                           const TransferResult &Transfer,
                           ArrayRef<unsigned> Users) {
  const Forecast &Predicted = Transfer.Predicted;
  std::vector<std::pair<Part::Kind, unsigned>> Company;
  for (const PartId Id : Predicted.Parts)
    Company.emplace_back(Test.Parts[Id].Form, Users[Id]);
  llvm::sort(Company);
  std::string Key =
      formatv("{0}|{1}|{2:e2}|{3:e2}", Transfer.Planned.Likeness,
              Transfer.WasSearched ? 0 : Transfer.Subexecs,
              Predicted.Bound.value_or(0), Predicted.Seconds.value_or(0));
  for (const auto &[Form, Count] : Company)
    Key += formatv("|{0}x{1}", int(Form), Count);
  return Key;
}

/// Whether \p Each has a prediction, and reached less than \p Share of it.
static bool missesPrediction(const Rated &Each, double Share) {
  const std::optional<double> Seconds = Each.Transfer->Predicted.Seconds;
  return Seconds && Each.Rate * *Seconds < Share * double(Each.Transfer->Bytes);
}

/// The upper median of \p Sorted, so that even half of them can be found slow.
/// If most miss the prediction while several reach it, those set the standard.
static double usualRate(ArrayRef<Rated> Sorted) {
  const auto MedianOf = [](ArrayRef<Rated> Some) -> const Rated & {
    return Some[Some.size() / 2];
  };
  const ArrayRef<Rated> AsPredicted = Sorted.drop_while(
      [](const Rated &Each) { return missesPrediction(Each, HealthyShare); });
  const bool AreMostSlow =
      AsPredicted.size() > 1 && missesPrediction(MedianOf(Sorted), SlowShare);
  return MedianOf(AreMostSlow ? AsPredicted : Sorted).Rate;
}

/// When many are slow, the hardware more likely differs by design, unless they
/// miss their prediction too, or all use a part that the others do not.
static bool looksLikeDesign(const Equivalents &Class) {
  std::vector<const Rated *> Slow;
  for (const Rated &Each : Class)
    if (Each.IsSlow)
      Slow.push_back(&Each);
  return 3 * Slow.size() > Class.size() &&
         llvm::none_of(Slow,
                       [](const Rated *Each) {
                         return missesPrediction(*Each, SlowShare);
                       }) &&
         llvm::all_of(sharedParts(Slow), [&](const Part *Shared) {
           return llvm::any_of(Class, [&](const Rated &Each) {
             return !Each.IsSlow && Each.uses(*Shared);
           });
         });
}

static void markSlow(Equivalents &Class) {
  llvm::sort(Class, [](const Rated &A, const Rated &B) {
    return std::tie(A.Rate, A.Row) < std::tie(B.Rate, B.Row);
  });
  const double Usual = usualRate(Class);
  llvm::StringMap<double> BestOfRoute;
  for (const Rated &Each : Class) {
    double &Best = BestOfRoute[Each.Transfer->Route];
    Best = std::max(Best,
                    double(Each.Transfer->Bytes) / Each.Transfer->Seconds->Min);
  }
  for (Rated &Each : Class) {
    Each.Usual = Usual;
    Each.IsSlow = Each.share() < SlowShare &&
                  BestOfRoute[Each.Transfer->Route] < HealthyShare * Each.Usual;
  }
  if (looksLikeDesign(Class))
    for (Rated &Each : Class)
      Each.IsSlow = false;
}

/// Copies on one route say nothing about one part against another.
static bool isWorthJudging(const Equivalents &Class) {
  const auto Routes = llvm::map_range(
      Class, [](const Rated &R) { return StringRef(R.Transfer->Route); });
  return !llvm::all_equal(Routes) && llvm::any_of(Class, [](const Rated &R) {
    return R.Transfer->Seconds->Min >= ShortestToJudge;
  });
}

std::vector<Equivalents> tb::findEquivalents(const Results &All) {
  llvm::MapVector<std::string, Equivalents, llvm::StringMap<unsigned>> ByKey;
  for (const auto &[Index, Test] : llvm::enumerate(All.Tests)) {
    const std::vector<unsigned> Users = countUsers(Test);
    for (const auto &[Row, Transfer] : llvm::enumerate(Test.Transfers))
      if (!Transfer.Planned.Likeness.empty() && Transfer.Bytes != 0 &&
          statistic(Transfer.Seconds, &Timing::Min))
        ByKey[classOf(Test, Transfer, Users)].push_back(
            {.Test = &Test,
             .Transfer = &Transfer,
             .Row = {Index, Row},
             .Rate = double(Transfer.Bytes) / Transfer.Seconds->Median});
  }
  std::vector<Equivalents> Classes;
  for (Equivalents &Class : llvm::make_second_range(ByKey))
    if (isWorthJudging(Class))
      markSlow(Classes.emplace_back(std::move(Class)));
  return Classes;
}
