// The bundled provider of accounts, and its guests, who come back by a token.
#include <strake/api/accounts.hpp>
#include <strake/api/storage.hpp>
#include <strake/module.hpp>
#include <strake/token.hpp>

#include "names.hpp"
#include "passwords.hpp"
#include "standing.hpp"

namespace strake::accounts {
namespace {

std::string guest_key(std::string_view token) {
    return cat("accounts.token:", digest_of_token(token));
}

void require_guests(bool allowed) {
    if (!allowed) refuse("no_guests", "this server takes no guests; register or log in");
}

void provide_guests(Module& module, const Throttle& throttle) {
    const bool allowed = module.setting("guests", false);
    module.provide(create_guest, [allowed, &throttle](Job& job, std::string_view address) {
        require_guests(allowed);
        throttle.count_sign_up(job, address);
        Guest guest{make_account(job, std::nullopt), make_token(job)};
        guest.account.claim(guest_key(guest.token));
        return guest;
    });
    module.provide(find_guest, [allowed](Job& job, std::string_view token) {
        require_guests(allowed);
        const auto account = job.lookup(guest_key(token));
        if (!account) refuse("bad_credentials", "no guest has this token");
        return *account;
    });
}

void refuse_unloading(Job& /*job*/, Entity entity) {
    if (!entity.is(type)) return;
    refuse("in_use", "entity ", entity.id(), " is an account, which a login cannot load");
}

}  // namespace
}  // namespace strake::accounts

STRAKE_MODULE(accounts, module) {
    using namespace strake;
    using namespace strake::accounts;
    module.offers(api);
    module.define(type);
    module.declare(type, name);
    module.declare(revoked);
    module.on(storage::unloading, refuse_unloading);

    const auto& throttle = module.keep<Throttle>(module);
    provide_passwords(module, throttle);
    provide_guests(module, throttle);
    provide_standing(module);
}
