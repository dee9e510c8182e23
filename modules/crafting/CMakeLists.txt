strake_add_module(crafting crafting.cpp recipes.cpp workshop.cpp)
