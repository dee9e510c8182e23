// Keeps the world in LevelDB.
#include "storage.hpp"

STRAKE_MODULE(persistence, module) {
    strake::persistence::provide_storage(module, strake::persistence::system_disk());
}
