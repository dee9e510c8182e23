#include "scene.hpp"

namespace strake::script_test {
namespace {

Value told_to(testing::Player& player) {
    Value all = Value::list();
    for (const auto& [operation, args, question] : player.told())
        all.push(Value::map({{"operation", operation}, {"args", args}, {"question", question}}));
    return all;
}

Value shown_to(testing::Player& player) {
    Value all = Value::list();
    for (const auto& [entity, event, data] : player.shown())
        all.push(Value::map({{"entity", entity}, {"event", event}, {"data", data}}));
    return all;
}

}  // namespace

Scene::Scene(const testing::World::Options& options)
    : world_(options), schema_(world_.admin("schema.describe")) {}

View Scene::declaration(std::string_view list, std::string_view name) const {
    for (const View each : schema_[list].items()) {
        if (each["name"] == name) return each;
    }
    return {};
}

std::string Scene::hint(std::string_view list, std::string_view name) const {
    std::vector<std::string> names;
    names.reserve(schema_[list].size());
    for (const View each : schema_[list].items()) names.emplace_back(each["name"].as_text());
    return did_you_mean(name, names);
}

Scene::Signature Scene::signature_of(Who who, std::string_view operation) const {
    View declared = declaration("tasks", operation);
    if (declared.is_nil() || declared["callers"] == 0)
        declared = declaration("operations", operation);
    if (declared.is_nil())
        refuse("unknown_operation", "no operation '", operation, "'",
               hint("operations", operation));
    Signature signature{{},
                        parse_type(declared["result"].as_text()),
                        (decode<unsigned>(declared["callers"]) & STRAKE_CALLER_ADMIN) != 0};
    for (std::size_t i = who ? 1 : 0; i < declared["params"].size(); ++i) {
        const View param = declared["params"].at(i);
        signature.params.push_back(
            {std::string{param["name"].as_text()}, std::string{param["type"].as_text()}});
    }
    return signature;
}

Value Scene::call(Who who, std::string_view operation, View args) {
    if (who) return players_.at(*who).call_with(operation, args);
    world_.settle();
    Value result = signature_of(who, operation).for_console
                       ? world_.admin_with(operation, args)
                       : world_.run([&](Job& job) {
                             return Value{job.call(operation, {args.raw().as.items, args.size()})};
                         });
    world_.settle();
    if (operation.starts_with("modules.")) schema_ = world_.admin("schema.describe");
    return result;
}

ValueType Scene::type_of(std::string_view property) const {
    const View declared = declaration("properties", property);
    if (declared.is_nil())
        refuse("unknown_property", "no property '", property, "'", hint("properties", property));
    return parse_type(declared["type"].as_text());
}

Value Scene::get(Who who, Id entity, std::string_view property) {
    if (who) {
        const View value = players_.at(*who).view_of(entity).get(property);
        return value;
    }
    world_.settle();
    return world_.run([&](Job& job) { return Value{job.entity(entity).get(Name{property})}; });
}

void Scene::set(Id entity, std::string_view property, View value) {
    call({}, "content.set", Value::list({entity, property, value}));
}

Value Scene::act(Who who, std::string_view action, View args) {
    return who ? act_as_player(players_.at(*who), action, args) : act_as_game(action, args);
}

Value Scene::act_as_game(std::string_view action, View args) {
    world_.settle();
    if (action == "find") return find(args.at(0).as_text());
    if (action == "faults") return to_value(world_.faults());
    if (action == "log") return world_.log();
    if (action == "join") {
        if (args.at(0).is_nil()) {
            players_.emplace_back(world_);
        } else {
            players_.emplace_back(world_, args.at(0).as_text());
        }
        return players_.size() - 1;
    }
    if (action == "advance") world_.advance(Millis{decode<std::uint32_t>(args.at(0))});
    if (action == "reload") world_.reload(args.at(0).is_nil() ? "scripting" : args.at(0).as_text());
    if (action == "restart") world_.restart();
    return {};
}

Value Scene::act_as_player(testing::Player& player, std::string_view action, View args) {
    if (action == "id") return player.id();
    if (action == "sees") return player.sees(decode<Id>(args.at(0)));
    if (action == "told") return told_to(player);
    if (action == "shown") return shown_to(player);
    if (action == "stand_by") player.stand_by(decode<Id>(args.at(0)));
    if (action == "answer") player.answer(args.at(0).as_int(), args.at(1));
    if (action == "decline") player.decline(args.at(0).as_int());
    if (action == "drop") player.drop();
    if (action == "resume") player.resume();
    if (action == "quit") player.quit();
    return {};
}

Id Scene::find(std::string_view proto) {
    const View declared = declaration("prototypes", proto);
    if (declared.is_nil())
        refuse("unknown_prototype", "no prototype '", proto, "'", hint("prototypes", proto));
    return world_.run([&](Job& job) {
        for (const Entity entity : job.list({declared["type"].as_text()})) {
            if (entity.proto() == proto) return entity.id();
        }
        refuse("not_found", "nothing in the world is a '", proto, "'");
    });
}

Millis Scene::now() {
    return world_.run([](Job& job) { return job.now(); });
}

std::vector<std::string> Scene::complaints() {
    world_.settle();
    std::vector<std::string> all;
    const auto add = [&](std::string_view what, const std::vector<std::string>& lines) {
        for (const std::string& line : lines) all.push_back(cat(what, ": ", line));
    };
    for (testing::Player& player : players_) {
        if (player.closed().empty() && player.id() != 0)
            add("a client's mirror is wrong", player.differences());
    }
    add("a fault", world_.faults());
    add("a job's two runs differed, so it keeps state outside the world", world_.divergences());
    return all;
}

}  // namespace strake::script_test
