// Parses an expression by recursive descent, checks its types and writes its Program.

#include "io/archetype/expression/expression.hpp"
#include "io/archetype/expression/tokens.hpp"
#include "io/archetype/form.hpp"
#include "io/archetype/limits.hpp"
#include "io/text.hpp"
#include "io/unicode.hpp"

#include <wits/core/detail/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace wits::detail {
namespace {

class ExpressionCompiler {
public:
    ExpressionCompiler(Reading& reading, const Json& source)
        : reading_(reading), source_(source), tokens_(tokens_of(source.text)) {}

    AgentInput compile() {
        program_.is_boolean = disjunction() == Type::boolean;
        if (peek().kind != Token::Kind::end) {
            fail_unexpected("an operator or the end");
        }
        if (reading_.error) {
            return constant_input(0);
        }
        program_.origin = source_.where();
        return input_from(source_.text, std::move(program_));
    }

private:
    using Operation = Program::Operation;
    enum class Type : std::uint8_t { number, boolean };

    struct Operator {
        std::string_view word;
        Operation operation;
    };

    static constexpr std::array<Operator, 6> comparisons{{{"<", Operation::less},
                                                          {"<=", Operation::less_or_equal},
                                                          {">", Operation::greater},
                                                          {">=", Operation::greater_or_equal},
                                                          {"==", Operation::equal},
                                                          {"!=", Operation::unequal}}};
    static constexpr std::array<std::string_view, 6> functions{"abs", "clamp", "floor",
                                                               "if",  "max",   "min"};

    /// After a mistake it is the end, so that every loop stops.
    const Token& peek() const { return reading_.error ? tokens_.back() : tokens_[next_]; }

    const Token& take() {
        const Token& token = peek();
        next_ += token.kind != Token::Kind::end ? 1 : 0;
        return token;
    }

    bool take_if(std::string_view word) { return peek().is(word) && take().is(word); }

    void take_sign(std::string_view sign) {
        if (!take_if(sign)) {
            fail_unexpected(in_quotes(sign));
        }
    }

    void fail(const Token& at, std::string_view message, ErrorCode code = ErrorCode::bad_data) {
        const std::string_view before = std::string_view(source_.text).substr(0, at.offset);
        const std::size_t column = 1 + count_characters(before);
        reading_.fail({code, source_.locate(fmt::format("at character {} of {}: {}", column,
                                                        in_quotes(source_.text), message))});
    }

    void fail_unexpected(std::string_view wanted) {
        const Token& found = peek();
        constexpr std::array<std::array<std::string_view, 2>, 4> habits{
            {{"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="}}};
        for (const auto& [foreign, ours] : habits) {
            if (found.is(foreign)) {
                fail(found, fmt::format("write '{}' for '{}'", ours, foreign));
            }
        }
        if (found.kind == Token::Kind::unclosed_text) {
            fail(found, "this quote is not closed");
        }
        const std::string shown =
            found.kind == Token::Kind::text ? "text" : in_quotes(found.source);
        fail(found, fmt::format("expected {}, not {}", wanted,
                                found.kind == Token::Kind::end ? "the end" : shown));
    }

    void require(Type actual, Type wanted, const Token& user) {
        if (actual != wanted) {
            fail(user, fmt::format("{} takes {}", in_quotes(user.source),
                                   wanted == Type::number ? "numbers, not true or false"
                                                          : "true or false, not a number"));
        }
    }

    /// `growth` is how many more values are on the stack afterward.
    void write(Program::Instruction instruction, int growth) {
        program_.instructions.push_back(instruction);
        height_ += growth;
        if (height_ > static_cast<int>(Program::stack_size)) {
            reading_.fail_at_limit(source_, Program::stack_size, "values that wait at once");
        }
    }

    Type nested(Type (ExpressionCompiler::*rule)()) {
        if (reading_.expression_depth >= limits::expression_nesting) {
            reading_.fail_at_limit(source_, limits::expression_nesting, "levels in an expression");
            return Type::number;
        }
        ++reading_.expression_depth;
        const Type type = (this->*rule)();
        --reading_.expression_depth;
        return type;
    }

    Type logical(Operator joint, Type (ExpressionCompiler::*side)()) {
        const Type first = (this->*side)();
        while (peek().is(joint.word)) {
            const Token& word = take();
            require(first, Type::boolean, word);
            const std::size_t jump = program_.instructions.size();
            write({joint.operation}, -1);
            require((this->*side)(), Type::boolean, word);
            program_.instructions[jump].index = program_.instructions.size();
        }
        return first;
    }

    Type arithmetic(Operator one, Operator other, Type (ExpressionCompiler::*side)()) {
        const Type first = (this->*side)();
        while (peek().is(one.word) || peek().is(other.word)) {
            const Token& sign = take();
            require(first, Type::number, sign);
            require((this->*side)(), Type::number, sign);
            write({sign.is(one.word) ? one.operation : other.operation}, -1);
        }
        return first;
    }

    Type prefixed(Operation operation, Type type, Type (ExpressionCompiler::*rest)()) {
        const Token& word = take();
        require(nested(rest), type, word);
        write({operation}, 0);
        return type;
    }

    Type disjunction() {
        return logical({"or", Operation::or_else}, &ExpressionCompiler::conjunction);
    }

    Type conjunction() {
        return logical({"and", Operation::and_then}, &ExpressionCompiler::negation);
    }

    Type negation() {
        return peek().is("not")
                   ? prefixed(Operation::invert, Type::boolean, &ExpressionCompiler::negation)
                   : comparison();
    }

    const Operator* next_comparison() const {
        for (const Operator& each : comparisons) {
            if (peek().is(each.word)) {
                return &each;
            }
        }
        return nullptr;
    }

    Type comparison() {
        const Type left = sum();
        const Operator* found = next_comparison();
        if (found == nullptr) {
            return left;
        }
        const Token& sign = take();
        const Type right = sum();
        if (!sign.is("==") && !sign.is("!=")) {
            require(left == Type::number ? right : left, Type::number, sign);
        } else if (left != right) {
            fail(sign, "a number cannot be compared with true or false");
        }
        write({found->operation}, -1);
        if (next_comparison() != nullptr) {
            fail(peek(), "comparisons do not chain; join them with 'and'");
        }
        return Type::boolean;
    }

    Type sum() {
        return arithmetic({"+", Operation::add}, {"-", Operation::subtract},
                          &ExpressionCompiler::product);
    }

    Type product() {
        return arithmetic({"*", Operation::multiply}, {"/", Operation::divide},
                          &ExpressionCompiler::factor);
    }

    Type factor() {
        if (peek().is("-")) {
            return prefixed(Operation::negate, Type::number, &ExpressionCompiler::factor);
        }
        if (take_if("(")) {
            const Type type = nested(&ExpressionCompiler::disjunction);
            take_sign(")");
            return type;
        }
        if (peek().kind == Token::Kind::number) {
            write({.constant = number_of(take())}, 1);
            return Type::number;
        }
        if (peek().is("true") || peek().is("false")) {
            write({.constant = take().is("true") ? 1.0 : 0.0}, 1);
            return Type::boolean;
        }
        if (peek().kind == Token::Kind::constant) {
            const Json value = constant_of(take());
            const bool is_boolean = value.type == Json::Type::boolean;
            write({.constant = is_boolean ? static_cast<double>(value.truth) : value.number}, 1);
            return is_boolean ? Type::boolean : Type::number;
        }
        if (peek().kind != Token::Kind::name || peek().is("and") || peek().is("or") ||
            peek().is("not")) {
            fail_unexpected("a value");
            return Type::number;
        }
        return named(take());
    }

    double number_of(const Token& token) {
        const std::optional<double> value = token.number();
        if (!value) {
            fail(token, in_quotes(token.source) + " is not a number from 0 to 1e12");
        }
        return value.value_or(0);
    }

    /// A number or a bool.
    Json constant_of(const Token& token) {
        const Json* value = reading_.constants.use(token.source);
        if (value == nullptr) {
            fail(token, reading_.constants.unknown(token.source), ErrorCode::not_found);
        } else if (!value->is_scalar()) {
            fail(token, in_quotes(token.source) + " is a list, and an expression takes numbers");
        }
        return reading_.error ? Json{.type = Json::Type::number} : *value;
    }

    Type push(const AgentInput& operand) {
        write({Operation::operand, program_.operands.size()}, 1);
        program_.operands.push_back(inside(operand));
        return inside(operand).source->is_boolean ? Type::boolean : Type::number;
    }

    /// The file's own names come first, so that no later stock input can change their meaning.
    Type named(const Token& token) {
        const std::string name(token.source);
        const bool is_call = peek().is("(");
        const std::vector<std::string>& motives = reading_.motive_names;
        if (const auto key = reading_.keys.find(name); key != reading_.keys.end() && !is_call) {
            if (!key->second.getter) {
                fail(token, in_quotes(name) + " is not a bool, an int, a float or a double");
                return Type::number;
            }
            return push(*key->second.getter);
        }
        if (!is_call && std::find(motives.begin(), motives.end(), name) != motives.end()) {
            return push(inputs::motive(name));
        }
        const Words& known = reading_.vocabulary.of(Category::input);
        if (const auto input = known.find(name); input != known.end()) {
            return call(token, input->second);
        }
        if (is_call && std::find(functions.begin(), functions.end(), name) != functions.end()) {
            return function(token);
        }
        fail_unknown(token);
        return Type::number;
    }

    void fail_unknown(const Token& token) {
        std::vector<std::string_view> names = names_in(reading_.keys);
        for (const auto& [name, word] : reading_.vocabulary.of(Category::input)) {
            names.emplace_back(name);
        }
        names.insert(names.end(), reading_.motive_names.begin(), reading_.motive_names.end());
        names.insert(names.end(), functions.begin(), functions.end());
        const std::string name = in_quotes(token.source);
        if (reading_.vocabulary.of(Category::task).contains(token.source)) {
            fail(token, name + " is a task, and an expression takes inputs, as from wits::input()");
        } else if (std::find(names.begin(), names.end(), token.source) != names.end()) {
            fail(token, name + (peek().is("(") ? " takes no arguments" : " needs arguments"));
        } else {
            fail(token, "unknown name " + name + suggestion_for(token.source, names),
                 ErrorCode::not_found);
        }
    }

    Type argument(std::string_view sign_before) {
        take_sign(sign_before);
        return nested(&ExpressionCompiler::disjunction);
    }

    Type function(const Token& name) {
        Type type = Type::number;
        require(argument("("), name.is("if") ? Type::boolean : Type::number, name);
        if (name.is("if")) {
            type = argument(",");
            if (argument(",") != type) {
                fail(name, "both results of 'if' must be numbers, or both true or false");
            }
            write({Operation::select}, -2);
        } else if (name.is("abs") || name.is("floor")) {
            write({name.is("abs") ? Operation::absolute : Operation::floor}, 0);
        } else if (name.is("clamp")) {
            for (const Operation bound : {Operation::greatest, Operation::least}) {
                require(argument(","), Type::number, name);
                write({bound}, -1);
            }
        } else {
            do {
                require(argument(","), Type::number, name);
                write({name.is("min") ? Operation::least : Operation::greatest}, -1);
            } while (peek().is(","));
        }
        take_sign(")");
        return type;
    }

    Type call(const Token& name, const Word& word) {
        Json arguments = value_here(Json::Type::array);
        arguments.path += fmt::format(": {}", name.source);
        if (take_if("(")) {
            read_list(arguments, ")");
        }
        if (reading_.error) {
            return Type::number;
        }
        Form form = Form::of_call(reading_, arguments);
        ++reading_.expression_depth;
        const Made made = word.make(form);
        --reading_.expression_depth;
        form.finish();
        return push(std::get<AgentInput>(made));
    }

    Json value_here(Json::Type type) const {
        return {.type = type, .path = source_.path, .file = source_.file, .line = source_.line};
    }

    void read_list(Json& list, std::string_view closer) {
        if (take_if(closer)) {
            return;
        }
        do {
            Json& item = list.items.emplace_back(value_here(Json::Type::array));
            item.path = list.path;
            if (closer == ")" && take_if("[")) {
                read_list(item, "]");
            } else {
                read_argument(item);
            }
        } while (take_if(","));
        take_sign(closer);
    }

    /// A literal becomes a plain value. The rest stays text, for a parameter that is an expression.
    void read_argument(Json& item) {
        const std::span<const Token> tokens = take_argument();
        if (tokens.empty()) {
            fail_unexpected("a value");
            return;
        }
        const Token& last = tokens.back();
        const bool is_negated = tokens.size() == 2 && tokens[0].is("-");
        if (last.kind == Token::Kind::number && (tokens.size() == 1 || is_negated)) {
            item.type = Json::Type::number;
            item.number = is_negated ? -number_of(last) : number_of(last);
        } else if (tokens.size() == 1 && last.kind == Token::Kind::constant) {
            const Json value = constant_of(last);
            item.type = value.type;
            item.number = value.number;
            item.truth = value.truth;
        } else if (tokens.size() == 1 && last.kind == Token::Kind::text) {
            item.type = Json::Type::string;
            item.text = last.unquoted();
        } else if (tokens.size() == 1 && (last.is("true") || last.is("false"))) {
            item.type = Json::Type::boolean;
            item.truth = last.is("true");
        } else {
            item.type = Json::Type::expression;
            item.text = source_.text.substr(tokens[0].offset,
                                            last.offset + last.source.size() - tokens[0].offset);
        }
    }

    std::span<const Token> take_argument() {
        const std::size_t first = next_;
        int open = 0;
        while (peek().kind != Token::Kind::end && peek().kind != Token::Kind::unclosed_text) {
            const bool closes = peek().is(")") || peek().is("]");
            if (open == 0 && (closes || peek().is(","))) {
                break;
            }
            open += peek().is("(") || peek().is("[") ? 1 : 0;
            open -= closes ? 1 : 0;
            take();
        }
        return std::span(tokens_).subspan(first, next_ - first);
    }

    Reading& reading_;
    const Json& source_;
    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    Program program_;
    int height_ = 0;
};

} // namespace

AgentInput compile_expression(Reading& reading, const Json& source) {
    if (source.text.size() > limits::expression_bytes) {
        reading.fail_at_limit(source, limits::expression_bytes, "bytes in an expression");
    } else if (reading.expression_depth >= limits::expression_nesting) {
        reading.fail_at_limit(source, limits::expression_nesting, "levels in an expression");
    }
    return reading.error ? constant_input(0) : ExpressionCompiler(reading, source).compile();
}

} // namespace wits::detail
