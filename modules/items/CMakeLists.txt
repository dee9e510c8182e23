strake_add_module(items
    counts.cpp handling.cpp history.cpp imports.cpp items.cpp ledger.cpp nesting.cpp places.cpp
    stacks.cpp trade.cpp traits.cpp)
