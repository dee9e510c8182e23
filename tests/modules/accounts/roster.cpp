// The least that a provider of accounts has: names and passwords come from its settings.
#include <map>

#include <strake/api/accounts.hpp>
#include <strake/module.hpp>

STRAKE_MODULE(roster, module) {
    using namespace strake;
    using Text = std::string_view;
    module.offers(accounts::api);
    module.define(accounts::type);
    module.declare(accounts::type, accounts::name);
    module.declare(accounts::revoked);
    const auto members = module.setting<std::map<std::string, std::string>>("members", {});

    module.provide(accounts::authenticate, [members](Task& task, Text name, Text password, Text) {
        const auto known = members.find(std::string{name});
        if (known == members.end() || known->second != password) refuse("bad_credentials", "no");
        return task.run([&](Job& job) {
            if (const auto found = job.lookup(cat("roster:", name))) return *found;
            const Entity made = job.create(accounts::type);
            made.claim(cat("roster:", name));
            made.set(accounts::name, known->first);
            return made;
        });
    });
    module.provide(accounts::admit, [](Job&, Entity account) {
        if (account.get(accounts::name) == "Eve") refuse("unpaid", "pay first");
    });
    module.provide(accounts::has_role, [](Job&, Entity, Text) { return false; });
}
