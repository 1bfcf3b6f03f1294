//===- Options.h - Settings for `with` and the command line ---------------===//

#ifndef TB_BASIC_OPTIONS_H
#define TB_BASIC_OPTIONS_H

#include "Basic/LLVM.h"

namespace tb {

enum class OptionType { Count, Bytes, Choice, Flag, Text, Seconds };
enum class OptionScope { Statement, Transfer, Test };

enum class Option : uint8_t {
#include "Basic/OptionNames.inc"
};

/// The values of Option::Nontemporal.
enum class Nontemporal : uint8_t { None, Loads, Stores, Both, Auto };
/// Those of Option::Access and Option::Pipeline.
enum class AccessMode : uint8_t { Direct, Staged };
enum class PipelineKind : uint8_t { Events, Driver };

/// Those of the options with these names.
enum class Validate : uint8_t { Once, Always, Never };
enum class BlockOrder : uint8_t { Sequential, Interleaved, Random };
enum class SubexecKind : uint8_t { Block, Wave };
enum class KernelChoice : uint8_t { Auto, Reduce, Copy };

/// A row of Options.td, which describes the columns.
struct OptionInfo {
  StringRef Name;
  OptionType Type;
  OptionScope Scope;
  StringRef Help;
  int64_t Default, Min, Max, MultipleOf;
  bool IsPowerOfTwo;
  StringRef Choices;
  StringRef Form, Example;
  StringRef Variable;

  /// The name with hyphens for underscores.
  std::string flag() const;
  bool accepts(int64_t Value) const;
  bool acceptsText(StringRef Text) const;
  /// Reads a value as a flag spells it; nothing unless it is accepted.
  std::optional<int64_t> parse(StringRef Text) const;
  /// The value that stands for a time; nothing unless it is accepted.
  std::optional<int64_t> fromSeconds(double Time) const;
  std::string format(int64_t Value) const;
  /// Completes "must be ...", as in "a number from 1 to 32".
  std::string describeValues() const;
};

ArrayRef<OptionInfo> allOptions();
const OptionInfo &info(Option Which);
std::optional<Option> findOption(StringRef Name);

/// The options that were set in one place.
class Options {
public:
  struct Setting {
    Option Which;
    int64_t Value;
    /// In place of Value, if the option's type is Text.
    std::string Text;
    bool operator==(const Setting &) const = default;

    bool isValid() const;
    /// As a flag spells it.
    std::string format() const;
  };

  /// Reads a value as a flag spells it; false unless it is accepted.
  bool parse(Option Which, StringRef Text);
  void set(Setting New);

  void set(Option Which, int64_t Value) { set({Which, Value}); }
  std::optional<int64_t> find(Option Which) const;
  bool has(Option Which) const { return find(Which).has_value(); }
  /// The value that was set, or else the table's default.
  int64_t get(Option Which) const {
    return find(Which).value_or(info(Which).Default);
  }
  /// Of an option of type Text; empty if it is not set.
  StringRef text(Option Which) const;

  /// These settings, and those of \p Outer that they leave open.
  Options over(const Options &Outer) const;

  /// In the order of the table.
  ArrayRef<Setting> settings() const { return Settings; }
  /// "block = 512, chunks = 8".
  std::string str() const;
  bool operator==(const Options &) const = default;

private:
  std::vector<Setting> Settings;
};

} // namespace tb

#endif // TB_BASIC_OPTIONS_H
