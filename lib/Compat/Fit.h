//===- Fit.h - Whether a printer can show a plan --------------------------===//
//
// A printer finds the place of a result from the script's parameters, from the
// names of its tests and from their transfers. Anyone can edit that script, so
// what the printer takes for granted is checked before a test runs.
//
//===----------------------------------------------------------------------===//

#ifndef TB_COMPAT_FIT_H
#define TB_COMPAT_FIT_H

#include "Compat/Printer.h"

namespace tb::compat {

struct Preset;

/// Keeps the first need that is not met. From then on it calls no predicate,
/// and gives the least value for each number, so a need may rely on those
/// before it.
class Fit {
public:
  /// The rows of one test's results, without times.
  using Rows = ArrayRef<TransferResult>;

  Fit(const Plan &Made, const Parameters &Params)
      : Made(Made), Params(Params) {}

  const Machine &target() const { return Made.Target; }
  const std::optional<std::string> &lack() const { return Lack; }

  /// Each needs a `param` of that name and kind.
  StringRef text(StringRef Name);
  int64_t number(StringRef Name, int64_t Min = INT64_MIN,
                 int64_t Max = INT64_MAX);
  void list(StringRef Name, bool MayBeEmpty = false);
  /// NUM_GPU_DEVICES.
  uint64_t gpus(int64_t Fewest = 1);

  /// \p Need is a whole clause.
  void require(bool Holds, const Twine &Need);
  /// \p Need follows "test 'NAME' must".
  void eachTest(const Twine &Need,
                function_ref<bool(const Test &, Rows)> Holds);
  /// \p Need follows "each transfer of test 'NAME' must".
  void eachTransfer(const Twine &Need,
                    function_ref<bool(const DeviceRoute &)> Holds);
  /// Each transfer must have one source and one destination.
  void onlyCopies();

private:
  void check(StringRef Subject, const Twine &Need,
             function_ref<bool(const Test &, Rows)> Holds);

  const Plan &Made;
  const Parameters &Params;
  std::optional<std::string> Lack;
};

/// What the printer of \p Chosen needs and does not find. Every printer needs a
/// `param` for each variable, and tests that consist of transfers.
std::optional<std::string> findMisfit(const Preset &Chosen, const Plan &Made,
                                      const Parameters &Params);

} // namespace tb::compat

#endif // TB_COMPAT_FIT_H
