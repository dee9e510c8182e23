// Reads content from YAML files. All of it happens while the module is staged, so reloading the
// module replaces all content or none.
#include <memory>

#include <strake/api/content/rules.hpp>
#include <strake/api/remembering.hpp>
#include <strake/module.hpp>

#include "catalog.hpp"
#include "prototypes.hpp"

namespace strake::content {
namespace {

/// One reading of the files, from the module's body to the end of `on_prepare`. After a rollback
/// it goes over what was read the first time, and opens no file.
class Loading {
public:
    Loading(Module& module, std::span<const std::string> paths)
        : inputs_(module.remember([&] {
              return Value::map({{"files", read_content_files(paths, problems_, module.host())},
                                 {"loaded", Value::map()}});
          })),
          sources_(inputs_["files"], problems_),
          game_(module, with_declarations(sources_), problems_, mentions_) {}

    const CustomTypes& types() const { return game_.types(); }

    void complete(Task& task, const std::string& language, Catalog& catalog) {
        sources_.parse_all();
        const Schema schema{task.call(describe_schema)};
        game_.check_against(schema);
        catalog.packs.read(sources_, language, problems_);
        Value loaded = inputs_["loaded"];
        Prototypes prototypes{{task, schema, game_, sources_, problems_, mentions_, loaded}};
        if (problems_.count() == 0) prototypes.define(catalog);
        problems_.report();
        inputs_.set("loaded", std::move(loaded));
        task.call(remember_prepared, View{inputs_});
    }

private:
    static const Sources& with_declarations(Sources& sources) {
        sources.parse_declarations();
        return sources;
    }

    Problems problems_;
    std::vector<Mention> mentions_;
    Value inputs_;
    Sources sources_;
    GameSchema game_;
};

}  // namespace
}  // namespace strake::content

STRAKE_MODULE(content, module) {
    using namespace strake;
    using namespace strake::content;
    module.offers(api);
    auto paths = module.setting<std::vector<std::string>>("paths", {});
    for (std::string& path : paths) path = module.resolve_path(path);
    for (const std::string& path : paths) module.watch(path);
    const std::string language = language_tag(module.setting<std::string>("language", "en"));
    if (language.empty()) module.reject_setting("language", "expected a tag such as en or pt-BR");

    auto& loading = module.keep<std::unique_ptr<Loading>>(std::make_unique<Loading>(module, paths));
    auto& catalog = module.keep<Catalog>();
    catalog.types = loading->types();
    module.on_prepare([&loading, &catalog, language](Task& task) {
        std::exchange(loading, nullptr)->complete(task, language, catalog);
    });
    module.provide(type_of, [&catalog](Job& /*job*/, std::string_view proto) {
        const auto found = catalog.prototypes.find(proto);
        return found != catalog.prototypes.end() ? std::optional<std::string_view>{found->second}
                                                 : std::nullopt;
    });
    module.provide(prototypes, [&catalog](Job& /*job*/, std::string_view type) {
        std::vector<std::string_view> names;
        for (const auto& [name, own_type] : catalog.prototypes) {
            if (own_type == type) names.emplace_back(name);
        }
        return names;
    });
    module.provide(describe, [&catalog](Task& /*task*/) { return catalog.described; });
    provide_custom_entities(module, catalog);
    provide_editing(module, catalog);
    provide_texts(module, catalog.packs);
}
