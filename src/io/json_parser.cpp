#include "io/json.hpp"
#include "io/text.hpp"
#include "io/unicode.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

namespace wits::detail {
namespace {

constexpr std::size_t max_depth = 1024;
constexpr std::size_t longest_path = 200;

/// Tells how far the parser has read, which nlohmann's events do not.
class Cursor {
public:
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    Cursor(std::string_view::iterator at, std::size_t& count) : at_(at), count_(&count) {}

    reference operator*() const { return *at_; }
    Cursor& operator++() {
        ++at_;
        ++*count_;
        return *this;
    }
    bool operator==(const Cursor& other) const { return at_ == other.at_; }

private:
    std::string_view::iterator at_;
    std::size_t* count_;
};

/// Builds a Json from nlohmann's events.
class Parser final : public nlohmann::json_sax<nlohmann::json> {
public:
    Parser(std::string_view text, std::string_view file, JsonBudget& budget)
        : text_(text), file_(file), budget_(budget) {}

    Result<Json> parse() {
        nlohmann::json::sax_parse(Cursor(text_.begin(), read_), Cursor(text_.end(), read_), this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
        return error_ ? Result<Json>(*error_) : std::move(root_);
    }

    bool null() override { return add({}); }
    bool boolean(bool value) override { return add({.type = Json::Type::boolean, .truth = value}); }
    bool number_integer(number_integer_t value) override { return add_number(value); }
    bool number_unsigned(number_unsigned_t value) override { return add_number(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add_number(value);
    }
    bool string(string_t& value) override {
        return add({.type = Json::Type::string, .text = value});
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Type::object); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Type::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        key_ = name;
        return open_.back().keys.insert(name).second ||
               fail("the key " + in_quotes(name) + " is there twice");
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& cause) override {
        const std::string_view what = cause.what();
        const auto says = [&](std::string_view part) {
            return what.find(part) != std::string_view::npos;
        };
        const std::size_t dash = what.find(" - ");
        std::string_view detail =
            what.substr(dash != std::string_view::npos ? dash + 3 : what.find(' ') + 1);
        detail = detail.substr(0, detail.find("; last read"));
        const bool wants_closer = says("; expected '}'") || says("; expected ']'");
        const bool has_value = says("unexpected string") || says("unexpected number") ||
                               says("unexpected '{'") || says("unexpected '['");
        return fail(
            fmt::format("not valid JSON: {:.120}, near {}{}", detail, in_quotes(nearby()),
                        wants_closer && has_value ? "; is a comma missing before it?" : ""));
    }

private:
    struct Open {
        Json* value;
        std::set<std::string> keys;
    };

    /// That of the last character read. After a number, that one is not yet part of a token.
    std::size_t line() {
        for (; counted_ + 1 < read_; ++counted_) {
            const char letter = text_[counted_];
            line_ += letter == '\n' || (letter == '\r' && text_[counted_ + 1] != '\n') ? 1U : 0U;
        }
        return line_;
    }

    /// The word that the last character read is in.
    std::string_view nearby() const {
        constexpr std::string_view breaks = " \t\r\n,:";
        const std::size_t last = text_.find_last_not_of(breaks, read_ - 1);
        const std::size_t start = text_.find_last_of(breaks, last) + 1;
        return text_.substr(start, text_.find_first_of(breaks, start) - start);
    }

    bool fail(std::string_view message) {
        const std::string path = open_.empty() ? "" : open_.back().value->path;
        error_ = Json{.path = path, .file = file_, .line = line()}.error(message);
        return false;
    }

    Json& place(Json value) {
        value.file = file_;
        value.line = line();
        if (open_.empty()) {
            return root_ = std::move(value);
        }
        Json& parent = *open_.back().value;
        if (parent.type == Json::Type::object) {
            value.key = key_;
            value.path = parent.path + (parent.path.empty() ? "" : ".") + printable(key_);
        } else {
            value.path = fmt::format("{}[{}]", parent.path, parent.items.size());
        }
        if (const std::size_t size = value.path.size(); size > longest_path) {
            const std::size_t cut = value.path.find_first_of(".[", size - longest_path / 2);
            value.path = ".." + value.path.substr(std::min(cut, size));
        }
        return parent.items.emplace_back(std::move(value));
    }

    static std::string printable(const std::string& name) {
        const std::string quoted = in_quotes(name);
        return quoted.size() == name.size() + 2 && !name.empty() ? name : quoted;
    }

    bool add(Json value) { return count(place(std::move(value))); }

    bool count(const Json& value) {
        if (++budget_.used > budget_.limit) {
            error_ = value.over_limit(budget_.limit, "values");
        }
        return !error_;
    }

    template <class Number>
    bool add_number(Number value) {
        return add({.type = Json::Type::number, .number = static_cast<double>(value)});
    }

    bool open(Json::Type type) {
        if (open_.size() == max_depth) {
            return fail("the file is nested more than 1024 deep");
        }
        open_.push_back({&place({.type = type}), {}});
        return count(*open_.back().value);
    }

    bool close() {
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::string_view file_;
    JsonBudget& budget_;
    std::size_t read_ = 0;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
    Json root_;
    std::vector<Open> open_;
    std::string key_;
    std::optional<Error> error_;
};

bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

/// The place of its closing quote, or one past the text.
std::size_t end_of_string(std::string_view text, std::size_t opening_quote) {
    std::size_t at = opening_quote + 1;
    for (; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1U : 0U;
    }
    return at;
}

/// Turns into spaces what people leave between tokens and nlohmann refuses: a no-break space, and a
/// comma after the last item of a list or an object.
std::string with_plain_blanks(std::string_view text) {
    while (text.ends_with('\x1A')) {
        text.remove_suffix(1);
    }
    std::string plain(text);
    std::array<std::size_t, 2> latest{0, 0}; // The ends of the two latest tokens.
    for (std::size_t at = 0; at < plain.size();) {
        if (plain.compare(at, 2, "//") == 0) {
            at = plain.find_first_of("\r\n", at);
        } else if (plain.compare(at, 2, "/*") == 0) {
            at = std::min(plain.find("*/", at + 2), plain.size()) + 2;
        } else if (plain.compare(at, 2, "\xC2\xA0") == 0) {
            plain.replace(at, 2, "  ");
        } else if (is_one_of(plain[at], " \t\r\n")) {
            ++at;
        } else {
            if (is_one_of(plain[at], "]}") && plain[latest[1]] == ',' &&
                !is_one_of(plain[latest[0]], "[{,:")) {
                plain[latest[1]] = ' ';
            }
            at = plain[at] == '"' ? end_of_string(plain, at) : at;
            latest = {latest[1], at++};
        }
    }
    return plain;
}

} // namespace

Result<Json> parse_json(std::string_view contents, std::string_view file) {
    JsonBudget unlimited;
    return parse_json(contents, file, unlimited);
}

Result<Json> parse_json(std::string_view contents, std::string_view file, JsonBudget& budget) {
    std::string storage;
    const Result<std::string_view> decoded = decode_text(contents, file, storage);
    if (!decoded) {
        return decoded.error();
    }
    const std::string text = with_plain_blanks(*decoded);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Error(ErrorCode::bad_data, fmt::format("{}: the file is empty", file));
    }
    return Parser(text, file, budget).parse();
}

} // namespace wits::detail
