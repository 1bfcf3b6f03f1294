tb_add_library(Predict
  SOURCES
    DemandBuilder.cpp
    Demands.cpp
    FairShare.cpp
    Legs.cpp
    Prediction.cpp
    Printer.cpp
    Probes.cpp
    Resources.cpp
    Router.cpp
    Timeline.cpp
  DEPENDS Plan)
