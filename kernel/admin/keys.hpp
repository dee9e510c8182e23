// The keys of the remote console: who may connect, and how the server proves who it is.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "../core.hpp"
#include "asker.hpp"

namespace strake::kernel {

/// Follows the file that `admin_keys` names. Thread-safe.
class AllowedKeys {
public:
    /// Refuses if the config has `admin_listen`, and the file a mistake or no key.
    explicit AllowedKeys(Core& core);

    /// The holder of a public key in hex, as the file is now.
    std::optional<Asker> find(const std::string& key);
    /// Notes where they are to be used, and the server's public key, for `list`.
    void set_door(const std::string& address, const std::string& server_key);
    /// {listen, server_key, keys: [{name, role, key}]}
    Value list();
    /// Why no key is allowed; empty unless the file had a mistake when last read.
    std::string trouble() const;

private:
    void refresh();

    Core& core_;
    mutable std::mutex mutex_;
    Value address_;
    Value server_key_;
    std::string stamp_;
    std::string trouble_;
    std::map<std::string, Asker> holders_;
};

struct KeyPair {
    std::string public_key;
    std::string secret_key;
};

/// From the data folder, where it is made on first use.
KeyPair server_keys(const std::string& data_folder);

}  // namespace strake::kernel
