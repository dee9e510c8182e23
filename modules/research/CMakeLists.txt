strake_add_module(research
    benches.cpp content_check.cpp ledger.cpp reports.cpp research.cpp roles.cpp study.cpp
    writings.cpp)
