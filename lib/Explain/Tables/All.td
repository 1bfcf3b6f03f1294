//===- All.td - Every table of explanations -------------------------------===//

include "Explain/Tables/Transfer.td"
include "Explain/Tables/Syntax.td"
include "Explain/Tables/Script.td"
include "Explain/Tables/Statement.td"
include "Explain/Tables/Kernel.td"
include "Explain/Tables/Layout.td"
include "Explain/Tables/Sharing.td"
include "Explain/Tables/Proof.td"
