#include "game/scripts/offers.hpp"

#include <algorithm>

#include "game/scripts/arguments.hpp"
#include "game/scripts/runtime.hpp"

namespace strake::game::scripts {
namespace {

duk_ret_t declare_offer(Runtime& runtime) {
    duk_context* context = runtime.context();
    Offer offer{.name = read_string(context, 0, "name")};
    if (duk_is_object(context, 1) == 0) throw Mistake("an offer's options need a 'label'");
    expect_options(context, 1, {"label", "reach", "approach", "by_default"});
    offer.by_default = flag_option(context, 1, "by_default", true);
    offer.reach = static_cast<std::int32_t>(number_option(context, 1, "reach", 1));
    if (!flag_option(context, 1, "approach", true)) offer.reach.reset();
    duk_get_prop_literal(context, 1, "label");
    const Callback label = runtime.keep_callback(-1, "label");
    runtime.offers().add({std::move(offer), label, runtime.keep_callback(2, "act")});
    return 0;
}

}  // namespace

void Offers::add_functions(duk_context* context) {
    add_natives(context, {{"offer", native<declare_offer>, 3}});
}

std::vector<Offer> Offers::on(Id entity) {
    std::vector<Offer> offers;
    if (runtime_.host().client.mirror().find(entity) == nullptr) return offers;
    // A copy, since a label may declare more.
    for (Declared& each : std::vector{declared_}) {
        const bool is_taken = std::ranges::count(offers, each.offer.name, &Offer::name) > 0;
        if (is_taken || !runtime_.holds(each.act)) continue;
        duk_context* context = runtime_.context();
        runtime_.call(
            each.label, [&] { runtime_.entities().push_entity(entity); },
            [&] {
                const bool is_false = duk_get_boolean_default(context, -1, 1) == 0;
                if (is_given(context, -1) && !is_false)
                    each.offer.label = read_text(context, -1, "label");
            });
        if (each.offer.label.empty()) continue;
        each.offer.act = [weak = runtime_.weak_from_this(), act = each.act, entity] {
            const auto runtime = weak.lock();
            if (!runtime || runtime->host().client.mirror().find(entity) == nullptr) return;
            runtime->call(act, [&] { runtime->entities().push_entity(entity); });
        };
        offers.push_back(std::move(each.offer));
    }
    return offers;
}

}  // namespace strake::game::scripts
