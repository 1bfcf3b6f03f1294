//===- Pooling.cpp - Joins what the ranks found into one result -----------===//

#include "Runtime/Ranks/Pooling.h"

#include "Reference/Slice.h"

using namespace tb;

Error tb::poolTimes(Cluster &Ranks, MutableArrayRef<double> Seconds,
                    Stop &Wish) {
  if (Ranks.size() == 1)
    return Error::success();
  Packet Note = Packet::of(Wish);
  for (const auto &[Index, Own] : llvm::enumerate(Seconds))
    if (Own != 0)
      Note.put(Index, Own);
  auto Combine = [&](MutableArrayRef<Packet> Notes) {
    for (Packet &Theirs : Notes) {
      Wish = std::max(Wish, Theirs.next<Stop>());
      while (!Theirs.empty()) {
        double &Longest = Seconds[Theirs.next<size_t>()];
        Longest = std::max(Longest, Theirs.next<double>());
      }
    }
    return std::vector{Packet::of(Seconds.front(), Wish)};
  };
  Expected<Packet> Reply =
      Ranks.meet("the end of a run", std::move(Note), Combine);
  if (Reply)
    Reply->take(Seconds.front(), Wish);
  return Reply.takeError();
}

Error tb::poolMemories(Cluster &Ranks, std::vector<MemoryResult> &Memories) {
  Packet Note;
  for (const MemoryResult &Provided : std::exchange(Memories, {}))
    Note.put(Provided.Name, Provided.Allocation);
  return Ranks.gather("the allocation of its memory", std::move(Note),
                      [&](unsigned, Packet &Theirs) {
                        while (!Theirs.empty()) {
                          MemoryResult &Provided = Memories.emplace_back();
                          Theirs.take(Provided.Name, Provided.Allocation);
                        }
                      });
}

Error tb::poolFindings(Cluster &Ranks, std::vector<std::string> &Findings) {
  using Texts = std::vector<std::string>;
  auto Combine = [&](MutableArrayRef<Packet> Notes) {
    for (Packet &Theirs : Notes.drop_front())
      llvm::append_range(Findings, Theirs.next<Texts>());
    return std::vector{Packet::of(ArrayRef(Findings).take_front().vec())};
  };
  Expected<Packet> Reply =
      Ranks.meet("the check of its data", Packet::of(Findings), Combine);
  if (Reply && Findings.empty())
    Reply->take(Findings);
  return Reply.takeError();
}

Error tb::poolChecks(Cluster &Ranks, const Test &T, TestResult &Result) {
  if (Ranks.size() == 1)
    return Error::success();
  auto ForEachFieldOf = [&](unsigned Rank, auto Visit) {
    for (auto [Asked, Value] : llvm::zip_equal(T.Prints, Result.Prints))
      if (judgeOf(T, Asked) == Rank)
        Visit(Value.Elements);
    for (auto [Asked, Found] : llvm::zip_equal(T.Expectations, Result.Expects))
      if (judgeOf(T, Asked) == Rank)
        Visit(Found.Outcome, Found.Reason);
  };
  Packet Note;
  ForEachFieldOf(Ranks.rank(), [&](auto &...Fields) { Note.put(Fields...); });
  return Ranks.gather("its prints and expectations", std::move(Note),
                      [&](unsigned From, Packet &Theirs) {
                        if (!Theirs.empty())
                          ForEachFieldOf(From, [&](auto &...Fields) {
                            Theirs.take(Fields...);
                          });
                      });
}

Error tb::poolShares(Cluster &Ranks, MutableArrayRef<TransferResult> Rows) {
  Packet Note;
  for (auto [Index, Row] : llvm::enumerate(Rows))
    for (const ShareResult &S : std::exchange(Row.Shares, {}))
      Note.put(Index, S.On, S.Subexecs, S.Indices, S.Bytes, S.Seconds);
  return Ranks.gather(
      "its shares", std::move(Note), [&](unsigned, Packet &Theirs) {
        while (!Theirs.empty()) {
          ShareResult &S = Rows[Theirs.next<size_t>()].Shares.emplace_back();
          Theirs.take(S.On, S.Subexecs, S.Indices, S.Bytes, S.Seconds);
        }
      });
}

Error tb::poolTexts(Cluster &Ranks, StringRef Occasion,
                    std::vector<std::string> &Texts) {
  return Ranks.gather(
      Occasion, Packet::of(Texts), [&](unsigned, Packet &Theirs) {
        for (std::string &Text : Theirs.next<std::vector<std::string>>())
          if (!llvm::is_contained(Texts, Text))
            Texts.push_back(std::move(Text));
      });
}
