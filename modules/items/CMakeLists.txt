strake_add_module(items
    counts.cpp handling.cpp items.cpp ledger.cpp nesting.cpp places.cpp stacks.cpp trade.cpp traits.cpp)
