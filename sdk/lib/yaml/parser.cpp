// yaml-cpp's own tree hides duplicate keys, guesses at scalars and expands aliases without bound,
// so only its events are used.
#include "parser.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <sstream>
#include <unordered_map>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <strake/failure.hpp>

#include "mistakes.hpp"
#include "source.hpp"

namespace strake::yaml {
namespace {

constexpr std::size_t max_nodes = 500'000;
constexpr std::size_t max_depth = 32;
/// Of keys and strings, with every alias expanded.
constexpr std::size_t max_expanded_bytes = 4 * max_bytes;

/// yaml-cpp's tags for nodes that have none written.
constexpr std::string_view plain_tag = "?";
constexpr std::string_view quoted_tag = "!";
constexpr std::string_view string_tag = "tag:yaml.org,2002:str";

/// Empty unless all of `text` is a decimal number of this type.
template <class Number>
std::optional<Number> read_number(std::string_view text, std::string_view place) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (end != text.end()) return std::nullopt;
    if (error != std::errc{}) {
        reject(place, cat("the number ", text, " is out of range; quote it if it is text"));
    }
    return number;
}

Value read_plain(std::string_view text, std::string_view place) {
    if (text == "true" || text == "false") return text == "true";
    const bool has_sign = text.starts_with('+') || text.starts_with('-');
    // This keeps out `inf` and `nan`, which from_chars would accept.
    if (text.find_first_of("0123456789.") != (has_sign ? 1U : 0U)) return text;
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    if (const auto integer = read_number<std::int64_t>(digits, place)) return *integer;
    if (const auto real = read_number<double>(digits, place)) return *real;
    return text;
}

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(std::string_view text, std::size_t lines_before, Reading& reading)
        : text_(text), lines_before_(static_cast<int>(lines_before)), reading_(reading) {
        root_.place = place(YAML::Mark{});
    }

    YamlNode take_root() { return std::move(root_); }
    std::string place(const YAML::Mark& mark) const {
        return cat(reading_.source_name, ":", lines_before_ + std::max(mark.line, 0) + 1, ":",
                   std::max(mark.column, 0) + 1);
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // After a stray comma yaml-cpp reports empty documents for ever.
        if (std::exchange(started_, true)) {
            reject(place(mark), "stray text or a second document; a file holds one document");
        }
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add(new_node(mark, Kind::nil), anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        YamlNode node = new_node(mark, Kind::text);
        if (tag != quoted_tag && tag != string_tag) expect_untagged(tag, node);
        if (tag == plain_tag) {
            check_plain_text(text, node.place);
        } else {
            check_quotes(text_, mark, indent(), node.place);
        }
        if (!is_utf8(text)) reject(node.place, "an escape here is not UTF-8; write it as \\uXXXX");
        node.scalar = tag == plain_tag && !wants_key() ? read_plain(text, node.place) : text;
        node.kind = node.scalar.kind();
        if (wants_key()) open_.back().merging = tag == plain_tag && text == "<<";
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const std::string here = place(mark);
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) reject(here, "this alias is inside what it refers to");
        charge(found->second, open_.size(), here);
        YamlNode copy = found->second;
        copy.place = here;
        add(std::move(copy), YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(Kind::list, mark, tag, anchor, style);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(Kind::map, mark, tag, anchor, style);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    /// A list or map whose end has not come yet.
    struct Open {
        YamlNode node;
        YAML::anchor_t anchor = YAML::NullAnchor;
        /// Of the nearest block collection; -1 if there is none.
        int indent = -1;
        std::optional<YamlNode> key{};
        /// Whether `key` is the merge key, `<<`.
        bool merging = false;
        /// Whether `key` is a duplicate.
        bool repeating = false;
        std::vector<YamlNode> merged{};
        std::unordered_map<std::string, std::string> key_places{};
    };

    bool wants_key() const {
        return !open_.empty() && open_.back().node.kind == Kind::map && !open_.back().key;
    }
    int indent() const { return open_.empty() ? -1 : open_.back().indent; }

    YamlNode new_node(const YAML::Mark& mark, Kind kind) {
        YamlNode node;
        node.place = place(mark);
        node.kind = kind;
        charge(node, open_.size(), node.place);
        return node;
    }

    /// Counts a tree that is about to be made or copied against the limits.
    void charge(const YamlNode& node, std::size_t depth, std::string_view where) {
        if (node.kind >= Kind::list && depth >= max_depth) {
            reject(where, cat("nested more than ", max_depth, " deep"));
        }
        reading_.copied_bytes += node.key.size() + node.scalar.size();
        reading_.exhausted =
            ++reading_.nodes > max_nodes || reading_.copied_bytes > max_expanded_bytes;
        if (reading_.nodes > max_nodes) {
            reject(where, cat("more than ", max_nodes, " nodes, aliases expanded; split the file"));
        }
        if (reading_.exhausted) {
            reject(where, cat("aliases expand to more than ", max_expanded_bytes, " bytes"));
        }
        for (const YamlNode& child : node.children) charge(child, depth + 1, where);
    }

    static void expect_untagged(const std::string& tag, const YamlNode& node) {
        if (tag == plain_tag) return;
        reject(node.place, cat("the tag '", printable(tag), "' is not supported; quote text that ",
                               "starts with '!'"));
    }

    void open(Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
              YAML::EmitterStyle::value style) {
        Open opened{.node = new_node(mark, kind), .anchor = anchor, .indent = indent()};
        expect_untagged(tag, opened.node);
        if (style == YAML::EmitterStyle::Block) {
            // The mark of an anchored collection is its anchor's, which says nothing of indents.
            opened.indent = anchor == YAML::NullAnchor ? mark.column : std::max(indent(), 0);
        }
        open_.push_back(std::move(opened));
    }

    void close() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        for (YamlNode& entry : closed.merged) {
            const bool is_new = closed.key_places.emplace(entry.key, entry.place).second;
            if (is_new) closed.node.children.push_back(std::move(entry));
        }
        add(std::move(closed.node), closed.anchor);
    }

    void add(YamlNode node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            charge(node, 0, node.place);
            anchors_.insert_or_assign(anchor, node);
        }
        if (open_.empty()) {
            root_ = std::move(node);
        } else if (open_.back().node.kind == Kind::list) {
            open_.back().node.children.push_back(std::move(node));
        } else {
            add_to_map(open_.back(), std::move(node));
        }
    }

    void add_to_map(Open& map, YamlNode node) {
        if (!map.key) {
            map.repeating = !check_key(map, node);
            map.key = std::move(node);
            return;
        }
        node.key = map.key->scalar.as_text();
        node.place = std::move(map.key->place);
        map.key.reset();
        const bool merging = std::exchange(map.merging, false);
        if (map.repeating) return;
        if (!merging) {
            map.node.children.push_back(std::move(node));
        } else if (node.kind == Kind::list) {
            for (YamlNode& item : node.children) merge(map, item);
        } else {
            merge(map, node);
        }
    }

    /// False for a duplicate.
    bool check_key(Open& map, const YamlNode& key) {
        if (key.kind != Kind::text) {
            reject(key.place, cat("a key must be text, but this is ", name_of(key.kind)));
        }
        const auto [first, is_new] = map.key_places.emplace(key.scalar.as_text(), key.place);
        if (!is_new) {
            reading_.duplicates.push_back(cat(key.place, ": duplicate key '",
                                              printable(first->first), "'; the first is at ",
                                              first->second));
        }
        return is_new;
    }

    static void merge(Open& map, YamlNode& source) {
        if (source.kind != Kind::map) reject(source.place, "'<<' takes a map or a list of maps");
        for (YamlNode& entry : source.children) map.merged.push_back(std::move(entry));
    }

    std::string_view text_;
    int lines_before_;
    Reading& reading_;
    bool started_ = false;
    YamlNode root_;
    std::vector<Open> open_;
    std::unordered_map<YAML::anchor_t, YamlNode> anchors_;
};

}  // namespace

YamlNode parse_part(std::string_view text, std::size_t lines_before, Reading& reading) {
    TreeBuilder builder{text, lines_before, reading};
    std::istringstream stream{std::string{text}};
    try {
        YAML::Parser parser{stream};
        // The builder refuses a second document.
        if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
    } catch (const YAML::Exception& error) {
        if (const auto cause = cause_of_error(text, error.mark))
            reject(builder.place(cause->at), cause->advice);
        reading.lacked_anchor = error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR);
        reject(builder.place(error.mark), cat(printable(error.msg), advice_for(error.msg)));
    }
    return builder.take_root();
}

}  // namespace strake::yaml
