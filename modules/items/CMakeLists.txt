strake_add_module(items items.cpp stacks.cpp)
