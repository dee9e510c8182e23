#include "keys.hpp"

#include <sodium.h>
#include <unistd.h>
#include <zmq.h>

#include <strake/files.hpp>
#include <strake/text_file.hpp>

#include "../stamps.hpp"

namespace strake::kernel {
namespace {

constexpr std::size_t key_size = crypto_box_PUBLICKEYBYTES;
constexpr std::size_t z85_key_size = 40;
constexpr std::size_t max_key_file = 256;

unsigned char* bytes_of(std::string& key) {
    return reinterpret_cast<unsigned char*>(key.data());
}

std::string parse_key(const std::string& text) {
    if (text.size() == 2 * key_size) return from_hex(text);
    std::string key(key_size, '\0');
    if (text.size() != z85_key_size || text.find('\0') != std::string::npos ||
        zmq_z85_decode(bytes_of(key), text.c_str()) == nullptr) {
        refuse("bad_key", "a key is 64 hex digits or 40 characters of Z85");
    }
    return key;
}

std::map<std::string, Asker> read_holders(const std::string& path) {
    const YamlNode root = read_yaml(path);
    if (root.kind != Kind::map && root.kind != Kind::nil)
        refuse("bad_config", path, ": expected lines such as NAME: {role: admin, key: \"...\"}");
    std::map<std::string, Asker> holders;
    for (const YamlNode& entry : root.children) {
        try {
            const Value fields = entry.to_value();
            if (fields.kind() != Kind::map || fields.size() != 2 || fields["role"].is_nil() ||
                fields["key"].is_nil()) {
                refuse("bad_config", "expected {role: viewer, moderator or admin, key: \"...\"}");
            }
            if (entry.key == "local") refuse("bad_config", "that is the local console's name");
            const std::string key = to_hex(parse_key(decode<std::string>(fields["key"])));
            const auto [holder, is_new] =
                holders.try_emplace(key, Asker{entry.key, decode<Role>(fields["role"]), "", key});
            if (!is_new) refuse("bad_config", "'", holder->second.name, "' has the same key");
        } catch (const Refusal& cause) {
            refuse("bad_config", entry.place, ": '", entry.key, "': ", cause.what());
        }
    }
    return holders;
}

}  // namespace

AllowedKeys::AllowedKeys(Core& core) : core_(core) {
    const Config& config = core.config;
    if (config.admin_listen.empty()) return;
    stamp_ = file_stamp(config.admin_keys);
    if (!config.admin_keys.empty()) holders_ = read_holders(config.admin_keys);
    if (!holders_.empty()) return;
    refuse("bad_config", core.options.config_path,
           ": 'admin_listen' is set, but no key is allowed; make one with `strakectl keygen`, and "
           "list it in ",
           config.admin_keys.empty() ? "a file that 'admin_keys' names" : config.admin_keys);
}

void AllowedKeys::refresh() {
    const std::string& path = core_.config.admin_keys;
    if (core_.config.admin_listen.empty()) return;
    const std::string stamp = file_stamp(path);
    // What kept it from being read may pass without a change to the file.
    if (std::exchange(stamp_, stamp) == stamp && trouble_.empty()) return;
    try {
        holders_ = read_holders(path);
        trouble_.clear();
        core_.log.info("the remote console now allows ", holders_.size(), " keys");
    } catch (const Refusal& cause) {
        // The edit may have been meant to revoke any of them.
        holders_.clear();
        if (!trouble_.empty()) return;
        trouble_ = cat("no key is allowed until ", path, " is mended");
        core_.log.error(trouble_, ": ", cause.what());
    }
}

std::optional<Asker> AllowedKeys::find(const std::string& key) {
    const std::lock_guard lock{mutex_};
    refresh();
    const auto found = holders_.find(key);
    return found != holders_.end() ? std::optional{found->second} : std::nullopt;
}

void AllowedKeys::set_door(const std::string& address, const std::string& server_key) {
    const std::lock_guard lock{mutex_};
    address_ = address;
    server_key_ = server_key;
}

Value AllowedKeys::list() {
    const std::lock_guard lock{mutex_};
    refresh();
    Value all = Value::list();
    for (const auto& [key, holder] : holders_)
        all.push(
            Value::map({{"name", holder.name}, {"role", name_of_role(holder.role)}, {"key", key}}));
    return Value::map({{"listen", address_}, {"server_key", server_key_}, {"keys", all}});
}

std::string AllowedKeys::trouble() const {
    const std::lock_guard lock{mutex_};
    return trouble_;
}

KeyPair server_keys(const std::string& data_folder) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
    const std::string secret_path = data_folder + "/admin.key";
    const std::string public_path = data_folder + "/admin.pub";
    KeyPair pair{std::string(key_size, '\0'), std::string(key_size, '\0')};
    if (::access(secret_path.c_str(), F_OK) != 0) {
        crypto_box_keypair(bytes_of(pair.public_key), bytes_of(pair.secret_key));
        write_file(secret_path, to_hex(pair.secret_key) + "\n", 0600);
    }
    const std::string text = read_file(secret_path, max_key_file);
    try {
        pair.secret_key =
            parse_key(std::string{trimmed(decode_text(text, secret_path, "bad_key"))});
    } catch (const Refusal&) {
        refuse("bad_key", secret_path, " holds no key; restore it, or remove it to get a new one");
    }
    crypto_scalarmult_base(bytes_of(pair.public_key), bytes_of(pair.secret_key));
    const std::string line = to_hex(pair.public_key) + "\n";
    // Only if need be, so that a server can start on a full disk.
    if (::access(public_path.c_str(), F_OK) != 0 || read_file(public_path, max_key_file) != line)
        write_file(public_path, line);
    return pair;
}

}  // namespace strake::kernel
