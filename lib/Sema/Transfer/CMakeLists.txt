tb_add_library(TransferSema
  SOURCES
    Advice.cpp
    DeviceChecks.cpp
    DeviceExpander.cpp
    Expansion.cpp
    GpuOptionChecks.cpp
    Printer.cpp
    ResourceChecks.cpp
    RouteChecks.cpp
    SharingChecks.cpp
    Transfers.cpp
  DEPENDS Machine Program TransferParse)
