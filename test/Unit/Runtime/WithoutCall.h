//===- WithoutCall.h - Forbids a system call ------------------------------===//

#ifndef TB_TEST_UNIT_RUNTIME_WITHOUTCALL_H
#define TB_TEST_UNIT_RUNTIME_WITHOUTCALL_H

#include "Basic/LLVM.h"

#include <gtest/gtest.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <thread>

namespace tb {

/// Runs \p Body on a thread that may not make system call \p Number, as in a
/// container.
inline void withoutCall(unsigned Number, function_ref<void()> Body) {
  std::thread([&] {
    std::array<sock_filter, 4> Steps{{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, Number, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog Filter{Steps.size(), Steps.data()};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &Filter) != 0)
      GTEST_SKIP() << "this system has no seccomp filters";
    Body();
  }).join();
}

} // namespace tb

#endif // TB_TEST_UNIT_RUNTIME_WITHOUTCALL_H
