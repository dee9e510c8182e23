// yaml-cpp's own tree hides duplicate keys, guesses at scalars and expands aliases without bound,
// so only its events are used.
#include "parser.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <sstream>
#include <unordered_map>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <strake/failure.hpp>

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

constexpr std::string_view tab_advice = "a tab; YAML is indented with spaces";
constexpr std::string_view no_break_space = "\xc2\xa0";
constexpr std::string_view no_break_advice =
    "a no-break space, as text copied from a web page may have; use ordinary spaces";
/// The zero-width space, the word joiner, and the byte order mark of a file that was appended.
constexpr std::array<std::string_view, 3> zero_width{"\xe2\x80\x8b", "\xe2\x81\xa0",
                                                     "\xef\xbb\xbf"};
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> curly_quotes{
    {{"“", "”"}, {"‘", "’"}}};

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

/// `text` from the first character that is no anchor, tag or space.
std::string_view skip_properties(std::string_view text) {
    while (text.starts_with('&') || text.starts_with('!')) {
        const std::size_t next = text.find_first_not_of(" \t\n", text.find_first_of(" \t\n"));
        text.remove_prefix(std::min(next, text.size()));
    }
    return text;
}

/// Whether the quote that starts `text` is closed before a line indented `indent` or less.
bool quote_closes(std::string_view text, int indent) {
    const char quote = text.front();
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const char next = text[at + 1];
        if (text[at] == '\n') {
            const std::size_t first = text.find_first_not_of(" \t", at + 1);
            if (text[first] != '\n' && static_cast<int>(first - at - 1) <= indent) return false;
        } else if (quote == '"' ? text[at] == '\\' && next != '\n'
                                : text[at] == quote && next == quote) {
            ++at;
        } else if (text[at] == quote) {
            return true;
        }
    }
    return false;
}

/// What to do about one of yaml-cpp's errors, or nothing.
std::string_view advice_for(std::string_view error) {
    namespace words = YAML::ErrorMsg;
    if (error == words::MAP_VALUE) return "; check the indentation, or quote text that has ': '";
    if (error == words::END_OF_MAP || error == words::END_OF_SEQ) return "; check the indentation";
    if (error == words::END_OF_MAP_FLOW) return "; a '}' or a comma is missing here or above";
    if (error == words::END_OF_SEQ_FLOW) return "; a ']' or a comma is missing here or above";
    if (error.starts_with(words::INVALID_ESCAPE) || error == words::INVALID_HEX) {
        return "; put text that has a backslash in single quotes";
    }
    return {};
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

    /// Refuses in plainer words if it knows the cause of an error. yaml-cpp names the consequences
    /// of bad indentation, on that line or one next to it.
    void explain(const YAML::Mark& near) const {
        if (text_at(near).starts_with('?')) {
            reject(place(near), "inside { } or [ ], put text that has a '?' in quotes");
        }
        if (text_at(near).starts_with("```")) reject(place(near), "a Markdown fence; remove it");
        if (text_at(near).starts_with('\t')) reject(place(near), tab_advice);
        std::string_view rest = text_;
        for (YAML::Mark at; at.line <= near.line + 1 && !rest.empty(); ++at.line) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
            const std::size_t first = line.find_first_not_of(" \t");
            if (at.line + 1 < near.line || first == std::string_view::npos || line[first] == '#') {
                continue;
            }
            const std::size_t column = line.find_first_not_of(' ');
            at.column = static_cast<int>(column);
            if (line[column] == '\t') reject(place(at), tab_advice);
            if (line.substr(column).starts_with(no_break_space)) reject(place(at), no_break_advice);
            const std::size_t colon = line.find(':');
            if (colon != std::string_view::npos &&
                line.substr(colon + 1).starts_with(no_break_space)) {
                at.column = static_cast<int>(colon + 1);
                reject(place(at), no_break_advice);
            }
        }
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
        if (tag != plain_tag) check_quotes(mark, node);
        if (tag == plain_tag) check_spaces(text, node);
        if (tag == plain_tag) check_curly_quotes(text, node);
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
    std::string_view text_at(const YAML::Mark& mark) const {
        return text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
    }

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

    /// YAML takes a no-break space for a letter, so one that indents or follows a colon silently
    /// changes the structure.
    static void check_spaces(std::string_view text, const YamlNode& node) {
        for (const std::string_view unseen : zero_width) {
            if (!text.starts_with(unseen) && !text.ends_with(unseen)) continue;
            reject(node.place, "an invisible character, at either end of this word; type it anew");
        }
        if (text.find(no_break_space) == std::string_view::npos) return;
        if (text.starts_with(no_break_space) || text.ends_with(no_break_space) ||
            text.starts_with(cat("-", no_break_space)) ||
            text.find(cat(":", no_break_space)) != std::string_view::npos) {
            reject(node.place, no_break_advice);
        }
    }

    /// YAML takes these for letters too. Text that only begins with a quotation is left alone.
    static void check_curly_quotes(std::string_view text, const YamlNode& node) {
        for (const auto& [opening, closing] : curly_quotes) {
            if (!text.starts_with(opening)) continue;
            if (!text.ends_with(closing) && text.find(closing) != std::string_view::npos) continue;
            reject(node.place,
                   "curly quotes; use straight ones, and put those round the curly ones "
                   "if they belong to the text");
        }
    }

    /// yaml-cpp lets an unclosed quote swallow the lines after it.
    void check_quotes(const YAML::Mark& mark, const YamlNode& node) const {
        const std::string_view written = skip_properties(text_at(mark));
        if (!written.starts_with('"') && !written.starts_with('\'')) return;
        if (!quote_closes(written, indent())) reject(node.place, "this quote is not closed");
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
        builder.explain(error.mark);
        reading.lacked_anchor = error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR);
        reject(builder.place(error.mark), cat(printable(error.msg), advice_for(error.msg)));
    }
    return builder.take_root();
}

}  // namespace strake::yaml
