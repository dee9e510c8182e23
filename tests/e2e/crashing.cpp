// Claims to be `ai`, and crashes as it loads.
#include <cstdlib>

#include <strake/module.hpp>

STRAKE_MODULE(ai, module) {
    std::abort();
}
