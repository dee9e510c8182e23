// Warnings about content that is most likely a slip, but that a script or a map file could make
// right: a tool that no item is, an era that nothing opens. What cannot be right is for rules.hpp.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <strake/api/content/rules.hpp>

namespace strake::content {

/// Like `check_content_suffix`, for a task that only warns.
inline constexpr std::string_view doubt_content_suffix = ".doubt_content";

/// In byte order.
using Words = std::vector<std::string>;

/// All that the prototypes of a type list under `key`, which is a list of texts or a text.
template <class T>
Words words_of(const Rules& rules, const EntityType& type, const Property<T>& key) {
    std::set<std::string> all;
    for (const Rule& rule : rules.of(type)) {
        if constexpr (std::is_same_v<T, std::string>) {
            if (rule.has(key)) all.insert(rule.get(key));
        } else {
            for (const std::string& word : rule.get(key)) all.insert(word);
        }
    }
    return {all.begin(), all.end()};
}

class Doubts {
public:
    explicit Doubts(Task& task) : task_(task) {}

    /// Logged as "PLACE: 'NAME' MESSAGE", and counted by `strake check`.
    template <class... Pieces>
    void warn(const Rule& rule, const Pieces&... message) const {
        task_.host().warn(rule.place(), ": '", rule.name(), "' ", message...);
    }
    /// Warns unless `word` is `known`. `lack` goes on from "which", as in "no item has".
    void expect_among(const Rule& rule, const Name& key, std::string_view word, const Words& known,
                      std::string_view lack) const {
        if (std::ranges::binary_search(known, word)) return;
        warn(rule, "has '", printable(word), "' in '", key, "', which ", lack,
             did_you_mean(word, known));
    }
    /// For words that content need not have: it warns only of one that is close to a known one.
    void expect_no_slip(const Rule& rule, const Name& key, std::string_view word,
                        const Words& known, std::string_view lack) const {
        if (!did_you_mean(word, known).empty()) expect_among(rule, key, word, known, lack);
    }

    /// Those that there will be once the content is loaded, the scripts' included.
    const Words& operations() {
        if (operations_.empty()) {
            const Value schema = task_.call(describe_schema);
            for (const View one : schema["operations"].items()) {
                operations_.emplace_back(one["name"].as_text());
            }
            std::ranges::sort(operations_);
        }
        return operations_;
    }
    bool is_provided(const Name& operation) {
        return std::ranges::binary_search(operations(), operation.view());
    }

private:
    Task& task_;
    Words operations_;
};

/// Runs `look` whenever content is loaded and has no errors. `name` is the module's.
inline void doubt_with(Module& module, std::string_view name,
                       std::function<void(const Rules&, Doubts&)> look) {
    const auto& task_name = module.keep<std::string>(cat(name, doubt_content_suffix));
    module.provide(TaskOperation<void(View)>{task_name},
                   [look = std::move(look)](Task& task, View all) {
                       Doubts doubts{task};
                       look(Rules{all}, doubts);
                   });
}

}  // namespace strake::content
