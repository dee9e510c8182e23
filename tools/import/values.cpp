#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <strake/text.hpp>

namespace strake::importer {
namespace {

/// These become cells, flags, counts and holders.
constexpr std::array<std::string_view, 16> translated_keys{
    "Hex",         "Dir",         "Size",      "MultihexMesh", "MultihexLines", "NoBlock",
    "ShootThru",   "Static",      "IsTrigger", "Stackable",    "Ownership",     "CritterId",
    "ContainerId", "CritterSlot", "MapProtos", "Multihex"};

bool is_property_name(std::string_view key) {
    constexpr std::size_t longest = 120;
    return key.size() <= longest && !key.empty() && !key.ends_with('.') &&
           std::ranges::all_of(key, [](unsigned char letter) {
               return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
           });
}

std::optional<Value> real_value(std::string_view text) {
    double number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size() ||
        !std::isfinite(number)) {
        return std::nullopt;
    }
    return Value{number};
}

template <class Item>
Value list_value(const std::vector<Item>& items) {
    Value list = Value::list();
    for (const Item& item : items) list.push(item);
    return list;
}

}  // namespace

GameProperties::GameProperties(const Game& game, Report& report) {
    for (const Sort sort : all_sorts) {
        for (const auto& [name, prototype] : game.all(sort)) {
            observe(sort, prototype.section.entries, report);
            for (const MapObject& object : prototype.objects) {
                observe(object.sort, object.section.entries, report);
            }
        }
    }
}

void GameProperties::observe(Sort owner, const Entries& entries, Report& report) {
    constexpr std::array<std::string_view, 4> directives{"$Name", "$Parent", "$Proto", "$Id"};
    for (const auto& [key, entry] : entries) {
        if (key.starts_with("$Text ") || std::ranges::count(directives, key) > 0 ||
            std::ranges::count(translated_keys, key) > 0) {
            continue;
        }
        if (key.starts_with('_') || !is_property_name(key)) {
            report.note(Topic::unread, entry.place,
                        cat("the key '", key, "', which is no property"));
            continue;
        }
        Usage& usage = usages_[key];
        usage.owners.insert(owner);
        if (!entry.text.empty()) usage.has_value = true;
        if (entry.text.size() > 1 && flag_in(entry.text).has_value()) usage.has_flag_word = true;
        for (unsigned form = 0; form < static_cast<unsigned>(Form::text); ++form) {
            const unsigned bit = 1U << form;
            if ((usage.misfits & bit) != 0) continue;
            if (!read_as(static_cast<Form>(form), entry.text)) usage.misfits |= bit;
        }
        // One quoted text is no list; several show that the property is one.
        if (entry.text.starts_with('"') && words_of(entry.text).size() > 1) usage.has_list = true;
    }
}

GameProperties::Form GameProperties::form_of(const Usage& usage) {
    if (!usage.has_value) return Form::text;
    for (const Form form : {Form::flag, Form::integer, Form::real, Form::integers, Form::texts}) {
        if (form == Form::flag && !usage.has_flag_word) continue;
        if (form == Form::texts && !usage.has_list) continue;
        if ((usage.misfits & (1U << static_cast<unsigned>(form))) == 0) return form;
    }
    return Form::text;
}

std::optional<Value> GameProperties::read_as(Form form, std::string_view text) {
    const std::string_view scalar = text.empty() ? "0" : text;
    switch (form) {
        case Form::flag:
            if (const auto flag = flag_in(scalar)) return Value{*flag};
            return std::nullopt;
        case Form::integer:
            if (const auto number = integer_in(scalar)) return Value{*number};
            return std::nullopt;
        case Form::real:
            return real_value(scalar);
        case Form::integers:
            if (text.find('"') != std::string_view::npos) return std::nullopt;
            if (const auto numbers = integers_in(text)) return list_value(*numbers);
            return std::nullopt;
        case Form::texts:
            return list_value(words_of(text));
        case Form::text:
            break;
    }
    return Value{unquoted(text)};
}

Value GameProperties::values_of(const Entries& entries) const {
    Value values = Value::map();
    for (const auto& [key, entry] : entries) {
        const auto usage = usages_.find(key);
        if (usage == usages_.end()) continue;
        values.set("fo." + key, read_as(form_of(usage->second), entry.text).value_or(Value{}));
    }
    return values;
}

Value GameProperties::declarations() const {
    constexpr std::array types{"bool", "int", "real", "list<int>", "list<text>", "text"};
    Value all = Value::map();
    for (const auto& [key, usage] : usages_) {
        Value owners = Value::list();
        for (const Sort owner : usage.owners) owners.push(type_of(owner));
        const char* type = types.at(static_cast<std::size_t>(form_of(usage)));
        all.set("fo." + key, Value::map({{"of", owners}, {"type", type}}));
    }
    return all;
}

}  // namespace strake::importer
