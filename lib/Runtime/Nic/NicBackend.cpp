//===- NicBackend.cpp - Runs the I and N executors ------------------------===//

#include "Runtime/Nic/NicBackend.h"

#include "Runtime/Nic/Link.h"
#include "Runtime/Nic/NicQueues.h"
#include "Runtime/Plugin.h"
#include "Runtime/Ranks/Cluster.h"

using namespace tb;

bool tb::usesNics(const Test &T) {
  return llvm::any_of(T.Statements,
                      [](const Statement &S) { return S.On.isNic(); });
}

static std::vector<Interface> listOffers(nic::Fabric &Library,
                                         const RunOptions &How) {
  std::vector<Interface> Offered;
  for (const std::string &Provider : providersToAsk(How))
    for (unsigned Index = 0;; ++Index) {
      const nic::Offer Next = Library.offer(Provider.c_str(), Index);
      if (!Next.Name)
        break;
      auto Known = llvm::find_if(Offered, [&](const Interface &Each) {
        return Each.Provider == Next.Provider && Each.Name == Next.Name;
      });
      if (Known == Offered.end())
        Known =
            Offered.insert(Known, {Next.Provider, Next.Name, Next.PciAddress});
      Known->Addresses.push_back(Next.Source);
    }
  return Offered;
}

Error NicBackend::open(const Plan &P, ArrayRef<size_t> Tests,
                       const RunOptions &How, bool IsOneHost) {
  const unsigned Rank = How.cluster().rank();
  for (size_t Index : Tests)
    forEachLink(P.Target, P.Source.Tests[Index], P.Schedules[Index], Rank,
                [&](QueueId, const Command &, Link Way) {
                  for (const Link::End &End : {Way.Near, Way.Far})
                    if (End.Rank == Rank)
                      Chosen.try_emplace(End.Nic);
                });
  if (Chosen.empty())
    return Error::success();

  Expected<void *> Entry = loadPlugin("libtbfabric.so", "tbFabric",
                                      "run NIC executors", "libfabric-dev");
  if (!Entry)
    return Entry.takeError();
  Library = reinterpret_cast<decltype(tbFabric) *>(*Entry)();
  const std::vector<Interface> Offered = listOffers(*Library, How);
  for (auto &[Index, Used] : Chosen)
    if (Error E = chooseInterface(P.Target, Index, Offered, How, IsOneHost)
                      .moveInto(Used))
      return E;
  return Error::success();
}

Expected<std::unique_ptr<QueueSet>> NicBackend::prepare(TestRun &Run) {
  Expected<nic::Connections> Wired = nic::wire(Run, Library, Chosen);
  if (!Wired)
    return Wired.takeError();
  return nic::makeQueues(Run, std::move(*Wired));
}
