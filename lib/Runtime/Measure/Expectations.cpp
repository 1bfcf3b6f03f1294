//===- Expectations.cpp - Judges `expect` statements ----------------------===//

#include "Runtime/Measure/Expectations.h"

#include "Basic/Text.h"
#include "Reference/Relation.h"
#include "Runtime/Wording.h"

using namespace tb;

namespace {

/// Judges one expectation on a rate or on time.
class SpeedJudge {
public:
  SpeedJudge(const Expectation &E, const Program &Whole, const Test &T,
             const Measurements &Measured, const Prediction &Foreseen,
             bool WithRanks)
      : E(E), Whole(Whole), T(T), Measured(Measured), Foreseen(Foreseen),
        WithRanks(WithRanks) {}

  /// What is wrong outranks what is unknown.
  std::pair<Status, std::string> judge();

private:
  std::string nameOf(const Statement &S) const {
    return T.route(S, WithRanks) + " at " + Whole.place(S.Written);
  }
  Forecast forecastOfTest() const;
  bool lacks(const Twine &Subject, const Forecast &Expected);
  void judgeTime();
  void judgeRate(const Twine &Subject, uint64_t Bytes, const Timing &Seconds,
                 const Forecast &Expected);
  void judgeStatements();
  void judgeSum();

  const Expectation &E;
  const Program &Whole;
  const Test &T;
  const Measurements &Measured;
  const Prediction &Foreseen;
  bool WithRanks;
  std::vector<std::string> Violations;
  std::string FirstUnknown;
};

} // namespace

Forecast SpeedJudge::forecastOfTest() const {
  if (!Foreseen.Seconds)
    for (const auto &[S, Expected] :
         llvm::zip_equal(T.Statements, Foreseen.Statements))
      if (!Expected.Seconds && (S.bytes() != 0 || S.isPingPong()))
        return Expected;
  return {Foreseen.Seconds, Foreseen.Seconds ? "" : "it moves no data"};
}

bool SpeedJudge::lacks(const Twine &Subject, const Forecast &Expected) {
  if (!E.IsOfPredicted || Expected.Seconds)
    return false;
  if (FirstUnknown.empty())
    FirstUnknown = (Subject + " has no prediction, as " + Expected.Limit).str();
  return true;
}

void SpeedJudge::judgeTime() {
  const Forecast Expected = forecastOfTest();
  if (lacks("the test", Expected))
    return;
  const double Limit = E.Limit * (E.IsOfPredicted ? *Expected.Seconds : 1);
  if (!holds(Measured.Whole.Mean, E.Relation, Limit))
    Violations.push_back(formatv("the test took {0}, expected {1} {2}",
                                 formatSeconds(Measured.Whole.Mean),
                                 spelling(E.Relation), formatSeconds(Limit)));
}

void SpeedJudge::judgeRate(const Twine &Subject, uint64_t Bytes,
                           const Timing &Seconds, const Forecast &Expected) {
  if (lacks(Subject, Expected))
    return;
  const double Unit = E.IsOfPredicted ? double(Bytes) / *Expected.Seconds : 1;
  const bool HasRate = gigabytesPerSecond(Bytes, Seconds).has_value();
  const double Rate = HasRate ? double(Bytes) / Seconds.Mean : 0;
  if (HasRate && holds(Rate, E.Relation, E.Limit * Unit))
    return;
  std::string Finding = formatv(
      "{0} {1}, expected {2} {3}", Subject,
      HasRate ? "reached " + formatRate(Rate) : "has no measurable rate",
      spelling(E.Relation), formatRate(E.Limit * Unit));
  if (E.IsOfPredicted)
    Finding +=
        formatv("; predicted {0}{1}{2}{3}", formatRate(Unit),
                Expected.Limit.empty() ? "" : ", limited by ", Expected.Limit,
                Expected.IsEstimate ? " (estimate)" : "");
  Violations.push_back(std::move(Finding));
}

void SpeedJudge::judgeStatements() {
  // An empty part is excused, unless there is nothing else to judge.
  auto MovesBytes = [&](StatementId Id) {
    return T.Statements[Id].bytes() != 0;
  };
  const bool AnyMovesBytes = llvm::any_of(E.Covers, MovesBytes);
  for (StatementId Id : E.Covers)
    if (const Statement &S = T.Statements[Id]; MovesBytes(Id) || !AnyMovesBytes)
      judgeRate(nameOf(S), S.bytes(), Measured.Statements[Id],
                Foreseen.Statements[Id]);
}

void SpeedJudge::judgeSum() {
  double Rate = 0, Predicted = 0;
  std::vector<std::string> Names;
  for (StatementId Id : E.Covers) {
    const Statement &S = T.Statements[Id];
    if (S.bytes() == 0)
      continue;
    const Forecast &Expected = Foreseen.Statements[Id];
    if (lacks(Names.emplace_back(nameOf(S)), Expected))
      return;
    Rate += 1e9 *
            gigabytesPerSecond(S.bytes(), Measured.Statements[Id]).value_or(0);
    if (E.IsOfPredicted)
      Predicted += double(S.bytes()) / *Expected.Seconds;
  }
  const double Limit = E.Limit * (E.IsOfPredicted ? Predicted : 1);
  if (!holds(Rate, E.Relation, Limit))
    Violations.push_back(formatv(
        "{0} reached {1} in sum, expected {2} {3}",
        Names.size() <= 2
            ? joinAsProse(Names)
            : formatv("{0} and {1} others", Names.front(), Names.size() - 1)
                  .str(),
        formatRate(Rate), spelling(E.Relation), formatRate(Limit)));
}

std::pair<Status, std::string> SpeedJudge::judge() {
  if (E.Form == Expectation::Kind::Time) {
    judgeTime();
  } else if (E.Form == Expectation::Kind::Aggregate) {
    uint64_t Bytes = 0;
    for (const Statement &S : T.Statements)
      Bytes += S.bytes();
    judgeRate("the test", Bytes, Measured.Whole, forecastOfTest());
  } else if (E.Form == Expectation::Kind::BandwidthSum && E.Covers.size() > 1) {
    judgeSum();
  } else {
    judgeStatements();
  }
  if (!Violations.empty())
    return {Status::Failed, joinFindings(Violations)};
  return {FirstUnknown.empty() ? Status::Passed : Status::Skipped,
          FirstUnknown};
}

ExpectResult tb::judgeExpectation(const Expectation &E, const Program &Whole,
                                  const Test &T, Checker &Judge,
                                  const std::optional<Measurements> &Measured,
                                  const Prediction &Foreseen) {
  const std::string Location = Whole.place(E.Written);
  if (E.IsProved)
    return {Location, E.Text, Status::Proved, ""};
  if (!Judge.answersFor(E))
    return {Location, E.Text, Status::Skipped, "another rank judges it"};
  const bool IsOnData = E.Form == Expectation::Kind::Data;
  if (!IsOnData && !Measured)
    return {Location, E.Text, Status::Skipped, "a simulated run is not timed"};
  if (!IsOnData) {
    const auto [Outcome, Reason] =
        SpeedJudge(E, Whole, T, *Measured, Foreseen, Judge.namesRanks())
            .judge();
    return {Location, E.Text, Outcome, Reason};
  }
  const std::optional<std::string> Violation = Judge.findViolation(E);
  return {Location, E.Text, Violation ? Status::Failed : Status::Passed,
          Violation.value_or("")};
}
